#include "server/host/store/database.h"

#include "server/host/store/migrations.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sqlite3.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x4D2D3434, // "M-44"
    BUSY_TIMEOUT_MS = 5000,
    BACKUP_STEP_PAGES = 1024,
};

struct Database {
    sqlite3 *connection;
    char *path;
    bool is_backing_up;
};

static bool fail(const Database *database, GError **error) {
    g_set_error(error, DATABASE_ERROR, 0, "%s: %s", database->path, sqlite3_errmsg(database->connection));
    return false;
}

static bool run_script(Database *database, const char *sql, GError **error) {
    return sqlite3_exec(database->connection, sql, NULL, NULL, NULL) == SQLITE_OK || fail(database, error);
}

static void bind(sqlite3_stmt *statement, int position, const json_t *value) {
    const json_t *blob = json_array_get(value, 0);
    if (blob)
        sqlite3_bind_blob64(statement, position, json_string_value(blob), json_string_length(blob), SQLITE_STATIC);
    else if (json_is_string(value))
        sqlite3_bind_text(statement, position, json_string_value(value), -1, SQLITE_STATIC);
    else if (json_is_boolean(value))
        sqlite3_bind_int(statement, position, json_is_true(value));
    else if (json_is_integer(value))
        sqlite3_bind_int64(statement, position, json_integer_value(value));
}

static json_t *read_value(sqlite3_stmt *statement, int column) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(statement, column));
    case SQLITE_BLOB: {
        const char *bytes = sqlite3_column_blob(statement, column);
        return json_stringn_nocheck(bytes ? bytes : "", (size_t)sqlite3_column_bytes(statement, column));
    }
    default:
        return json_string((const char *)sqlite3_column_text(statement, column));
    }
}

static json_t *read_row(sqlite3_stmt *statement) {
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        json_t *value = read_value(statement, i);
        json_object_set_new(row, sqlite3_column_name(statement, i), value ? value : json_null());
    }
    return row;
}

json_t *database_query(Database *database, const char *sql, json_t *parameters, GError **error) {
    json_auto_t *values = parameters;
    json_auto_t *rows = json_array();
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL);
    if (status == SQLITE_OK) {
        g_assert((size_t)sqlite3_bind_parameter_count(statement) == json_array_size(values));
        for (size_t i = 0; i < json_array_size(values); i++)
            bind(statement, (int)i + 1, json_array_get(values, i));
        while ((status = sqlite3_step(statement)) == SQLITE_ROW)
            json_array_append_new(rows, read_row(statement));
    }
    const bool done = status == SQLITE_DONE || fail(database, error);
    sqlite3_finalize(statement);
    return done ? json_incref(rows) : NULL;
}

bool database_run(Database *database, const char *sql, json_t *parameters, GError **error) {
    json_auto_t *rows = database_query(database, sql, parameters, error);
    return rows != NULL;
}

bool database_number(Database *database, const char *sql, json_t *parameters, int64_t *number, GError **error) {
    json_auto_t *rows = database_query(database, sql, parameters, error);
    *number = json_integer_value(json_object_iter_value(json_object_iter(json_array_get(rows, 0))));
    return rows != NULL;
}

json_t *blob_parameter(GBytes *bytes) {
    const size_t size = g_bytes_get_size(bytes);
    return json_pack("[o]", json_stringn_nocheck(size > 0 ? g_bytes_get_data(bytes, NULL) : "", size));
}

json_int_t row_integer(const json_t *row, const char *column) {
    return json_integer_value(json_object_get(row, column));
}

const char *row_text(const json_t *row, const char *column) {
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}

GBytes *row_blob(const json_t *row, const char *column) {
    const json_t *value = json_object_get(row, column);
    return json_is_string(value) ? g_bytes_new(json_string_value(value), json_string_length(value)) : NULL;
}

bool database_begin(Database *database, GError **error) {
    return run_script(database, "BEGIN IMMEDIATE", error);
}

bool database_end(Database *database, bool succeeded, GError **error) {
    if (succeeded && run_script(database, "COMMIT", error))
        return true;
    run_script(database, "ROLLBACK", NULL); // SQLite may already have
    return false;
}

