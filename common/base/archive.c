#include "common/base/archive.h"

#include "common/base/archive.pb-c.h"
#include "common/base/format.h"
#include "common/base/limits.h"
#include "common/base/message_file.h"

#include <string.h>
#include <xxhash.h>

enum {
    SMALLEST_COLUMN_BYTES = 1024,
    COLUMN_GROWTH = 8, // room that is never written costs next to nothing, and copying does
};

typedef enum { SAVING, LOADING, HASHING } Mode;

typedef struct {
    ArchivePen pen;
    const char *name;
    uint8_t *bytes;
    size_t position; // of a loader, as the next two are
    size_t size;
    bool is_zeros; // without end: a migration added it
} Column;

struct Archive {
    ArchiveIndex index;
    Mode mode;
    GPtrArray *columns; // in order of first use
    GHashTable *by_name;
    size_t literal_count;

    Arena arena;         // a loader's file, which its columns point into
    size_t unread_bytes; // of a loader
    uint32_t stored_version;
    GError *failure;

    XXH3_state_t *hash; // NULL in a part, which keeps its bytes for the whole to hash
    Column unhashed;    // a hasher's only column, or a saver's echo
};

static Archive *archive_new(Mode mode) {
    Archive *archive = g_new0(Archive, 1);
    archive->mode = mode;
    archive->index.loading = mode == LOADING;
    archive->columns = g_ptr_array_new();
    archive->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    return archive;
}

static Column *add_column(Archive *archive, const char *name) {
    Column *column = ARENA_NEW(&archive->arena, Column, 1);
    char *own_name = arena_text(&archive->arena, name, strlen(name));
    column->name = own_name;
    g_ptr_array_add(archive->columns, column);
    g_hash_table_insert(archive->by_name, own_name, column);
    return column;
}

Archive *archive_new_saver(void) {
    return archive_new(SAVING);
}

static void reset_hash(Archive *archive) {
    archive->hash = XXH3_createState();
    XXH3_64bits_reset(archive->hash);
}

Archive *archive_new_hasher(void) {
    Archive *archive = archive_new(HASHING);
    reset_hash(archive);
    return archive;
}

void archive_begin_hashing(Archive *saver) {
    reset_hash(saver);
    saver->index.echo = &saver->unhashed.pen;
}

Archive *archive_new_part(const Archive *whole) {
    Archive *part = archive_new(whole->mode);
    part->index.echo = whole->index.echo ? &part->unhashed.pen : NULL;
    return part;
}

Archive *archive_new_loader(GBytes *file, const char *kind, uint32_t newest_version, GError **error) {
    g_autoptr(Archive) archive = archive_new(LOADING);
    const M44__ArchiveFile *stored =
        message_file_read(file, &(size_t){0}, &m44__archive_file__descriptor, MAX_SAVE_BYTES, &archive->arena);
    if (!stored || !g_str_equal(stored->kind, kind)) {
        error_set(error, "this is not a Mirror-44 %s, or it is damaged", kind);
        return NULL;
    }
    if (stored->version > newest_version) {
        error_set(error,
                  "this %s has format version %u, and this Mirror-44 reads up to version %u; use a newer release", kind,
                  stored->version, newest_version);
        return NULL;
    }
    archive->stored_version = stored->version;
    for (size_t i = 0; i < stored->n_columns; i++) {
        Column *column = add_column(archive, stored->columns[i]->name);
        column->bytes = stored->columns[i]->values.data;
        column->size = stored->columns[i]->values.len;
        archive->unread_bytes += column->size;
    }
    return g_steal_pointer(&archive);
}

uint32_t archive_stored_version(const Archive *archive) {
    return archive->stored_version;
}

void archive_add_zeros(Archive *archive, const char *name) {
    add_column(archive, name)->is_zeros = true;
}

void archive_free(Archive *archive) {
    for (guint i = 0; archive->mode == SAVING && i < archive->columns->len; i++) {
        Column *column = g_ptr_array_index(archive->columns, i);
        g_free(column->bytes);
    }
    g_ptr_array_unref(archive->columns);
    g_hash_table_unref(archive->by_name);
    arena_free(&archive->arena);
    g_clear_error(&archive->failure);
    XXH3_freeState(archive->hash);
    g_free(archive->unhashed.bytes);
    g_free(archive);
}

static size_t written_bytes(const Column *column) {
    return (uintptr_t)column->pen.next - (uintptr_t)column->bytes;
}

