// A colony's files as a folder, and as a .colony file, which is a zip of one.
#pragma once

#include "common/colony/bundle.h"

#define COLONY_MANIFEST "colony.ini"

// Room for a colony at its limit, and for the other files that a zip made by hand may hold.
enum { MAX_COLONY_ZIP_BYTES = 64 << 20 };

// Other things than colonies are kept in the same two forms.
typedef struct {
    const char *noun;
    const char *manifest; // with NULL, a zip is taken as it is
    const char *extension;
    bool (*takes)(const char *path); // any other file is ignored
    const char *advice;              // for a folder with no manifest
    const char *const *known_names;  // of files and folders that are read in lower case, ended by NULL; or NULL
} PackingKind;

extern const PackingKind COLONY_PACKING;

// ---- In folder.c

// Whether a part of the path begins with a dot, or is what a word processor or macOS leaves behind.
bool packing_is_hidden(const char *path);
// Whether a path is that of a .design, .mir or .mech file, with no part of it hidden.
bool packing_is_source(const char *path);
// Whether the name ends in the kind's extension, or in .zip.
bool packing_is_archive(const PackingKind *kind, const char *path);
// The path in a bundle of a file that the kind takes, or of its manifest; NULL for any other.
char *packing_bundle_path(const PackingKind *kind, const char *path);

// The paths, from `root`, of the sources at any depth of its `folder`. The list stops just past a colony's limit.
GPtrArray *packing_list_sources(const char *root, const char *folder, GError **error);

// Adds the file at `path` in the bundle's origin.
bool packing_add_file(Bundle *bundle, const char *path, GError **error);
// Adds the sources at any depth of `folder` in the bundle's origin; "" is all of it.
bool packing_add_sources(Bundle *bundle, const char *folder, GError **error);

// Likewise, the files that the kind takes.
bool packing_add_folder(const PackingKind *kind, Bundle *bundle, const char *folder, GError **error);

// A file's name as the folder spells it, or NULL.
char *packing_find_file(const char *folder, const char *name);
// The same for a colony's manifest.
char *packing_find_manifest(const char *folder);
// The nearest folder above the file that has a manifest, as a path like the one given; or NULL.
char *packing_find_enclosing(const char *path, const char *manifest_name);
Bundle *packing_read_folder(const char *folder, GError **error);
Bundle *packing_read_folder_of(const PackingKind *kind, const char *folder, GError **error);
// The folder must be new or empty.
bool packing_write_folder(const Bundle *bundle, const char *folder, GError **error);

// ---- In zip.c

// Whether the file is a zip with the kind's manifest where packing_read_zip_of would find it.
bool packing_zip_holds(const PackingKind *kind, const char *path);
// With or without top folders. `origin` names it in messages.
Bundle *packing_read_zip(const char *origin, GBytes *bytes, GError **error);
Bundle *packing_read_zip_of(const PackingKind *kind, const char *origin, GBytes *bytes, GError **error);
// The same files always give the same bytes. There must be one or more.
GBytes *packing_write_zip(const Bundle *bundle);
