// Memory for things that all die together. A zeroed Arena is empty and ready.
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
    size_t used; // bytes of the newest block
} Arena;

// Zeroed, and aligned for any type.
void *arena_alloc(Arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

void *arena_copy(Arena *arena, const void *bytes, size_t size);
// Copies `length` bytes and terminates them.
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Empties the arena but keeps its largest block, so that steady use allocates nothing.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_free)