GBytes *archive_pack(const Archive *archive, const char *kind, uint32_t version) {
    g_auto(Arena) arena = {0};
    M44__ArchiveFile file = M44__ARCHIVE_FILE__INIT;
    file.kind = arena_printf(&arena, "%s", kind);
    file.version = version;
    file.n_columns = archive->columns->len;
    file.columns = ARENA_NEW(&arena, M44__ArchiveColumn *, file.n_columns);
    for (size_t i = 0; i < file.n_columns; i++) {
        const Column *column = g_ptr_array_index(archive->columns, i);
        M44__ArchiveColumn *stored = file.columns[i] = ARENA_NEW(&arena, M44__ArchiveColumn, 1);
        m44__archive_column__init(stored);
        stored->name = arena_printf(&arena, "%s", column->name);
        stored->values = (ProtobufCBinaryData){.len = written_bytes(column), .data = column->bytes};
    }
    GByteArray *bytes = g_byte_array_new();
    message_file_append(bytes, &file.base);
    return g_byte_array_free_to_bytes(bytes);
}

static void flush_hash(Archive *archive) {
    Column *column = &archive->unhashed;
    XXH3_64bits_update(archive->hash, column->bytes, written_bytes(column));
    column->pen = (ArchivePen){column->bytes, column->pen.room + written_bytes(column)};
}

uint64_t archive_hash(Archive *archive) {
    flush_hash(archive);
    return XXH3_64bits_digest(archive->hash);
}

bool archive_finish(Archive *archive, GError **error) {
    for (guint i = 0; i < archive->columns->len; i++) {
        const Column *column = g_ptr_array_index(archive->columns, i);
        if (column->position < column->size)
            archive_fail(archive, "%s has values left over", column->name);
    }
    return archive_ok(archive) || error_set(error, "%s", archive->failure->message);
}

bool archive_ok(const Archive *archive) {
    return archive->failure == NULL;
}

void archive_fail(Archive *archive, const char *format, ...) {
    if (archive->failure)
        return;
    g_autofree char *cause = NULL;
    FORMAT_ARGUMENTS(cause, format);
    error_set(&archive->failure, "the file is damaged: %s", cause);
}

static G_NO_INLINE void learn_literal(Archive *archive, size_t slot, const char *name) {
    archive->literal_count++;
    g_assert(archive->literal_count < ARCHIVE_LITERAL_SLOTS);
    Column *column = archive->mode == HASHING ? &archive->unhashed : g_hash_table_lookup(archive->by_name, name);
    archive->index.literals[slot].name = name;
    archive->index.literals[slot].pen = &(column ? column : add_column(archive, name))->pen;
}

static inline Column *find_column(Archive *archive, const char *name) {
    size_t slot = archive_literal_slot(name);
    while (archive->index.literals[slot].name != name) {
        if (archive->index.literals[slot].name)
            slot = (slot + 1) % ARCHIVE_LITERAL_SLOTS;
        else
            learn_literal(archive, slot, name);
    }
    return (Column *)archive->index.literals[slot].pen;
}

static G_NO_INLINE void make_room(Archive *archive, Column *column, size_t size) {
    if (column == &archive->unhashed && archive->hash)
        flush_hash(archive);
    if (column->pen.room >= size)
        return;
    const size_t written = written_bytes(column);
    const size_t capacity = MAX(COLUMN_GROWTH * (written + size), SMALLEST_COLUMN_BYTES);
    column->bytes = g_realloc(column->bytes, capacity);
    column->pen = (ArchivePen){column->bytes + written, capacity - written};
}

// What to write with, with room for `size` more bytes.
static inline ArchivePen *reserve(Archive *archive, Column *column, size_t size) {
    if (column->pen.room < size)
        make_room(archive, column, size);
    return &column->pen;
}

static void write_value(Archive *archive, Column *column, int64_t value) {
    archive_pen_write(reserve(archive, column, ARCHIVE_VARINT_BYTES), value);
}

static void write_bytes(Archive *archive, Column *column, const void *bytes, size_t size) {
    if (size == 0)
        return;
    ArchivePen *pen = reserve(archive, column, size);
    *pen = (ArchivePen){mempcpy(pen->next, bytes, size), pen->room - size};
}

void archive_join(Archive *whole, Archive *part) {
    if (whole->hash) {
        flush_hash(whole);
        XXH3_64bits_update(whole->hash, part->unhashed.bytes, written_bytes(&part->unhashed));
    }
    for (guint i = 0; i < part->columns->len; i++) {
        Column *later = g_ptr_array_index(part->columns, i);
        Column *column = g_hash_table_lookup(whole->by_name, later->name);
        if (column) {
            write_bytes(whole, column, later->bytes, written_bytes(later));
        } else {
            column = add_column(whole, later->name);
            column->pen = later->pen;
            column->bytes = g_steal_pointer(&later->bytes);
        }
    }
    archive_free(part);
}

