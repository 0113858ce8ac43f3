// A hint for loops over more data than the processor's caches hold. It changes no result.
#pragma once

#include <glib.h>

enum {
    CACHE_LINE_BYTES = 64,
    PREFETCH_DISTANCE = 16, // items ahead, in a loop that does little with each
};

// Sends for the bytes ahead of their use; `start` may be NULL. A function that only prefetches must be inlined, or the
// compiler drops calls to it as having no effect.
G_ALWAYS_INLINE static inline void memory_prefetch(const void *start, size_t size) {
    if (!start)
        return;
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
}
