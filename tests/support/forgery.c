#include "tests/support/forgery.h"

#include "common/base/archive.pb-c.h"
#include "common/base/archive_columns.h"
#include "common/base/limits.h"
#include "common/base/message_file.h"

struct Forgery {
    Arena arena;
    M44__ArchiveFile *file;
    GArray **values; // for each column that has been asked for
};

Forgery *forgery_new(GBytes *file) {
    Forgery *forgery = g_new0(Forgery, 1);
    forgery->file =
        message_file_read(file, &(size_t){0}, &m44__archive_file__descriptor, MAX_SAVE_BYTES, &forgery->arena);
    g_assert_nonnull(forgery->file);
    forgery->values = ARENA_NEW(&forgery->arena, GArray *, forgery->file->n_columns);
    return forgery;
}

void forgery_free(Forgery *forgery) {
    for (size_t i = 0; i < forgery->file->n_columns; i++)
        g_clear_pointer(&forgery->values[i], g_array_unref);
    arena_free(&forgery->arena);
    g_free(forgery);
}

size_t forgery_column_count(const Forgery *forgery) {
    return forgery->file->n_columns;
}

const char *forgery_column_name(const Forgery *forgery, size_t column) {
    return forgery->file->columns[column]->name;
}

static GArray *decode(ProtobufCBinaryData bytes) {
    GArray *values = g_array_new(false, false, sizeof(int64_t));
    for (size_t i = 0; i < bytes.len; i++) {
        uint64_t zigzag = bytes.data[i] & 0x7F;
        for (int shift = 7; bytes.data[i] >= 0x80 && i + 1 < bytes.len && shift < 64; shift += 7)
            zigzag |= (uint64_t)(bytes.data[++i] & 0x7F) << shift;
        const int64_t value = (int64_t)((zigzag >> 1) ^ -(zigzag & 1));
        g_array_append_val(values, value);
    }
    return values;
}

static ProtobufCBinaryData encode(const GArray *values, Arena *arena) {
    const size_t room = values->len * (size_t)ARCHIVE_VARINT_BYTES;
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, room);
    ArchivePen pen = {bytes, room};
    for (guint i = 0; i < values->len; i++)
        archive_pen_write(&pen, g_array_index(values, int64_t, i));
    return (ProtobufCBinaryData){room - pen.room, bytes};
}

GArray *forgery_values(Forgery *forgery, const char *name) {
    for (size_t i = 0; i < forgery->file->n_columns; i++) {
        if (!g_str_equal(forgery_column_name(forgery, i), name))
            continue;
        if (!forgery->values[i])
            forgery->values[i] = decode(forgery->file->columns[i]->values);
        return forgery->values[i];
    }
    g_error("the file has no column %s", name);
}

void forgery_set(Forgery *forgery, const char *name, guint index, int64_t value) {
    GArray *values = forgery_values(forgery, name);
    if (index < values->len)
        g_array_index(values, int64_t, index) = value;
    else
        g_array_append_val(values, value);
}

GBytes *forgery_pack(Forgery *forgery) {
    for (size_t i = 0; i < forgery->file->n_columns; i++) {
        if (forgery->values[i])
            forgery->file->columns[i]->values = encode(forgery->values[i], &forgery->arena);
    }
    GByteArray *bytes = g_byte_array_new();
    message_file_append_hastily(bytes, &forgery->file->base);
    return g_byte_array_free_to_bytes(bytes);
}
