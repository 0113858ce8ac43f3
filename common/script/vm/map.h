// Maps keep their entries in the order of insertion, and find them through a hashed index.
//
// An entry is a head slot, the key and the value. The head holds a stamp, which grows with every insertion; a loop
// remembers the last stamp that it saw, so it is not upset when removed entries are squeezed out, or by saving.
//
// The index comes in groups of eight places, each with a tag byte drawn from the hash. One word holds a group's tags,
// which are tested together, so a search nearly always looks at one entry or none, and its branches are predictable.
#pragma once

#include "common/script/vm/values.h"

enum { MAX_MAP_ENTRIES = 1 << 24 }; // more than any heap holds
#define MAX_MAP_STAMP (INT64_C(1) << 60)

// A place is unused, vacated, or has a tag with the top bit set. Unused places come last in their group.
enum { GROUP_PLACES = 8, TAG_UNUSED = 0x00, TAG_VACATED = 0x01, TAG_PRESENT = 0x80 };
#define EVERY_BYTE UINT64_C(0x0101010101010101)

typedef struct {
    ScriptObject object;
    ScriptValue *entries;
    uint64_t *tags;    // by group
    uint32_t *offsets; // by place: the first slot of its entry
    uint64_t seed;
    uint64_t last_stamp;
    uint32_t group_mask;
    uint32_t used;     // entries, removed ones included
    uint32_t capacity; // half the number of places
    uint8_t stride;    // slots in an entry
    uint8_t value_offset;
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
    return entry->handle >> 1;
}

static inline bool entry_is_removed(const ScriptValue *entry) {
    return entry->handle & 1;
}

static inline uint64_t map_hash(const Map *map, uint64_t digest) {
    __extension__ const unsigned __int128 product = (unsigned __int128)(digest ^ map->seed) * RANDOM_STEP;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint32_t hash_group(const Map *map, uint64_t hash) {
    return (uint32_t)(hash >> 24) & map->group_mask;
}

static inline uint64_t hash_tag(uint64_t hash) {
    return (hash & 0xFF) | TAG_PRESENT;
}

// The place of the key, or -1. `key_type` is NULL for word keys, which makes this much smaller where it is inlined.
static inline __attribute__((always_inline)) int64_t map_search(const Map *map, const ScriptType *key_type,
                                                                const ScriptValue *key, uint64_t digest) {
    if (G_UNLIKELY(map->object.count == 0))
        return -1;
    const uint64_t hash = map_hash(map, digest);
    for (uint32_t group = hash_group(map, hash);; group = (group + 1) & map->group_mask) {
        const uint64_t tags = map->tags[group];
        const uint64_t differences = tags ^ hash_tag(hash) * EVERY_BYTE;
        // The top bit of each byte that is 0, and rarely of a present neighbour's too.
        for (uint64_t hits = (differences - EVERY_BYTE) & ~differences & TAG_PRESENT * EVERY_BYTE; hits;
             hits &= hits - 1) {
            const size_t place = (size_t)group * GROUP_PLACES + (size_t)__builtin_ctzll(hits) / 8;
            const ScriptValue *other = &map->entries[map->offsets[place] + 1];
            if (G_LIKELY(key_type ? keys_equal(key_type, other, key) : other->handle == key->handle))
                return (int64_t)place;
        }
        if (G_LIKELY(tags >> 56 == TAG_UNUSED))
            return -1;
    }
}

static inline ScriptValue *map_entry_at(const Map *map, int64_t place) {
    return place < 0 ? NULL : &map->entries[map->offsets[place]];
}

int64_t map_find(const ScriptProgram *program, const Map *map, const ScriptValue *key);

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
void map_remove(Map *map, int64_t place);

// The first entry after the one stamped `*stamp`, or NULL; it updates both. `*hint` speeds it up, and may be anything.
const ScriptValue *map_next(Map *map, uint64_t *stamp, uint64_t *hint);
