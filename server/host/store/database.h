// The server's SQLite file. One connection does everything, from one thread at a time.
#pragma once

#include "common/base/error.h"

#include <jansson.h>

typedef struct Database Database;

// The domain of SQLite's own errors, which are for the operator and not for players.
#define DATABASE_ERROR g_quark_from_static_string("mirror44-database-error")

// Makes the file, or brings it up to date. A newer one, or another program's, is refused and left untouched. With a
// NULL path, nothing is stored.
Database *database_open(const char *path, GError **error);
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

// Runs one statement. Takes `parameters`, an array of integers, booleans, strings, nulls and blobs, or NULL for none.
// Gives its rows, as an array of objects.
json_t *database_query(Database *database, const char *sql, json_t *parameters, GError **error);
bool database_run(Database *database, const char *sql, json_t *parameters, GError **error);

// The first value of the first row, or 0.
bool database_number(Database *database, const char *sql, json_t *parameters, int64_t *number, GError **error);

json_t *blob_parameter(GBytes *bytes);

// For a NULL, or with no row, these give 0, "" and NULL.
json_int_t row_integer(const json_t *row, const char *column);
const char *row_text(const json_t *row, const char *column);
GBytes *row_blob(const json_t *row, const char *column);

bool database_begin(Database *database, GError **error);
// Commits if `succeeded`, and otherwise rolls back. True if it committed.
bool database_end(Database *database, bool succeeded, GError **error);

// Other work, which may use the database.
typedef struct {
    void (*run)(void *context);
    void *context;
} Interlude;

// Writes a whole copy, atomically, with the interlude after every few megabytes. What that writes is in the copy too.
bool database_back_up(Database *database, const char *path, const Interlude *interlude, GError **error);
