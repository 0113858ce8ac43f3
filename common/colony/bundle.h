// A colony's or the stock's text files, in memory. Once filled it does not change, and threads can share it.
#pragma once

#include "common/base/archive.h"

typedef struct {
    char *path; // relative, with '/' between folders, and never a way out of them
    char *text; // decoded by text_decode
} BundleFile;

typedef struct {
    char *origin;  // the folder or archive, to put before paths in messages; may be empty
    GArray *files; // of BundleFile, sorted by path
    size_t size;   // of all the text
} Bundle;

Bundle *bundle_new(const char *origin);
Bundle *bundle_ref(Bundle *bundle);
void bundle_unref(Bundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, bundle_unref)

// Refuses an unsafe or repeated path, another encoding than UTF-8, and whatever passes a colony's limits.
bool bundle_add(Bundle *bundle, const char *path, const void *bytes, size_t size, GError **error);
// Whether a file of `size` bytes could join `count` files of `total_size`, so that it can be refused unread.
bool bundle_check_limits(const Bundle *bundle, const char *path, uint64_t size, size_t count, uint64_t total_size,
                         GError **error);

static inline const BundleFile *bundle_file(const Bundle *bundle, size_t index) {
    return &g_array_index(bundle->files, BundleFile, index);
}

// Whether they hold the same files, wherever those came from.
bool bundle_equal(const Bundle *a, const Bundle *b);

// Or NULL.
const BundleFile *bundle_find(const Bundle *bundle, const char *path);
// Whether a path that was typed on any system names it: letter case and the kind of slash do not count.
bool bundle_path_is_meant(const char *path, const char *typed);
// The path to show in a message.
char *bundle_describe_path(const Bundle *bundle, const char *path);

// A loader makes `*bundle`.
void bundle_archive(Bundle **bundle, Archive *archive);
