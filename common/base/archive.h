// Saving, loading and hashing from one description. Each piece of state has one function that visits its fields:
//
//     void wreck_archive(Wreck *wreck, Archive *archive) {
//         ARCHIVE(archive, "wreck.mass_g", wreck->mass_g);
//         ARCHIVE_IN(archive, "wreck.colony", wreck->colony, 0, MAX_COLONIES - 1);
//     }
//
// A name is a string literal, and is part of the file format: values are stored in one column for each name, so a
// migration adds, drops or rewrites a column without knowing the rest. After a failure, a loader gives values that are
// in range and counts of 0, so the visit can run to its end; the caller then throws the state away.
#pragma once

#include "common/base/archive_columns.h"
#include "common/base/error.h"
#include "common/base/geometry.h"

typedef struct Archive Archive;

Archive *archive_new_saver(void);
Archive *archive_new_hasher(void);
// Refuses another kind of file, and a version above `newest_version`.
Archive *archive_new_loader(GBytes *file, const char *kind, uint32_t newest_version, GError **error);
void archive_free(Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)

// For migrating a loader's file, before anything is read: the version that it has, and a new column, all of zeros.
uint32_t archive_stored_version(const Archive *archive);
void archive_add_zeros(Archive *archive, const char *name);

// A saver's file. It needs the state no longer, so it can run on another thread.
GBytes *archive_pack(const Archive *archive, const char *kind, uint32_t version);
// From here on a saver also does a hasher's work, which is much quicker than a second visit.
void archive_begin_hashing(Archive *saver);
// A hasher's result.
uint64_t archive_hash(Archive *archive);
// For visiting on two threads at once: a part of a saver or hasher takes the values that are to follow all of those
// which the whole is given until the two are joined. Joining frees the part.
Archive *archive_new_part(const Archive *whole);
void archive_join(Archive *whole, Archive *part);
// Whether a loader has read its whole file, with no failure.
bool archive_finish(Archive *archive, GError **error);

static inline bool archive_loading(const Archive *archive) {
    return ((const ArchiveIndex *)(const void *)archive)->loading;
}

bool archive_ok(const Archive *archive);
// Refuses the file being loaded. Only the first failure is kept.
void archive_fail(Archive *archive, const char *format, ...) G_GNUC_PRINTF(2, 3);

// archive_value, for all but its usual case.
int64_t archive_any_value(Archive *archive, const char *name, int64_t value, int64_t min, int64_t max);

// Returns `value`, or when loading, the stored one, which must lie from `min` to `max`.
G_ALWAYS_INLINE static inline int64_t archive_value(Archive *archive, const char *name, int64_t value, int64_t min,
                                                    int64_t max) {
    return archive_try_writing((void *)archive, name, value) ? value
                                                             : archive_any_value(archive, name, value, min, max);
}

// An integer, enum or bool field whose valid values are those from `min` to `max`.
#define ARCHIVE_IN(archive, name, field, min, max) \
    ((field) =                                     \
         (__typeof__(field))archive_value(archive, name, archive_loading(archive) ? 0 : (int64_t)(field), min, max))

// The same for a field that is 0 in matches which do not use its mechanism. A zero is left out of the hash, so adding
// a mechanism changes no other match's hash, and their replays still verify.
int64_t archive_rare_value(Archive *archive, const char *name, int64_t value, int64_t min, int64_t max);
#define ARCHIVE_RARE(archive, name, field, min, max)                                                                 \
    ((field) = (__typeof__(field))archive_rare_value(archive, name, archive_loading(archive) ? 0 : (int64_t)(field), \
                                                     min, max))

// An integer or bool field for which any value is valid.
#define ARCHIVE(archive, name, field) ARCHIVE_IN(archive, name, field, INT64_MIN, INT64_MAX)

// A position or displacement, no further from zero than twice the largest sector.
#define ARCHIVE_POINT(archive, name, point)                          \
    (ARCHIVE_IN(archive, name ".x", (point).x, -(1 << 27), 1 << 27), \
     ARCHIVE_IN(archive, name ".y", (point).y, -(1 << 27), 1 << 27))

// The number of items that follow, each of which archives one value or more. A loader refuses more than `limit`, or
// than the file could hold, so the result is safe to allocate by.
size_t archive_count(Archive *archive, const char *name, size_t count, size_t limit);
// The same for a GArray, which a loader resizes.
void archive_array_length(Archive *archive, const char *name, GArray *array, size_t limit);

// Every NaN is stored and hashed as the same one, since machines differ in which they make.
void archive_double(Archive *archive, const char *name, double *value);
// Bytes whose number the caller has archived or knows.
void archive_bytes(Archive *archive, const char *name, void *bytes, size_t size);
// Allocated UTF-8, or NULL. A loader frees the old text.
void archive_text(Archive *archive, const char *name, char **text);
