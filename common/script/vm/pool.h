// Room for small objects, in pages that each hold one size. A page keeps its objects' marks at its head, so a sweep
// never touches the dead, and allocation takes the unmarked places in turn.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    POOL_GRAIN_BYTES = 16,
    POOL_LARGEST_BYTES = 256,
    POOL_PAGE_BYTES = 8192, // and their alignment
    POOL_PAGE_WORDS = POOL_PAGE_BYTES / POOL_GRAIN_BYTES / 64,
};

// The sets have a bit for each grain of the page.
typedef struct PoolPage {
    uint64_t marked[POOL_PAGE_WORDS]; // so far in this collection, or by the last one
    uint64_t owners[POOL_PAGE_WORDS]; // objects that have more to free
    struct PoolPage *next;
} PoolPage;

// The pages of one size. Those before `page`, and its places before `offset`, have been handed out.
typedef struct {
    PoolPage *first;
    PoolPage *page;
    size_t offset;
} PoolShelf;

// Starts as {0}.
typedef struct {
    PoolShelf shelves[POOL_LARGEST_BYTES / POOL_GRAIN_BYTES];
    PoolPage *spare;
} Pool;

// `size` is from 1 to POOL_LARGEST_BYTES. The bytes are not set.
void *pool_allocate(Pool *pool, size_t size);

// Has the sweep that frees this object call `release` on it first.
void pool_note_owner(void *object);

// A collection is these three, with no allocation between. Marking returns whether the object was unmarked.
void pool_unmark_all(Pool *pool);
bool pool_mark(void *object);
void pool_sweep(Pool *pool, GDestroyNotify release);

// Frees every object and page.
void pool_clear(Pool *pool, GDestroyNotify release);
