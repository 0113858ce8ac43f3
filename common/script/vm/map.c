#include "common/script/vm/map.h"

enum { USABLE_PLACES_PER_GROUP = 6, FIRST_ORDER_CAPACITY = 4 };

Map *map_make(ScriptVm *vm, const ScriptType *type) {
    Map *map = (Map *)heap_new(vm, type, sizeof(Map));
    *map = (Map){
        .object = map->object,
        .seed = vm->program->hash_seed,
        .stride = (uint8_t)(type->key->slots + type->element->slots),
        .key_slots = type->key->slots,
        .has_word_keys = type_compares_as_word(type->key),
    };
    return map;
}

void map_clear(Map *map) {
    map->last_read_entry = NULL;
    map->keys_are_places = false;
    g_clear_pointer(&map->tags, g_free);
    g_clear_pointer(&map->order, g_free);
    map->object.count = map->unused_to_spare = map->group_mask = map->order_count = map->order_capacity = 0;
}

static uint64_t digest_of(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    return map->has_word_keys ? key->handle : key_digest(program, map->object.type->key, key);
}

ScriptValue *map_find(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    return map_search(map, map->has_word_keys ? NULL : map->object.type->key, key, digest_of(program, map, key));
}

static void set_tag(const Map *map, size_t place, uint64_t tag) {
    map->tags[place / GROUP_PLACES] ^= (place_tag(map, place) ^ tag) << place % GROUP_PLACES * 8;
}

static size_t take_hashed_place(const ScriptProgram *program, Map *map, const ScriptValue *key) {
    const uint64_t hash = map_hash(map, digest_of(program, map, key));
    uint32_t group = hash_group(map, hash);
    uint64_t free_places = 0;
    while (!(free_places = ~map->tags[group] & TAG_PRESENT * EVERY_BYTE))
        group = (group + 1) & map->group_mask;
    const size_t place = first_place(group, free_places);
    map->unused_to_spare -= place_tag(map, place) == TAG_UNUSED;
    set_tag(map, place, hash_tag(hash));
    return place;
}

// Finds a place for the insertion at `position`.
static ScriptValue *take_place(const ScriptProgram *program, Map *map, const ScriptValue *key, uint32_t position) {
    const size_t place = map->keys_are_places ? key->handle : take_hashed_place(program, map, key);
    if (map->keys_are_places)
        set_tag(map, place, TAG_PRESENT);
    map->positions[place] = position;
    map->order[position].place = (uint32_t)place;
    return map_entry(map, place);
}

// Decides whether keys are places, and gives the number of groups. A hashed table has room for an eighth more at
// least, so that the next rebuild is paid for by the insertions before it.
static size_t plan_table(Map *map, uint64_t next_key) {
    const size_t count = map->object.count;
    const uint64_t dense_limit = 2 * count + 2 * GROUP_PLACES;
    uint64_t highest = map->has_word_keys ? next_key : UINT64_MAX;
    for (uint32_t i = 0; i < map->order_count && highest < dense_limit; i++)
        if (!map->order[i].skip_to)
            highest = MAX(highest, map_entry(map, map->order[i].place)->handle);
    map->keys_are_places = highest < dense_limit;
    const size_t last_group =
        map->keys_are_places ? highest / GROUP_PLACES : (count + count / 8) / USABLE_PLACES_PER_GROUP;
    return last_group == 0 ? 1 : (size_t)1 << g_bit_storage(last_group);
}

