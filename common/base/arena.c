#include "common/base/arena.h"

#include "common/base/format.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_BLOCK_BYTES = 4096 };

// Each block is at least twice the size of the one before it.
struct ArenaBlock {
    ArenaBlock *older;
    size_t capacity;
    alignas(max_align_t) unsigned char bytes[];
};

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t wanted = 0;
    if (!g_size_checked_mul(&wanted, count, size) || wanted > G_MAXSSIZE)
        g_error("an arena cannot hold %zu items of %zu bytes", count, size);
    const size_t padded = (wanted + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->newest || padded > arena->newest->capacity - arena->used) {
        const size_t capacity = MAX(padded, arena->newest ? 2 * arena->newest->capacity : FIRST_BLOCK_BYTES);
        ArenaBlock *block = g_malloc(sizeof *block + capacity);
        *block = (ArenaBlock){.older = arena->newest, .capacity = capacity};
        *arena = (Arena){.newest = block};
    }
    void *memory = arena->newest->bytes + arena->used;
    arena->used += padded;
    return memset(memory, 0, wanted);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size, 1);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    return length > 0 ? memcpy(copy, text, length) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    g_autofree char *text = NULL;
    FORMAT_ARGUMENTS(text, format);
    return arena_text(arena, text, strlen(text));
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *older = block->older;
        g_free(block);
        block = older;
    }
}

void arena_reset(Arena *arena) {
    if (arena->newest)
        free_blocks(g_steal_pointer(&arena->newest->older));
    arena->used = 0;
}

void arena_free(Arena *arena) {
    free_blocks(arena->newest);
    *arena = (Arena){0};
}
