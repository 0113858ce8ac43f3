#include "common/script/vm/map.h"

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
    g_clear_pointer(&map->tags, g_free);
    map->object.count = map->used = map->capacity = 0;
}

static uint64_t digest_of(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    return map->has_word_keys ? key->handle : key_digest(program, map->object.type->key, key);
}

static void set_tag(const Map *map, size_t place, uint64_t tag) {
    uint64_t *tags = &map->tags[place / GROUP_PLACES];
    const size_t shift = place % GROUP_PLACES * 8;
    *tags = (*tags & ~(UINT64_C(0xFF) << shift)) | tag << shift;
}

static void add_to_index(const ScriptProgram *program, const Map *map, const ScriptValue *entry) {
    const uint64_t hash = map_hash(map, digest_of(program, map, &entry[1]));
    uint32_t group = hash_group(map, hash);
    uint64_t free_places = 0;
    while (!(free_places = ~map->tags[group] & TAG_PRESENT * EVERY_BYTE))
        group = (group + 1) & map->group_mask;
    const size_t place = (size_t)group * GROUP_PLACES + (size_t)__builtin_ctzll(free_places) / 8;
    set_tag(map, place, hash_tag(hash));
    map->offsets[place] = (uint32_t)(entry - map->entries);
}

static void squeeze_entries(Map *map) {
    ScriptValue *to = map->entries;
    for (uint32_t i = 0; i < map->used; i++) {
        const ScriptValue *entry = map_entry(map, i);
        for (size_t slot = entry_is_removed(entry) ? map->stride : 0; slot < map->stride; slot++)
            *to++ = entry[slot];
    }
    map->used = map->object.count;
}

// Leaves room for half as many entries again as there are.
static void rebuild(const ScriptProgram *program, Map *map) {
    if (map->used > map->object.count)
        squeeze_entries(map);
    map->capacity = UINT32_C(1) << g_bit_storage(MAX(FIRST_CAPACITY - 1, map->used + map->used / 2));
    map->entries = g_renew(ScriptValue, map->entries, (size_t)map->capacity * map->stride);
    const size_t groups = 2 * (size_t)map->capacity / GROUP_PLACES;
    g_free(map->tags);
    map->tags = g_malloc0(groups * (sizeof *map->tags + GROUP_PLACES * sizeof *map->offsets));
    map->offsets = (uint32_t *)&map->tags[groups];
    map->group_mask = (uint32_t)groups - 1;
    for (uint32_t i = 0; i < map->used; i++)
        add_to_index(program, map, map_entry(map, i));
}

void map_trim(const ScriptProgram *program, Map *map) {
    if (map->capacity > 4 * map->object.count + FIRST_CAPACITY)
        rebuild(program, map);
}

int64_t map_find(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    return map_search(map, map->has_word_keys ? NULL : map->object.type->key, key, digest_of(program, map, key));
}

ScriptValue *map_append(const ScriptProgram *program, Map *map, const ScriptValue *key) {
    if (map->used == map->capacity)
        rebuild(program, map);
    ScriptValue *entry = map_entry(map, map->used++);
    entry->handle = ++map->last_stamp << 1;
    copy_value(&entry[1], key, map->value_offset - 1);
    add_to_index(program, map, entry);
    map->object.count++;
    return entry;
}

// In place of its key, a removed entry holds the offset of a later one, with only removed ones between.
void map_remove(Map *map, int64_t place) {
    ScriptValue *entry = map_entry_at(map, place);
    entry[0].handle |= 1;
    entry[1].handle = map->offsets[place] + map->stride;
    set_tag(map, place, TAG_VACATED);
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
static uint32_t skip_removed(const Map *map, uint32_t index) {
    if (index == map->used || !entry_is_removed(map_entry(map, index)))
        return index;
    const uint64_t end = (uint64_t)map->used * map->stride;
    uint64_t offset = (uint64_t)index * map->stride;
    uint64_t found = offset;
    while (found < end && entry_is_removed(&map->entries[found]))
        found = map->entries[found + 1].handle;
    while (offset != found) {
        ScriptValue *link = &map->entries[offset + 1];
        offset = link->handle;
        link->handle = found;
    }
    return (uint32_t)(found / map->stride);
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
