// The files that the editor has open, each in the workspace of the colony that it belongs to.
#pragma once

#include "common/colony/workspace/workspace.h"

typedef struct {
    char *key; // its colony's or mission's folder; or, for a file that belongs to none, that file's URI
    Workspace *workspace;
    bool is_library;       // its open files are the stock's
    GHashTable *uris;      // of its open files, by path
    GHashTable *published; // the URIs that have been given problems
    unsigned published_revision;
} Project;

typedef struct {
    Project *project;
    char *path; // in the workspace, or in the stock
} OpenFile;

typedef struct {
    Stock *stock;
    GHashTable *by_key; // Project
    GHashTable *open;   // OpenFile, by URI
} Projects;

void projects_init(Projects *projects, Stock *stock);
void projects_clear(Projects *projects);

// Opens the file if need be, and gives it this text, which may be any bytes.
void projects_edit(Projects *projects, const char *uri, const char *text, size_t size);
// Its project stays, with no open files, until its problems have been withdrawn.
void projects_close(Projects *projects, const char *uri);

// Each NULL if there is no such file. An open file keeps the URI that the editor gave it.
const char *project_text(const Project *project, const char *path, bool is_stock);
char *project_uri(const Project *project, const char *path, bool is_stock);
