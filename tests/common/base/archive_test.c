#include "common/base/archive.h"
#include "tests/support/test.h"

typedef struct {
    int64_t signed_number;
    uint64_t unsigned_number;
    uint8_t percent;
    Point place;
    double real;
    char *text;
} Sample;

static void sample_archive(Sample *sample, Archive *archive) {
    ARCHIVE(archive, "signed", sample->signed_number);
    ARCHIVE(archive, "unsigned", sample->unsigned_number);
    ARCHIVE_IN(archive, "percent", sample->percent, 0, 100);
    ARCHIVE_POINT(archive, "place", sample->place);
    archive_double(archive, "real", &sample->real);
    archive_text(archive, "text", &sample->text);
}

static GBytes *save(Sample sample, uint32_t version) {
    g_autoptr(Archive) archive = archive_new_saver();
    sample_archive(&sample, archive);
    return archive_pack(archive, "sample", version);
}

static bool load(GBytes *file, Sample *sample, GError **error) {
    g_autoptr(Archive) archive = archive_new_loader(file, "sample", 1, error);
    if (!archive)
        return false;
    sample_archive(sample, archive);
    return archive_finish(archive, error);
}

static uint64_t hash(Sample sample) {
    g_autoptr(Archive) archive = archive_new_hasher();
    sample_archive(&sample, archive);
    return archive_hash(archive);
}

static void archive_range(Archive *archive, int64_t from, int64_t to) {
    char text[] = "text";
    for (int64_t i = from; i < to; i++) {
        sample_archive(&(Sample){.signed_number = i * i, .text = text}, archive);
        archive_rare_value(archive, "rare", i % 3, 0, 2);
        if (i > 700)
            archive_value(archive, "late", i, 0, to);
    }
}

TEST(parts_and_a_saver_that_hashes_give_the_same_file_and_hash_as_plain_visits) {
    g_autoptr(Archive) saver = archive_new_saver();
    g_autoptr(Archive) hasher = archive_new_hasher();
    archive_range(saver, 0, 1000);
    archive_range(hasher, 0, 1000);
    g_autoptr(Archive) both = archive_new_saver();
    archive_begin_hashing(both);
    g_autoptr(Archive) split_hasher = archive_new_hasher();
    Archive *const wholes[] = {both, split_hasher};
    for (size_t i = 0; i < G_N_ELEMENTS(wholes); i++) {
        Archive *part = archive_new_part(wholes[i]);
        archive_range(part, 400, 900);
        archive_range(wholes[i], 0, 400);
        archive_join(wholes[i], part);
        archive_range(wholes[i], 900, 1000);
        ck_assert_uint_eq(archive_hash(wholes[i]), archive_hash(hasher));
    }
    g_autoptr(GBytes) expected = archive_pack(saver, "sample", 1);
    g_autoptr(GBytes) file = archive_pack(both, "sample", 1);
    ck_assert(g_bytes_equal(file, expected));
}

TEST(what_is_saved_is_loaded) {
    char text[] = "жук";
    g_autoptr(GBytes) file = save((Sample){INT64_MIN, UINT64_MAX, 100, {-5, 7}, -0.1, text}, 1);
    Sample loaded = {0};
    ck_assert(load(file, &loaded, NULL));
    ck_assert(loaded.signed_number == INT64_MIN && loaded.unsigned_number == UINT64_MAX);
    ck_assert(loaded.percent == 100 && point_equal(loaded.place, (Point){-5, 7}));
    ck_assert_double_eq(loaded.real, -0.1);
    ck_assert_str_eq(loaded.text, "жук");
    g_free(loaded.text);
}

TEST(the_hash_follows_values_and_not_the_kind_of_nan) {
    ck_assert_uint_ne(hash((Sample){.place = {1, 0}}), hash((Sample){.place = {0, 1}}));
    ck_assert_uint_eq(hash((Sample){.real = NAN}), hash((Sample){.real = -NAN}));
}

TEST(a_value_out_of_range_is_refused_and_never_handed_on) {
    g_autoptr(GBytes) file = save((Sample){.percent = 101}, 1);
    Sample loaded = {0};
    GError *error = NULL;
    ck_assert(!load(file, &loaded, &error));
    ASSERT_ERROR(error, "percent is out of range (101)");
    ck_assert_int_eq(loaded.percent, 0);
    g_free(loaded.text);
}

TEST(a_newer_file_and_another_kind_are_refused_by_name) {
    g_autoptr(GBytes) file = save((Sample){0}, 2);
    GError *error = NULL;
    ck_assert(!load(file, &(Sample){0}, &error));
    ASSERT_ERROR(error, "has format version 2");
    ck_assert_ptr_null(archive_new_loader(file, "replay", 2, &error));
    ASSERT_ERROR(error, "not a Mirror-44 replay");
}

TEST(a_cut_file_is_refused) {
    g_autoptr(GBytes) file = save((Sample){0}, 1);
    for (size_t size = 0; size < g_bytes_get_size(file); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, size);
        ck_assert(!load(cut, &(Sample){0}, NULL));
    }
}

TEST(a_count_is_bounded_by_what_the_file_holds) {
    g_autoptr(Archive) saver = archive_new_saver();
    archive_count(saver, "count", 1000000, SIZE_MAX);
    g_autoptr(GBytes) file = archive_pack(saver, "sample", 1);
    g_autoptr(Archive) loader = archive_new_loader(file, "sample", 1, NULL);
    ck_assert_uint_eq(archive_count(loader, "count", 0, SIZE_MAX), 0);
    ck_assert(!archive_ok(loader));
}

static uint64_t hash_of_rare_pair(int first, int second) {
    g_autoptr(Archive) archive = archive_new_hasher();
    ARCHIVE_RARE(archive, "first", first, 0, 9);
    ARCHIVE_RARE(archive, "second", second, 0, 9);
    return archive_hash(archive);
}

TEST(rare_values_are_hashed_only_when_they_are_not_zero) {
    g_autoptr(Archive) empty = archive_new_hasher();
    ck_assert_uint_eq(hash_of_rare_pair(0, 0), archive_hash(empty));
    ck_assert_uint_ne(hash_of_rare_pair(1, 0), hash_of_rare_pair(0, 0));
    ck_assert_uint_ne(hash_of_rare_pair(1, 0), hash_of_rare_pair(0, 1));
}

TEST(a_column_that_a_migration_adds_gives_zeros_without_end) {
    g_autoptr(GBytes) file = save((Sample){0}, 1);
    g_autoptr(Archive) loader = archive_new_loader(file, "sample", 2, NULL);
    ck_assert_uint_eq(archive_stored_version(loader), 1);
    archive_add_zeros(loader, "added");
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(archive_value(loader, "added", 7, 0, 9), 0);
    ck_assert(archive_ok(loader));
    archive_value(loader, "not added", 7, 0, 9);
    ck_assert(!archive_ok(loader));
}
