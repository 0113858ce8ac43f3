// A set of small numbers, such as a colony's unit indices, which is walked in rising order at the cost of a bit for
// each absent one.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t *words;
    uint32_t word_count; // past it, no member has ever been
} IndexSet;

#define INDEX_NONE UINT32_MAX

static inline IndexSet index_set_new(size_t capacity) {
    return (IndexSet){g_new0(uint64_t, capacity / 64 + 1), 0};
}

static inline void index_set_add(IndexSet *set, uint32_t index) {
    set->words[index / 64] |= UINT64_C(1) << index % 64;
    set->word_count = MAX(set->word_count, index / 64 + 1);
}

static inline void index_set_remove(IndexSet *set, uint32_t index) {
    set->words[index / 64] &= ~(UINT64_C(1) << index % 64);
}

static inline bool index_set_has(const IndexSet *set, uint32_t index) {
    return (set->words[index / 64] >> index % 64 & 1) != 0;
}

// The least member that is `from` or more; or INDEX_NONE.
static inline uint32_t index_set_next(const IndexSet *set, uint32_t from) {
    uint64_t wanted = UINT64_MAX << from % 64;
    for (uint32_t word = from / 64; word < set->word_count; word++, wanted = UINT64_MAX) {
        if (set->words[word] & wanted)
            return word * 64 + (uint32_t)__builtin_ctzll(set->words[word] & wanted);
    }
    return INDEX_NONE;
}

static inline uint32_t index_set_first_absent(const IndexSet *set) {
    uint32_t word = 0;
    while (set->words[word] == UINT64_MAX)
        word++;
    return word * 64 + (uint32_t)__builtin_ctzll(~set->words[word]);
}
