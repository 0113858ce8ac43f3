// A colony's files as a folder, and as a .colony file, which is a zip of one.
#pragma once

#include "common/colony/bundle.h"

#define COLONY_MANIFEST "colony.ini"

// Room for a colony at its limit, and for the other files that a zip made by hand may hold.
enum { MAX_COLONY_ZIP_BYTES = 64 << 20 };

// ---- In folder.c

// Whether a path is that of a .design or .mir file, with no part of it hidden.
bool packing_is_source(const char *path);

// The paths, from `root`, of the sources at any depth of its `folder`. The list stops just past a colony's limit.
GPtrArray *packing_list_sources(const char *root, const char *folder, GError **error);

// Adds the file at `path` in the bundle's origin.
bool packing_add_file(Bundle *bundle, const char *path, GError **error);
// Adds the sources at any depth of `folder` in the bundle's origin; "" is all of it.
bool packing_add_sources(Bundle *bundle, const char *folder, GError **error);

// The manifest's name as the folder spells it, or NULL.
char *packing_find_manifest(const char *folder);
Bundle *packing_read_folder(const char *folder, GError **error);
// The folder must be new or empty.
bool packing_write_folder(const Bundle *bundle, const char *folder, GError **error);

// ---- In zip.c

// With or without a top folder. `origin` names it in messages.
Bundle *packing_read_zip(const char *origin, GBytes *bytes, GError **error);
// The same files always give the same bytes.
GBytes *packing_write_zip(const Bundle *bundle);