static bool read_version(Database *database, json_int_t *version, GError **error) {
    json_auto_t *rows = database_query(database,
                                       "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) AS "
                                       "size FROM pragma_user_version, pragma_application_id",
                                       NULL, error);
    if (!rows)
        return false;
    const json_t *row = json_array_get(rows, 0);
    *version = row_integer(row, "user_version");
    const bool is_new = *version == 0 && row_integer(row, "size") == 0;
    if (!is_new && (row_integer(row, "application_id") != APPLICATION_ID || *version < 0))
        return error_at(error, database->path, 0, 0, "this is not a Mirror-44 server's database");
    if (*version > (json_int_t)migration_count())
        return error_at(error, database->path, 0, 0, "this database has version %d, which only a newer Mirror-44 reads",
                        (int)*version);
    return true;
}

static bool migrate(Database *database, size_t from_version, GError **error) {
    g_autofree char *script = g_strdup_printf("%s PRAGMA application_id = %d; PRAGMA user_version = %zu",
                                              migration_script(from_version), APPLICATION_ID, from_version + 1);
    return database_begin(database, error) && database_end(database, run_script(database, script, error), error);
}

static Database *connect_to(const char *path, GError **error) {
    g_autoptr(Database) database = g_new0(Database, 1);
    database->path = path ? g_canonicalize_filename(path, NULL) : g_strdup(":memory:");
    if (sqlite3_open(database->path, &database->connection) != SQLITE_OK) {
        fail(database, error);
        return NULL;
    }
    sqlite3_busy_timeout(database->connection, BUSY_TIMEOUT_MS);
    return g_steal_pointer(&database);
}

Database *database_open(const char *path, GError **error) {
    // With no limit, the log would keep the size that the largest write, or the longest reader, gave it.
    static const char SETTINGS[] = "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 8388608;"
                                   "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";
    g_autoptr(Database) database = connect_to(path, error);
    json_int_t version = 0;
    if (!database || !read_version(database, &version, error) || !run_script(database, SETTINGS, error))
        return NULL;
    for (size_t from = (size_t)version; from < migration_count(); from++)
        if (!migrate(database, from, error))
            return NULL;
    return g_steal_pointer(&database);
}

void database_close(Database *database) {
    if (!database)
        return;
    sqlite3_close(database->connection);
    g_free(database->path);
    g_free(database);
}

// The copy is synced step by step, so that no one step is long.
static bool copy_pages(Database *source, Database *copy, int descriptor, const Interlude *interlude, GError **error) {
    sqlite3_backup *backup = sqlite3_backup_init(copy->connection, "main", source->connection, "main");
    if (!backup)
        return fail(copy, error);
    int status = SQLITE_OK;
    bool synced = true;
    while (status == SQLITE_OK && synced) {
        status = sqlite3_backup_step(backup, BACKUP_STEP_PAGES);
        synced = fdatasync(descriptor) == 0 || error_at(error, copy->path, 0, 0, "%s", g_strerror(errno));
        if (status == SQLITE_OK)
            interlude->run(interlude->context);
    }
    sqlite3_backup_finish(backup);
    return synced && (status == SQLITE_DONE || error_at(error, copy->path, 0, 0, "%s", sqlite3_errstr(status)));
}

static bool write_copy(Database *source, const char *path, const Interlude *interlude, GError **error) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return error_at(error, path, 0, 0, "%s", g_strerror(errno));
    Database *copy = connect_to(path, error);
    const bool written = copy && run_script(copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", error) &&
                         copy_pages(source, copy, descriptor, interlude, error);
    database_close(copy);
    close(descriptor);
    return written;
}

bool database_back_up(Database *database, const char *path, const Interlude *interlude, GError **error) {
    if (database->is_backing_up)
        return error_set(error, "a backup is under way already");
    database->is_backing_up = true;
    g_autofree char *draft = g_strconcat(path, ".part", NULL);
    const bool written = write_copy(database, draft, interlude, error) &&
                         (g_rename(draft, path) == 0 || error_at(error, path, 0, 0, "%s", g_strerror(errno)));
    g_unlink(draft);
    database->is_backing_up = false;
    return written;
}
