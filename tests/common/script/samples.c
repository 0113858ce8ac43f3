#include "tests/common/script/samples.h"

#include "tests/support/test.h"

static void sample_free(void *item) {
    Sample *sample = item;
    g_free(sample->name);
    g_free(sample->text);
    g_free(sample);
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(Sample *const *)a)->name, (*(Sample *const *)b)->name);
}

GPtrArray *samples_load(const char *folder) {
    g_autofree char *path = g_build_filename(SOURCE_DIR, "tests/common/script", folder, NULL);
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    GPtrArray *samples = g_ptr_array_new_with_free_func(sample_free);
    for (const char *name = g_dir_read_name(directory); name; name = g_dir_read_name(directory)) {
        Sample *sample = g_new(Sample, 1);
        sample->name = g_build_filename(path, name, NULL);
        ck_assert(g_file_get_contents(sample->name, &sample->text, NULL, NULL));
        g_ptr_array_add(samples, sample);
    }
    ck_assert_uint_gt(samples->len, 0);
    g_ptr_array_sort(samples, compare_names);
    return samples;
}
