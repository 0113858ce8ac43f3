#include "common/script/vm/map.h"

#include <string.h>

enum { FIRST_CAPACITY = 4 };

Map *map_make(ScriptVm *vm, const ScriptType *type) {
    Map *map = (Map *)heap_new(vm, type, sizeof(Map));
    *map = (Map){
        .object = map->object,
        .seed = vm->program->hash_seed,
        .stride = (uint8_t)(1 + type->key->slots + type->element->slots),
        .value_offset = (uint8_t)(1 + type->key->slots),
        .has_word_keys = type_compares_as_word(type->key),
    };
    return map;
}

void map_clear(Map *map) {
    g_clear_pointer(&map->entries, g_free);
    g_clear_pointer(&map->chains, g_free);
    map->object.count = map->used = map->capacity = 0;
}

static uint32_t *chain_of(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    return map_chain(map, map->has_word_keys ? key->handle : key_digest(program, map->object.type->key, key));
}

static void set_link(ScriptValue *entry, uint32_t link) {
    entry->handle = (entry->handle & ~(uint64_t)LINK_MASK) | link;
}

static void join_chain(const ScriptProgram *program, const Map *map, uint32_t index) {
    ScriptValue *entry = map_entry(map, index);
    uint32_t *chain = chain_of(program, map, &entry[1]);
    set_link(entry, *chain);
    *chain = index + 1;
}

// Squeezes out removed entries, and leaves room for half as many again as there are.
static void rebuild(const ScriptProgram *program, Map *map) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->used; i++)
        if (!entry_is_removed(map_entry(map, i)) && kept++ != i)
            memcpy(map_entry(map, kept - 1), map_entry(map, i), map->stride * sizeof(ScriptValue));
    const guint bits = g_bit_storage(MAX(FIRST_CAPACITY - 1, kept + kept / 2));
    map->used = kept;
    map->capacity = UINT32_C(1) << bits;
    map->chain_shift = (uint8_t)(63 - bits);
    map->entries = g_renew(ScriptValue, map->entries, (size_t)map->capacity * map->stride);
    g_free(map->chains);
    map->chains = g_new0(uint32_t, 2 * (size_t)map->capacity);
    for (uint32_t i = 0; i < kept; i++)
        join_chain(program, map, i);
}

void map_trim(const ScriptProgram *program, Map *map) {
    if (map->capacity > 4 * map->object.count + FIRST_CAPACITY)
        rebuild(program, map);
}

ScriptValue *map_find(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    if (map->has_word_keys || map->object.count == 0)
        return map_find_word(map, key->handle);
    for (uint32_t link = *chain_of(program, map, key); link != 0;) {
        ScriptValue *entry = map_entry(map, link - 1);
        if (keys_equal(map->object.type->key, &entry[1], key))
            return entry;
        link = entry->handle & LINK_MASK;
    }
    return NULL;
}

ScriptValue *map_append(const ScriptProgram *program, Map *map, const ScriptValue *key) {
    if (map->used == map->capacity)
        rebuild(program, map);
    ScriptValue *entry = map_entry(map, map->used);
    entry->handle = ++map->last_stamp << STAMP_SHIFT;
    copy_value(&entry[1], key, map->value_offset - 1);
    join_chain(program, map, map->used++);
    map->object.count++;
    return entry;
}

void map_remove(const ScriptProgram *program, Map *map, ScriptValue *entry) {
    uint32_t *chain = chain_of(program, map, &entry[1]);
    ScriptValue *before = NULL;
    uint32_t link = *chain;
    for (; map_entry(map, link - 1) != entry; link = before->handle & LINK_MASK)
        before = map_entry(map, link - 1);
    if (before)
        set_link(before, entry->handle & LINK_MASK);
    else
        *chain = entry->handle & LINK_MASK;
    set_link(entry, link);
    entry->handle |= REMOVED_BIT;
    map->object.count--;
}

static uint32_t first_index_after(const Map *map, uint64_t stamp) {
    uint32_t low = 0;
    uint32_t high = stamp == 0 ? 0 : map->used;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (entry_stamp(map_entry(map, middle)) <= stamp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// It shortens the links that it follows, so that a long gap is paid for once, not by every loop.
static uint32_t skip_removed(Map *map, uint32_t index) {
    uint32_t found = index;
    while (found < map->used && entry_is_removed(map_entry(map, found)))
        found = map_entry(map, found)->handle & LINK_MASK;
    while (index != found) {
        ScriptValue *entry = map_entry(map, index);
        index = entry->handle & LINK_MASK;
        set_link(entry, found);
    }
    return found;
}

const ScriptValue *map_next(Map *map, uint64_t *stamp, uint64_t *hint) {
    const bool hint_holds = *stamp != 0 && *hint < map->used && entry_stamp(map_entry(map, *hint)) == *stamp;
    const uint32_t index = skip_removed(map, hint_holds ? (uint32_t)*hint + 1 : first_index_after(map, *stamp));
    if (index == map->used)
        return NULL;
    const ScriptValue *entry = map_entry(map, index);
    *stamp = entry_stamp(entry);
    *hint = index;
    return entry;
}
