#include "tests/fuzz/support/file_set.h"

#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/colony/packing.h"
#include "tests/fuzz/fuzz.h"

#include <zip.h>

#define MARK "\n==> "

void file_set_seed(uint8_t choice, const Bundle *files, const char *const *prefixes) {
    g_autoptr(GString) seed = g_string_append_c(g_string_new(NULL), (char)choice);
    for (; *prefixes; prefixes++) {
        for (guint i = 0; i < files->files->len; i++) {
            const BundleFile *file = bundle_file(files, i);
            if (g_str_has_prefix(file->path, *prefixes))
                g_string_append_printf(seed, MARK "%s\n%s", file->path, file->text);
        }
    }
    fuzz_seed(seed->str, seed->len);
}

static const char *find_or_end(const char *from, const char *end, const char *sought) {
    const char *found = memmem(from, (size_t)(end - from), sought, strlen(sought));
    return found ? found : end;
}

static void add_entry(zip_t *zip, const char *from, const char *end) {
    const char *line_end = find_or_end(from, end, "\n");
    const char *text = MIN(line_end + 1, end);
    g_autofree char *name = g_strndup(from, (size_t)(line_end - from));
    zip_source_t *source = zip_source_buffer(zip, text, (zip_uint64_t)(end - text), 0);
    const zip_int64_t index = zip_file_add(zip, name, source, 0);
    if (index < 0)
        zip_source_free(source);
    else
        zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
}

GBytes *file_set_zip(const uint8_t *bytes, size_t size) {
    g_autofree char *path = fuzz_path("set.zip");
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    const char *const end = (const char *)bytes + size;
    for (const char *at = find_or_end((const char *)bytes, end, MARK); at < end;) {
        const char *start = at + strlen(MARK);
        at = find_or_end(start, end, MARK);
        add_entry(zip, start, at);
    }
    if (zip_get_num_entries(zip, 0) > 0 && zip_close(zip) == 0)
        return file_read(path, MAX_COLONY_ZIP_BYTES, NULL);
    zip_discard(zip);
    return NULL;
}

Stock *file_set_lean_stock(void) {
    static const char *const PATHS[] = {RULES_PATH, "arena/parts.ini", "designs/base.design"};
    static const char *const TEXTS[][2] = {
        {"library/lean.mir", "module Base : Unit { }\nmodule Commander : Army { }\n"},
        {"tank.design", "[design]\nname = Tank\n[hull]\nchassis = tracked\nchassis_mass = 3\nengine_mass = 2\n"}};
    g_autofree char *folder = data_path("");
    g_autoptr(Bundle) files = bundle_new(folder);
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++)
        g_assert_true(packing_add_file(files, PATHS[i], NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        g_assert_true(bundle_add(files, TEXTS[i][0], TEXTS[i][1], strlen(TEXTS[i][1]), NULL));
    return stock_from_files(files, NULL);
}
