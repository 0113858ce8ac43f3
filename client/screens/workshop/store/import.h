// A colony, design or source file from elsewhere, on its way into the library or into the open colony.
#pragma once

#include "client/screens/workshop/store/change.h"
#include "client/screens/workshop/store/project.h"

typedef struct {
    char *name;     // the colony's, the design's, or else the file's
    Bundle *colony; // or NULL, and then it is one file:
    char *text;
    bool is_design;
    GArray *outline; // of Declaration
} Import;

typedef struct {
    const char *library;
    const GPtrArray *colonies; // of ColonyEntry
    const Project *project;    // may be NULL for a colony
} ImportTarget;

typedef struct {
    char *question; // says what would be replaced; NULL if nothing would be
    bool can_keep_both;
} Clash;

// By its name alone; a folder, by whether it has a manifest.
bool import_is_colony(const char *path);
bool import_accepts(const char *path);

// A design that breaks a rule, and source that does not compile, are let in, to be mended.
Import *import_read(const Rules *rules, const char *path, GError **error);
void import_free(Import *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Import, import_free)

// The caller frees the question.
Clash import_clash(const Import *import, const ImportTarget *target);

// Unless it `replaces`, it takes a free name. Returns the colony's folder, or the file's path in the open colony.
char *import_apply(const Import *import, const ImportTarget *target, bool replaces, Change *change, GError **error);
