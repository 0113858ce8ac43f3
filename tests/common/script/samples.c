#include "tests/common/script/samples.h"

#include "common/base/file.h"
#include "tests/support/test.h"

static void sample_free(void *item) {
    Sample *sample = item;
    g_free(sample->name);
    g_free(sample->text);
    g_free(sample);
}

GPtrArray *samples_load(const char *folder) {
    g_autofree char *path = g_build_filename(SOURCE_DIR, "tests/common/script", folder, NULL);
    g_autoptr(GPtrArray) names = file_list_folder(path, NULL);
    GPtrArray *samples = g_ptr_array_new_with_free_func(sample_free);
    for (guint i = 0; i < names->len; i++) {
        Sample *sample = g_new(Sample, 1);
        sample->name = g_build_filename(path, names->pdata[i], NULL);
        ck_assert(g_file_get_contents(sample->name, &sample->text, NULL, NULL));
        g_ptr_array_add(samples, sample);
    }
    ck_assert_uint_gt(samples->len, 0);
    return samples;
}
