// libFuzzer's entry points. FUZZ_CORPUS names the folder of inputs, to which the seeds are added.
#include "tests/fuzz/fuzz.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// libFuzzer hands its callbacks no state.
static Fuzzer *fuzzer;
static char *scratch;
static GPtrArray *command_line;

static void write_file(const char *path, const void *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, &error);
    g_assert_no_error(error);
}

void fuzz_seed(const void *bytes, size_t size) {
    const char *corpus = g_getenv("FUZZ_CORPUS");
    if (!corpus)
        return;
    g_autofree char *name = g_compute_checksum_for_data(G_CHECKSUM_SHA1, bytes, size);
    g_autofree char *path = g_build_filename(corpus, name, NULL);
    write_file(path, bytes, size);
}

static void seed_files(const char *pattern, const uint8_t *prefix, guint prefix_size) {
    g_autofree char *rooted = g_build_filename(SOURCE_DIR, pattern, NULL);
    glob_t found;
    if (glob(rooted, 0, NULL, &found) != 0)
        g_error("no seed matches %s", rooted);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *bytes = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(found.gl_pathv[i], &bytes, &size, NULL));
        g_autoptr(GByteArray) seed = g_byte_array_new_take((uint8_t *)bytes, size);
        if (prefix)
            g_byte_array_prepend(seed, prefix, prefix_size);
        fuzz_seed(seed->data, seed->len);
    }
    globfree(&found);
}

void fuzz_seed_files(const char *pattern) {
    seed_files(pattern, NULL, 0);
}

void fuzz_seed_files_after(uint8_t choice, const char *pattern) {
    seed_files(pattern, &choice, 1);
}

void fuzz_add_flag(const char *flag) {
    g_ptr_array_insert(command_line, 1, g_strdup(flag));
}

char *fuzz_path(const char *name) {
    return g_build_filename(scratch, name, NULL);
}

char *fuzz_write(const char *name, const void *bytes, size_t size) {
    char *path = fuzz_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    write_file(path, size > 0 ? bytes : "", size);
    return path;
}

void fuzz_check_outcome(gboolean accepted, GError **error) {
    if (accepted) {
        g_assert_no_error(*error);
        return;
    }
    g_assert_nonnull(*error);
    g_assert_true((*error)->message[0] != '\0' && g_utf8_validate((*error)->message, -1, NULL));
    g_clear_error(error);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
                        struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

static void remove_scratch(void) {
    enum { OPEN_FOLDERS = 16 };
    nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    scratch = g_dir_make_tmp("mirror44-fuzz-XXXXXX", NULL);
    g_assert_nonnull(scratch);
    atexit(remove_scratch);
    command_line = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (int i = 0; i < *count; i++)
        g_ptr_array_add(command_line, (*arguments)[i]);
    fuzzer = fuzz_begin();
    *count = (int)command_line->len;
    *arguments = (char **)command_line->pdata;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_one(fuzzer, bytes, size);
    return 0;
}