// The next `size` bytes of a loader's column, or NULL after a failure.
static const uint8_t *take(Archive *archive, Column *column, size_t size) {
    if (column->size - column->position < size)
        archive_fail(archive, "%s has too few values", column->name);
    if (archive->failure)
        return NULL;
    column->position += size;
    archive->unread_bytes -= size;
    return column->bytes + column->position - size;
}

static G_NO_INLINE int64_t load_value(Archive *archive, const char *name, int64_t min, int64_t max) {
    Column *column = find_column(archive, name);
    uint64_t zigzag = 0;
    size_t length = 0;
    for (uint8_t byte = 0x80; byte >= 0x80 && length < ARCHIVE_VARINT_BYTES && !column->is_zeros; length++) {
        byte = column->position + length < column->size ? column->bytes[column->position + length] : 0;
        zigzag |= (uint64_t)(byte & 0x7F) << 7 * length;
    }
    if (length > 0)
        take(archive, column, length);
    const int64_t value = (int64_t)((zigzag >> 1) ^ -(zigzag & 1));
    if (value < min || value > max)
        archive_fail(archive, "%s is out of range (%" G_GINT64_FORMAT ")", name, value);
    return archive->failure ? CLAMP(0, min, MAX(min, max)) : value;
}

int64_t archive_any_value(Archive *archive, const char *name, int64_t value, int64_t min, int64_t max) {
    if (archive->mode == LOADING)
        return load_value(archive, name, min, max);
    write_value(archive, find_column(archive, name), value);
    if (archive->index.echo)
        write_value(archive, &archive->unhashed, value);
    return value;
}

int64_t archive_rare_value(Archive *archive, const char *name, int64_t value, int64_t min, int64_t max) {
    if (archive->mode == LOADING)
        return load_value(archive, name, min, max);
    if (archive->mode == SAVING)
        write_value(archive, find_column(archive, name), value);
    if (value != 0 && (archive->mode == HASHING || archive->index.echo)) {
        // Or the same value in a neighbouring rare field would give the same hash.
        write_value(archive, &archive->unhashed, g_str_hash(name));
        write_value(archive, &archive->unhashed, value);
    }
    return value;
}

size_t archive_count(Archive *archive, const char *name, size_t count, size_t limit) {
    return (size_t)archive_value(archive, name, (int64_t)count, 0, (int64_t)MIN(limit, archive->unread_bytes));
}

void archive_array_length(Archive *archive, const char *name, GArray *array, size_t limit) {
    const size_t length = archive_count(archive, name, array->len, limit);
    if (archive_loading(archive)) {
        g_array_set_size(array, (guint)length);
        if (length > 0)
            memset(array->data, 0, length * g_array_get_element_size(array));
    }
}

void archive_double(Archive *archive, const char *name, double *value) {
    const double canonical = archive_loading(archive) || isnan(*value) ? NAN : *value;
    uint64_t bits = 0;
    memcpy(&bits, &canonical, sizeof bits);
    // Round numbers end in zero bytes; reversed, those cost nothing.
    bits = GUINT64_SWAP_LE_BE(bits);
    ARCHIVE(archive, name, bits);
    bits = GUINT64_SWAP_LE_BE(bits);
    if (archive_loading(archive))
        memcpy(value, &bits, sizeof bits);
}

void archive_bytes(Archive *archive, const char *name, void *bytes, size_t size) {
    if (size == 0)
        return;
    if (!archive_loading(archive)) {
        write_bytes(archive, find_column(archive, name), bytes, size);
        if (archive->index.echo)
            write_bytes(archive, &archive->unhashed, bytes, size);
        return;
    }
    const uint8_t *stored = take(archive, find_column(archive, name), size);
    if (stored)
        memcpy(bytes, stored, size);
    else
        memset(bytes, 0, size);
}

void archive_text(Archive *archive, const char *name, char **text) {
    const bool loading = archive_loading(archive);
    const int64_t length = archive_value(archive, name, !loading && *text ? (int64_t)strlen(*text) : -1, -1,
                                         (int64_t)archive->unread_bytes);
    if (loading) {
        g_free(*text);
        *text = length < 0 ? NULL : g_malloc0((size_t)length + 1);
    }
    if (length <= 0)
        return;
    archive_bytes(archive, name, *text, (size_t)length);
    if (loading && !g_utf8_validate_len(*text, (size_t)length, NULL)) {
        archive_fail(archive, "%s is not UTF-8 text", name);
        **text = '\0';
    }
}
