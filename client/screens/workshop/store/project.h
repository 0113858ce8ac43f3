// The colony that is open, as it stands on disk. Whatever is wrong with one file, the others are read.
#pragma once

#include "client/screens/workshop/store/colonies.h"
#include "common/colony/colony.h"

typedef struct {
    char *path;      // in the colony's folder
    char *text;      // NULL where it cannot be read
    char *problem;   // why it cannot, or what is wrong with the design in it; or NULL
    Design *design;  // of a .design file that can be read as one, legal or not; or NULL
    GArray *outline; // of Declaration; empty but for a .mir file
} ProjectFile;

typedef struct {
    const char *name;
    const char *parent; // "" for a root
    const char *path;   // of its file, in the colony or in the stock
    bool is_stock;
    ScriptRoot root; // SCRIPT_ROOT_NONE where its line of parents is broken
} ProjectModule;

typedef struct {
    Stock *stock;
    ColonyEntry *entry;
    GPtrArray *files; // of ProjectFile, by path; without the manifest
    GArray *modules;  // of ProjectModule: its own, then those of the stock that they do not hide
    char *problem;    // why it cannot play; or NULL

    Colony *compiled;          // NULL if there is a problem
    GPtrArray *stock_outlines; // which hold the names of the stock's modules
    uint64_t stamp;
} Project;

// NULL if the folder has no manifest.
Project *project_open(Stock *stock, const char *folder);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

// Whether a file has come, gone or changed since it was opened. This reads none of them.
bool project_is_stale(const Project *project);

char *project_path(const Project *project, const char *path);
bool project_is_design(const char *path);

// Each gives NULL if there is none.
const ProjectFile *project_file(const Project *project, const char *path);
const ProjectModule *project_module(const Project *project, const char *name);
// The file of its own design of that name, leaving out the one at `except`, which may be NULL.
const ProjectFile *project_design(const Project *project, const char *name, const char *except);

// Whether another design, or the base, has the name; and the nearest one that is free.
bool project_has_design_name(const Project *project, const char *name, const char *except);
char *project_unique_design_name(const Project *project, const char *name, const char *except);

// Writes a file that is named after `name`, and returns its path in the colony.
char *project_add_file(const Project *project, const char *name, const char *extension, const char *text,
                       GError **error);
