// A map is a hash table of keys and values, and beside it a list that remembers the order of their insertion.
//
// The table's places come in groups of eight, each with a tag byte drawn from the hash. One word holds a group's tags,
// which are tested together, so a search nearly always looks at one entry or none, and its branches are predictable.
//
// While the keys are small ints with few gaps, such as ids or cells, there is no hashing: a key is its own place.
//
// A huge map is split by hash among many tables, which grow one at a time, so that no insertion takes long.
//
// Every insertion gets a higher stamp. A loop remembers the last stamp that it saw, so it is not upset when entries
// move, when removed ones are squeezed out of the order, or by saving.
#pragma once

#include "common/base/memory.h"
#include "common/script/vm/values.h"

enum { MAX_MAP_ENTRIES = 1 << 24 };      // more than any heap holds
enum { MAP_ENTRIES_PER_FUEL = 1 << 15 }; // a search in a huge map waits for memory
#define MAX_MAP_STAMP (INT64_C(1) << 60)

// A search goes on to the next group unless it meets an unused place. A tag in use has the top bit set.
enum { GROUP_PLACES = 8, TAG_UNUSED = 0x00, TAG_VACATED = 0x7F, TAG_PRESENT = 0x80 };
enum { MAP_SHARDS = 64 };
#define EVERY_BYTE UINT64_C(0x0101010101010101)

typedef struct {
    uint64_t stamp;
    uint32_t place;   // times MAP_SHARDS, plus its table's number
    uint32_t skip_to; // 0 while it is present; then a later position, with only removed ones between
} Insertion;

typedef struct {
    ScriptValue *entries; // by place: the key's slots, then the value's. The next two share its allocation.
    uint32_t *positions;  // by place: its insertion
    uint64_t *tags;       // by group
    uint32_t group_mask;
    uint32_t unused_to_spare; // places that may be taken before the table is rebuilt
    uint32_t count;
    uint32_t number; // among the shards
} MapTable;

typedef struct {
    ScriptObject object;
    MapTable table;
    MapTable *shards; // in place of `table`, or NULL
    // A read is often followed by a write to the same key. These are forgotten when entries move, and at each
    // collection, which may free the key.
    uint64_t last_read_key;
    ScriptValue *last_read_entry;
    uint64_t seed;
    uint8_t stride; // slots in an entry
    uint8_t key_slots;
    bool has_word_keys;
    bool keys_are_places;
    uint32_t order_count;
    uint32_t order_capacity;
    Insertion *order;
    uint64_t last_stamp;
} Map;

Map *map_make(ScriptVm *vm, const ScriptType *type);
void map_clear(Map *map);
// For each collection. It gives back the room that removals left.
void map_trim(const ScriptProgram *program, Map *map);

static inline ScriptValue *map_entry(const Map *map, const MapTable *table, size_t place) {
    return &table->entries[place * map->stride];
}

static inline bool table_has_place(const MapTable *table, uint64_t place) {
    return place / GROUP_PLACES <= table->group_mask;
}

static inline uint64_t place_tag(const MapTable *table, size_t place) {
    return table->tags[place / GROUP_PLACES] >> place % GROUP_PLACES * 8 & 0xFF;
}

static inline uint64_t map_hash(const Map *map, uint64_t digest) {
    __extension__ const unsigned __int128 product = (unsigned __int128)(digest ^ map->seed) * RANDOM_STEP;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint32_t hash_shard(uint64_t hash) {
    return (hash >> 8) % MAP_SHARDS;
}

static inline uint32_t hash_group(const MapTable *table, uint64_t hash) {
    return (uint32_t)(hash >> 32) & table->group_mask;
}

static inline uint64_t hash_tag(uint64_t hash) {
    return (hash & 0xFF) | TAG_PRESENT;
}

// The top bit of each byte that is 0; and perhaps of a 1 just above such a byte.
static inline uint64_t zero_bytes(uint64_t bytes) {
    return (bytes - EVERY_BYTE) & ~bytes & TAG_PRESENT * EVERY_BYTE;
}

static inline size_t first_place(size_t group, uint64_t top_bits) {
    return group * GROUP_PLACES + (unsigned)__builtin_ctzll(top_bits) / 8;
}

// The key's entry, or NULL. `key_type` is NULL for word keys, which makes this much smaller where it is inlined.
static inline __attribute__((always_inline)) ScriptValue *map_search(const Map *map, const ScriptType *key_type,
                                                                     const ScriptValue *key, uint64_t digest) {
    if (G_UNLIKELY(map->object.count == 0))
        return NULL;
    const MapTable *table = &map->table;
    if (!key_type && map->keys_are_places)
        return table_has_place(table, digest) && place_tag(table, digest) == TAG_PRESENT ? map_entry(map, table, digest)
                                                                                         : NULL;
    const uint64_t hash = map_hash(map, digest);
    if (G_UNLIKELY(map->shards)) {
        table = &map->shards[hash_shard(hash)];
        // So large a map is not in the processor's cache. These would otherwise be waited for one after another.
        const size_t first = (size_t)hash_group(table, hash) * GROUP_PLACES;
        memory_prefetch(map_entry(map, table, first), 2 * GROUP_PLACES * sizeof(ScriptValue));
        __builtin_prefetch(&table->positions[first]);
    }
    for (uint32_t group = hash_group(table, hash);; group = (group + 1) & table->group_mask) {
        const uint64_t tags = table->tags[group];
        for (uint64_t hits = zero_bytes(tags ^ hash_tag(hash) * EVERY_BYTE); hits; hits &= hits - 1) {
            ScriptValue *entry = map_entry(map, table, first_place(group, hits));
            if (G_LIKELY(key_type ? keys_equal(key_type, entry, key) : entry->handle == key->handle))
                return entry;
        }
        if (G_LIKELY(zero_bytes(tags)))
            return NULL;
    }
}

ScriptValue *map_find(const ScriptProgram *program, const Map *map, const ScriptValue *key);

// What using this key costs, beyond the one operation.
static inline int64_t map_key_fuel(const Map *map, const ScriptValue *key) {
    const bool is_string = !map->has_word_keys && map->object.type->key->kind == SCRIPT_TYPE_STRING;
    const uint32_t text_fuel = is_string ? ((const String *)key->object)->size / TEXT_BYTES_PER_FUEL : 0;
    return text_fuel + map->object.count / MAP_ENTRIES_PER_FUEL;
}

// Writes the entry's value, or nil for no entry, as an optional of `slots` slots.
static inline void map_read(const Map *map, const ScriptValue *entry, ScriptValue *optional, size_t slots) {
    if (!entry) {
        clear_value(optional, slots);
        return;
    }
    optional[slots - 1].integer = 1; // the value covers this if it needs no such mark
    copy_value(optional, &entry[map->key_slots], map->stride - map->key_slots);
}

// Adds an entry for a key that has none. Its value is yet to be set.
ScriptValue *map_append(const ScriptProgram *program, Map *map, const ScriptValue *key);
void map_remove(const ScriptProgram *program, Map *map, const ScriptValue *entry);

// The first entry after the one stamped `*stamp`, or NULL; it updates both. A walk begins at stamp 0.
// `*hint` speeds it up, and may be anything.
ScriptValue *map_next(const Map *map, uint64_t *stamp, uint64_t *hint);