static void rebuild_table(const ScriptProgram *program, Map *map, uint64_t next_key) {
    const Map old = *map;
    map->last_read_entry = NULL;
    const size_t groups = plan_table(map, next_key);
    const size_t places = groups * GROUP_PLACES;
    map->tags =
        g_malloc(groups * sizeof *map->tags + places * (map->stride * sizeof *map->entries + sizeof *map->positions));
    memset(map->tags, TAG_UNUSED, groups * sizeof *map->tags);
    map->entries = (ScriptValue *)&map->tags[groups];
    map->positions = (uint32_t *)map_entry(map, places);
    map->group_mask = (uint32_t)groups - 1;
    map->unused_to_spare = (uint32_t)groups * USABLE_PLACES_PER_GROUP;
    // By place, since both tables are then passed nearly in order, and not at random.
    for (size_t place = 0; old.tags && map_has_place(&old, place); place++) {
        if (!(place_tag(&old, place) & TAG_PRESENT))
            continue;
        const ScriptValue *from = map_entry(&old, place);
        ScriptValue *to = take_place(program, map, from, old.positions[place]);
        for (size_t slot = 0; slot < map->stride; slot++)
            to[slot] = from[slot];
    }
    g_free(old.tags);
}

static void squeeze_order(Map *map) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->order_count && map->order_count > map->object.count; i++) {
        if (map->order[i].skip_to)
            continue;
        map->positions[map->order[i].place] = kept;
        map->order[kept++] = map->order[i];
    }
    map->order_count = map->object.count;
    map->order_capacity = MAX(FIRST_ORDER_CAPACITY, 2 * map->order_count);
    map->order = g_renew(Insertion, map->order, map->order_capacity);
}

void map_trim(const ScriptProgram *program, Map *map) {
    map->last_read_entry = NULL;
    if (map->group_mask > map->object.count + 1)
        rebuild_table(program, map, 0);
    if (map->order_capacity > 4 * map->object.count + FIRST_ORDER_CAPACITY)
        squeeze_order(map);
}

ScriptValue *map_append(const ScriptProgram *program, Map *map, const ScriptValue *key) {
    if (map->order_count == map->order_capacity)
        squeeze_order(map);
    if (map->keys_are_places ? !map_has_place(map, key->handle) : map->unused_to_spare == 0)
        rebuild_table(program, map, key->handle);
    map->order[map->order_count] = (Insertion){.stamp = ++map->last_stamp};
    ScriptValue *entry = take_place(program, map, key, map->order_count++);
    copy_value(entry, key, map->key_slots);
    map->object.count++;
    return entry;
}

// No search has ever gone past a group that has an unused place, so there the place need not be marked as vacated.
void map_remove(Map *map, const ScriptValue *entry) {
    const size_t place = (uint32_t)(entry - map->entries) / map->stride;
    const bool ends_searches = zero_bytes(map->tags[place / GROUP_PLACES]) != 0;
    set_tag(map, place, ends_searches ? TAG_UNUSED : TAG_VACATED);
    map->unused_to_spare += ends_searches;
    map->order[map->positions[place]].skip_to = map->positions[place] + 1;
    map->last_read_entry = NULL;
    map->object.count--;
}

static uint32_t first_position_after(const Map *map, uint64_t stamp) {
    uint32_t low = 0;
    uint32_t high = stamp == 0 ? 0 : map->order_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (map->order[middle].stamp <= stamp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// It shortens the links that it follows, so that a long gap is paid for once, not by every loop.
static uint32_t skip_removed(const Map *map, uint32_t position) {
    uint32_t found = position;
    while (found < map->order_count && map->order[found].skip_to)
        found = map->order[found].skip_to;
    while (position != found) {
        Insertion *removed = &map->order[position];
        position = removed->skip_to;
        removed->skip_to = found;
    }
    return found;
}

ScriptValue *map_next(const Map *map, uint64_t *stamp, uint64_t *hint) {
    const bool hint_holds = *stamp != 0 && *hint < map->order_count && map->order[*hint].stamp == *stamp;
    const uint32_t position = skip_removed(map, hint_holds ? (uint32_t)*hint + 1 : first_position_after(map, *stamp));
    if (position == map->order_count)
        return NULL;
    *stamp = map->order[position].stamp;
    *hint = position;
    return map_entry(map, map->order[position].place);
}
