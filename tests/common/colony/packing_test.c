#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/colony/packing.h"
#include "tests/support/test.h"

#include <zip.h>

#define MANIFEST_TEXT "[colony]\nname = Test\n"

// A zip such as another program would make, in which each named file holds `text`.
static GBytes *make_zip(const char *const *names, const char *text) {
    g_autofree char *path = test_path("made.zip");
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; *names; names++)
        ck_assert_int_ge(zip_file_add(zip, *names, zip_source_buffer(zip, text, strlen(text), 0), 0), 0);
    ck_assert_int_eq(zip_close(zip), 0);
    return file_read(path, SIZE_MAX, NULL);
}

static Bundle *read_zip_of(const char *const *names, const char *text, GError **error) {
    g_autoptr(GBytes) zip = make_zip(names, text);
    return packing_read_zip("x.colony", zip, error);
}

static void assert_paths(const Bundle *bundle, const char *expected) {
    ck_assert_ptr_nonnull(bundle);
    g_autoptr(GString) paths = g_string_new(NULL);
    for (guint i = 0; i < bundle->files->len; i++)
        g_string_append_printf(paths, "%s ", bundle_file(bundle, i)->path);
    ck_assert_str_eq(g_strchomp(paths->str), expected);
}

static Bundle *read_sample_folder(void) {
    g_free(test_write("c/Colony.INI", MANIFEST_TEXT));
    g_free(test_write("c/юниты/deep/b.MIR", "\xEF\xBB\xBF// b\r\n"));
    g_free(test_write("c/a.design", ""));
    g_free(test_write("c/README.md", "\xFF"));
    g_free(test_write("c/.git/old.mir", "\xFF"));
    g_free(test_write("c/~$a.design", "\xFF"));
    g_free(test_write("c/a.design~", "\xFF"));
    g_autofree char *folder = test_path("c");
    g_autofree char *loop = test_path("c/loop");
    ck_assert_int_eq(symlink(folder, loop), 0);
    return packing_read_folder(folder, NULL);
}

TEST(a_folder_gives_its_sources_at_any_depth_and_nothing_else) {
    g_autoptr(Bundle) bundle = read_sample_folder();
    assert_paths(bundle, "a.design colony.ini юниты/deep/b.MIR");
    ck_assert_str_eq(bundle_file(bundle, 2)->text, "// b\n");
}

TEST(packing_and_unpacking_give_the_same_bytes_again) {
    g_autoptr(Bundle) original = read_sample_folder();
    g_autoptr(GBytes) zip = packing_write_zip(original);
    g_autoptr(Bundle) unzipped = packing_read_zip("x.colony", zip, NULL);
    g_autofree char *folder = test_path("new/copy");
    ck_assert(packing_write_folder(unzipped, folder, NULL));
    g_autoptr(Bundle) copy = packing_read_folder(folder, NULL);
    assert_paths(copy, "a.design colony.ini юниты/deep/b.MIR");
    g_autoptr(GBytes) zip_again = packing_write_zip(copy);
    ck_assert(g_bytes_equal(zip, zip_again));

    GError *error = NULL;
    ck_assert(!packing_write_folder(unzipped, folder, &error));
    ASSERT_ERROR(error, "not empty");
}

static const char *const FILE_MANAGERS[][5] = {
    {"My colony/COLONY.ini", "My colony/sub/a.mir", "__MACOSX/My colony/sub/._a.mir", "My colony/.DS_Store"},
    {"top\\colony.ini", "top\\sub\\a.mir", "top\\notes.txt"},
    {"./colony.ini", "./sub/a.mir"},
    {"home/ada/mine/colony.ini", "home/ada/mine/sub/a.mir", "home/notes.txt", "__MACOSX/home/._a.mir"},
};

TEST_LOOP(a_zip_from_a_file_manager_reads_like_our_own, G_N_ELEMENTS(FILE_MANAGERS)) {
    g_autoptr(Bundle) bundle = read_zip_of(FILE_MANAGERS[run], "", NULL);
    assert_paths(bundle, "colony.ini sub/a.mir");
}

static const char *const ESCAPES[] = {"../x.mir", "/tmp/x.mir", "a/../../x.design", "..\\x.mir", "a//x.mir"};

