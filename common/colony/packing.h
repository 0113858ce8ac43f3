// A colony's files as a folder, and as a .colony file, which is a zip of one.
#pragma once

#include "common/colony/bundle.h"

#define COLONY_MANIFEST "colony.ini"

// Room for a colony at its limit, and for the other files that a zip made by hand may hold.
enum { MAX_COLONY_ZIP_BYTES = 64 << 20 };

// Adds the .design and .mir files at any depth of `folder`, with `prefix` before their paths. Hidden ones are left out.
bool packing_add_sources(Bundle *bundle, const char *folder, const char *prefix, GError **error);

Bundle *packing_read_folder(const char *folder, GError **error);
// The folder must be new or empty.
bool packing_write_folder(const Bundle *bundle, const char *folder, GError **error);

// With or without a top folder. `origin` names it in messages.
Bundle *packing_read_zip(const char *origin, GBytes *zip, GError **error);
// The same files always give the same bytes.
GBytes *packing_write_zip(const Bundle *bundle);
