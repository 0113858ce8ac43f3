#include "common/script/vm/pool.h"

#include "common/base/memory.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

enum {
    FIRST_OFFSET = (sizeof(PoolPage) + CACHE_LINE_BYTES - 1) / CACHE_LINE_BYTES * CACHE_LINE_BYTES,
    // The rest is left for the C library's note on the next block, so that aligned pages can lie side by side.
    USABLE_BYTES = POOL_PAGE_BYTES - 2 * sizeof(size_t),
};

static size_t offset_of(const void *object) {
    return (uintptr_t)object % POOL_PAGE_BYTES;
}

static PoolPage *page_of(void *object) {
    return (void *)((char *)object - offset_of(object));
}

static size_t word_at(size_t offset) {
    return offset / POOL_GRAIN_BYTES / 64;
}

static uint64_t bit_at(size_t offset) {
    return UINT64_C(1) << offset / POOL_GRAIN_BYTES % 64;
}

static bool is_marked(const PoolPage *page, size_t offset) {
    return (page->marked[word_at(offset)] & bit_at(offset)) != 0;
}

static PoolPage *take_empty_page(Pool *pool) {
    PoolPage *page = pool->spare;
    if (page)
        pool->spare = page->next;
    else
        page = g_aligned_alloc(1, USABLE_BYTES, POOL_PAGE_BYTES);
    *page = (PoolPage){0};
    ASAN_POISON_MEMORY_REGION((char *)page + FIRST_OFFSET, USABLE_BYTES - FIRST_OFFSET);
    return page;
}

static G_NO_INLINE void turn_page(Pool *pool, PoolShelf *shelf) {
    PoolPage **next = shelf->page ? &shelf->page->next : &shelf->first;
    if (!*next)
        *next = take_empty_page(pool);
    shelf->page = *next;
    shelf->offset = FIRST_OFFSET;
}

void *pool_allocate(Pool *pool, size_t size) {
    const size_t grains = (size + POOL_GRAIN_BYTES - 1) / POOL_GRAIN_BYTES;
    PoolShelf *shelf = &pool->shelves[grains - 1];
    size_t offset = 0;
    do {
        if (!shelf->page || shelf->offset + grains * POOL_GRAIN_BYTES > USABLE_BYTES)
            turn_page(pool, shelf);
        offset = shelf->offset;
        shelf->offset += grains * POOL_GRAIN_BYTES;
    } while (is_marked(shelf->page, offset));
    char *object = (char *)shelf->page + offset;
    ASAN_UNPOISON_MEMORY_REGION(object, size);
    return object;
}

void pool_note_owner(void *object) {
    page_of(object)->owners[word_at(offset_of(object))] |= bit_at(offset_of(object));
}

void pool_unmark_all(Pool *pool) {
    for (size_t i = 0; i < G_N_ELEMENTS(pool->shelves); i++)
        for (PoolPage *page = pool->shelves[i].first; page; page = page->next)
            memset(page->marked, 0, sizeof page->marked);
}

bool pool_mark(void *object) {
    if (is_marked(page_of(object), offset_of(object)))
        return false;
    page_of(object)->marked[word_at(offset_of(object))] |= bit_at(offset_of(object));
    return true;
}

// Returns whether any of its objects lives.
static bool sweep_page(PoolPage *page, size_t object_bytes, GDestroyNotify release) {
    uint64_t marked = 0;
    for (size_t word = 0; word < POOL_PAGE_WORDS; word++) {
        for (uint64_t dead = page->owners[word] & ~page->marked[word]; dead != 0; dead &= dead - 1)
            release((char *)page + (word * 64 + (size_t)__builtin_ctzll(dead)) * POOL_GRAIN_BYTES);
        page->owners[word] &= page->marked[word];
        marked |= page->marked[word];
    }
    // Without the sanitizer, this loop is empty.
    for (size_t offset = FIRST_OFFSET; offset + object_bytes <= USABLE_BYTES; offset += object_bytes)
        if (!is_marked(page, offset))
            ASAN_POISON_MEMORY_REGION((char *)page + offset, object_bytes);
    return marked != 0;
}

static void free_spare_pages(Pool *pool) {
    while (pool->spare) {
        PoolPage *page = pool->spare;
        pool->spare = page->next;
        g_aligned_free(page);
    }
}

// An empty page is kept until the next sweep, since most are wanted again by then.
void pool_sweep(Pool *pool, GDestroyNotify release) {
    free_spare_pages(pool);
    for (size_t i = 0; i < G_N_ELEMENTS(pool->shelves); i++) {
        pool->shelves[i].page = NULL;
        for (PoolPage **link = &pool->shelves[i].first; *link;) {
            PoolPage *page = *link;
            if (sweep_page(page, (i + 1) * POOL_GRAIN_BYTES, release)) {
                link = &page->next;
            } else {
                *link = page->next;
                page->next = pool->spare;
                pool->spare = page;
            }
        }
    }
}

void pool_clear(Pool *pool, GDestroyNotify release) {
    pool_unmark_all(pool);
    pool_sweep(pool, release);
    free_spare_pages(pool);
}