TEST_LOOP(a_name_that_leads_out_of_the_folder_is_refused, G_N_ELEMENTS(ESCAPES)) {
    GError *error = NULL;
    ck_assert_ptr_null(read_zip_of((const char *[]){"colony.ini", ESCAPES[run], NULL}, "", &error));
    ASSERT_ERROR(error, "leads out of the colony's folder");
}

static const char *const CLASHES[][5] = {
    {"the colony has two files of this name", "colony.ini", "a/b.mir", "a\\b.mir"},
    {"a file and a folder of one name", "colony.ini", "a.mir", "a.mir/b.mir"},
    {"a file and a folder of one name", "colony.ini", "a.mir/b.mir", "a.mir"},
};

TEST_LOOP(names_that_cannot_both_be_unpacked_are_refused, G_N_ELEMENTS(CLASHES)) {
    GError *error = NULL;
    ck_assert_ptr_null(read_zip_of(&CLASHES[run][1], "", &error));
    ASSERT_ERROR(error, CLASHES[run][0]);
}

TEST(a_zip_must_hold_exactly_one_colony) {
    GError *error = NULL;
    ck_assert_ptr_null(read_zip_of((const char *[]){"a/colony.ini", "b/colony.ini", NULL}, "", &error));
    ASSERT_ERROR(error, "more than one colony");
    ck_assert_ptr_null(read_zip_of((const char *[]){"a.mir", NULL}, "", &error));
    ASSERT_ERROR(error, "x.colony: this archive has no colony.ini");
    ck_assert_ptr_null(read_zip_of((const char *[]){"1/starter/colony.ini", "1/referee.mir", NULL}, "", &error));
    ASSERT_ERROR(error, "x.colony: this archive has no colony.ini");
    g_autoptr(GBytes) text = g_bytes_new_static(MANIFEST_TEXT, sizeof MANIFEST_TEXT);
    ck_assert_ptr_null(packing_read_zip("x.colony", text, &error));
    ASSERT_ERROR(error, "not a .colony file");
}

static const struct {
    int files;
    size_t file_size;
    const char *refusal;
} SIZES[] = {
    {MAX_COLONY_FILES + 1, 1, "more than the limit of 1000 files"},
    {1, MAX_SOURCE_BYTES + 1, "larger than the limit of 1 MiB"},
    {9, MAX_SOURCE_BYTES, "larger than the limit of 8 MiB"},
    // These are within the limits, so they are unpacked, and only then is their content refused.
    {MAX_COLONY_FILES, 1, "not UTF-8"},
    {8, MAX_SOURCE_BYTES, "not UTF-8"},
};

TEST_LOOP(a_zip_past_a_limit_is_refused_before_it_is_unpacked, G_N_ELEMENTS(SIZES)) {
    g_auto(GStrv) names = g_new0(char *, SIZES[run].files + 1);
    for (int i = 0; i < SIZES[run].files; i++)
        names[i] = i == 0 ? g_strdup("colony.ini") : g_strdup_printf("%d.mir", i);
    g_autofree char *text = g_strnfill(SIZES[run].file_size, '\xFF');
    GError *error = NULL;
    ck_assert_ptr_null(read_zip_of((const char *const *)names, text, &error));
    ASSERT_ERROR(error, SIZES[run].refusal);
}

TEST(an_entry_that_understates_its_size_is_refused) {
    enum { DIRECTORY_SIZE_OFFSET = 24 };
    g_autofree char *text = g_strnfill(200, ';');
    size_t size = 0;
    uint8_t *bytes = g_bytes_unref_to_data(make_zip((const char *[]){"colony.ini", NULL}, text), &size);
    uint8_t *directory = memmem(bytes, size, "PK\1\2", 4);
    directory[DIRECTORY_SIZE_OFFSET] = 10;
    g_autoptr(GBytes) zip = g_bytes_new_take(bytes, size);
    GError *error = NULL;
    ck_assert_ptr_null(packing_read_zip("x.colony", zip, &error));
    ASSERT_ERROR(error, "x.colony/colony.ini: cannot unpack it");
}

TEST(a_manifest_that_an_editor_has_called_text_is_named) {
    g_free(test_write("c/colony.ini.txt", MANIFEST_TEXT));
    g_autofree char *folder = test_path("c");
    GError *error = NULL;
    ck_assert_ptr_null(packing_read_folder(folder, &error));
    ASSERT_ERROR(error, "rename colony.ini.txt");
}
