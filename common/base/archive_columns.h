// The part of an archive that is inlined wherever a value is archived, since a match waits while it is saved or hashed,
// and has millions of values. Only archive.h and archive.c use it.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { ARCHIVE_VARINT_BYTES = 10, ARCHIVE_LITERAL_BITS = 12, ARCHIVE_LITERAL_SLOTS = 1 << ARCHIVE_LITERAL_BITS };

// The head of a column. A loader's has no room.
typedef struct {
    uint8_t *next;
    size_t room;
} ArchivePen;

// The head of an archive.
typedef struct {
    bool loading;
    ArchivePen *echo; // of a saver that hashes too: where each value is written again
    // An open-addressed table by the address of a name's literal, which spares hashing the text for each value.
    struct {
        const char *name;
        ArchivePen *pen;
    } literals[ARCHIVE_LITERAL_SLOTS];
} ArchiveIndex;

static inline size_t archive_literal_slot(const char *name) {
    return (uintptr_t)name * UINT64_C(0x9E3779B97F4A7C15) >> (64 - ARCHIVE_LITERAL_BITS);
}

// It must have room for ARCHIVE_VARINT_BYTES.
G_ALWAYS_INLINE static inline void archive_pen_write(ArchivePen *pen, int64_t value) {
    const ArchivePen before = *pen;
    size_t length = 0;
    uint64_t zigzag = ((uint64_t)value << 1) ^ (uint64_t)(value >> 63);
    for (; zigzag >= 0x80; zigzag >>= 7)
        before.next[length++] = (uint8_t)(zigzag | 0x80);
    before.next[length++] = (uint8_t)zigzag;
    *pen = (ArchivePen){before.next + length, before.room - length};
}

// Writes the value if its column is found at once and has room, as is usual.
G_ALWAYS_INLINE static inline bool archive_try_writing(const ArchiveIndex *index, const char *name, int64_t value) {
    const size_t slot = archive_literal_slot(name);
    if (G_UNLIKELY(index->literals[slot].name != name || index->literals[slot].pen->room < ARCHIVE_VARINT_BYTES))
        return false;
    ArchivePen *echo = index->echo;
    if (G_UNLIKELY(echo && echo->room < ARCHIVE_VARINT_BYTES))
        return false;
    archive_pen_write(index->literals[slot].pen, value);
    if (echo)
        archive_pen_write(echo, value);
    return true;
}
