// A priority queue of plain numbers, least first. A search packs a cost and a place into each, so ties are settled by
// the place, and never by the order of arrival.
#pragma once

#include <glib.h>
#include <stdint.h>

// Starts as {0}.
typedef struct {
    uint64_t *keys; // from index 1
    size_t count;
    size_t capacity;
} KeyHeap;

static inline void key_heap_clear(KeyHeap *heap) {
    g_free(heap->keys);
    *heap = (KeyHeap){0};
}

static inline void key_heap_rise(KeyHeap *heap, size_t hole, uint64_t key) {
    for (; hole > 1 && key < heap->keys[hole / 2]; hole /= 2)
        heap->keys[hole] = heap->keys[hole / 2];
    heap->keys[hole] = key;
}

static inline void key_heap_push(KeyHeap *heap, uint64_t key) {
    if (heap->count + 2 > heap->capacity) {
        heap->capacity = 2 * heap->capacity + 256;
        heap->keys = g_renew(uint64_t, heap->keys, heap->capacity);
    }
    key_heap_rise(heap, ++heap->count, key);
}

// The hole sinks to the bottom with no branch to mispredict, and the last key seldom has far to rise from there.
static inline uint64_t key_heap_pop(KeyHeap *heap) {
    uint64_t *keys = heap->keys;
    const uint64_t least = keys[1];
    const size_t count = heap->count--;
    size_t hole = 1;
    for (size_t child = 2; child < count; child = 2 * hole) {
        child += keys[child + 1] < keys[child] ? 1 : 0;
        keys[hole] = keys[child];
        hole = child;
    }
    key_heap_rise(heap, hole, keys[count]);
    return least;
}
