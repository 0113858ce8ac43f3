// Maps keep their entries in the order of insertion, with hash chains through them.
//
// An entry is a head slot, the key and the value. Each has a stamp, which grows with every insertion; a loop remembers
// the last stamp that it saw, so it is not upset when removed entries are squeezed out, or by saving.
#pragma once

#include "common/script/vm/values.h"

enum {
    MAX_MAP_ENTRIES = 1 << 22, // more than any heap holds
    // A head is: stamp, then a bit for a removed entry, then a link. In a present entry, the link is the next in its
    // chain, from 1. In a removed one it is the index of a later entry, with only removed ones between.
    LINK_BITS = 24,
    LINK_MASK = (1 << LINK_BITS) - 1,
    REMOVED_BIT = 1 << LINK_BITS,
    STAMP_SHIFT = LINK_BITS + 1,
};

#define MAX_MAP_STAMP (UINT64_MAX >> STAMP_SHIFT)

typedef struct {
    ScriptObject object;
    ScriptValue *entries;
    uint32_t *chains; // twice `capacity`
    uint64_t seed;
    uint64_t last_stamp;
    uint32_t used; // entries, removed ones included
    uint32_t capacity;
    uint8_t stride; // slots in an entry
    uint8_t value_offset;
    uint8_t chain_shift;
    bool has_word_keys;
} Map;

Map *map_make(ScriptVm *vm, const ScriptType *type);
void map_clear(Map *map);
// Gives back the room that removals left.
void map_trim(const ScriptProgram *program, Map *map);

static inline ScriptValue *map_entry(const Map *map, size_t index) {
    return &map->entries[index * map->stride];
}

static inline uint64_t entry_stamp(const ScriptValue *entry) {
    return entry->handle >> STAMP_SHIFT;
}

static inline bool entry_is_removed(const ScriptValue *entry) {
    return entry->handle & REMOVED_BIT;
}

static inline uint32_t *map_chain(const Map *map, uint64_t digest) {
    const uint64_t mixed = (digest ^ map->seed) * RANDOM_STEP;
    return &map->chains[(mixed ^ mixed >> 32) * RANDOM_STEP >> map->chain_shift];
}

// These give the key's entry, or NULL. The first is only for a map that has word keys.
static inline ScriptValue *map_find_word(const Map *map, uint64_t key) {
    if (map->object.count == 0)
        return NULL;
    for (uint32_t link = *map_chain(map, key); link != 0;) {
        ScriptValue *entry = map_entry(map, link - 1);
        if (G_LIKELY(entry[1].handle == key))
            return entry;
        link = entry->handle & LINK_MASK;
    }
    return NULL;
}

ScriptValue *map_find(const ScriptProgram *program, const Map *map, const ScriptValue *key);

// What using this key costs, beyond the one operation.
static inline int64_t map_key_fuel(const Map *map, const ScriptValue *key) {
    return map->object.type->key->kind == SCRIPT_TYPE_STRING ? ((const String *)key->object)->size / TEXT_BYTES_PER_FUEL
                                                             : 0;
}

// Writes the entry's value, or nil for no entry, as an optional of `slots` slots.
static inline void map_read(const Map *map, const ScriptValue *entry, ScriptValue *optional, size_t slots) {
    if (!entry) {
        clear_value(optional, slots);
        return;
    }
    optional[slots - 1].integer = 1; // the value covers this if it needs no such mark
    copy_value(optional, &entry[map->value_offset], map->stride - map->value_offset);
}

// Adds an entry for a key that has none. Its value is yet to be set.
ScriptValue *map_append(const ScriptProgram *program, Map *map, const ScriptValue *key);
void map_remove(const ScriptProgram *program, Map *map, ScriptValue *entry);

// The first entry after the one stamped `*stamp`, or NULL; it updates both. `*hint` speeds it up, and may be anything.
const ScriptValue *map_next(Map *map, uint64_t *stamp, uint64_t *hint);
