#include "common/script/vm/map.h"

enum { FIRST_ORDER_CAPACITY = 4, LEAST_SHARDED_ENTRIES = 1 << 14 };

// The share of a table's places that may be used, in 256ths.
enum { WHOLE_LOAD = 256, LONE_TABLE_LOAD = 200, FIRST_SHARD_LOAD = 224 };

Map *map_make(ScriptVm *vm, const ScriptType *type) {
    Map *map = (Map *)heap_new(vm, type, sizeof(Map));
    *map = (Map){
        .object = map->object,
        .seed = vm->program->hash_seed,
        .stride = (uint8_t)(type->key->slots + type->element->slots),
        .key_slots = type->key->slots,
        .has_word_keys = type_compares_as_word(type->key),
    };
    pool_note_owner(map);
    return map;
}

static size_t table_count(const Map *map) {
    return map->shards ? MAP_SHARDS : 1;
}

static MapTable *tables_of(Map *map) {
    return map->shards ? map->shards : &map->table;
}

static void free_tables(Map *map) {
    for (size_t i = 0; i < table_count(map); i++)
        g_free(tables_of(map)[i].entries);
    g_clear_pointer(&map->shards, g_free);
    map->table = (MapTable){0};
}

void map_clear(Map *map) {
    map->last_read_entry = NULL;
    map->keys_are_places = false;
    free_tables(map);
    g_clear_pointer(&map->order, g_free);
    map->object.count = map->order_count = map->order_capacity = 0;
}

static uint64_t digest_of(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    return map->has_word_keys ? key->handle : key_digest(program, map->object.type->key, key);
}

ScriptValue *map_find(const ScriptProgram *program, const Map *map, const ScriptValue *key) {
    return map_search(map, map->has_word_keys ? NULL : map->object.type->key, key, digest_of(program, map, key));
}

static const MapTable *table_of_insertion(const Map *map, Insertion insertion) {
    return map->shards ? &map->shards[insertion.place % MAP_SHARDS] : &map->table;
}

static ScriptValue *entry_of_insertion(const Map *map, Insertion insertion) {
    return map_entry(map, table_of_insertion(map, insertion), insertion.place / MAP_SHARDS);
}

static uint32_t *position_of_insertion(const Map *map, Insertion insertion) {
    return &table_of_insertion(map, insertion)->positions[insertion.place / MAP_SHARDS];
}

static void set_tag(const MapTable *table, size_t place, uint64_t tag) {
    table->tags[place / GROUP_PLACES] ^= (place_tag(table, place) ^ tag) << place % GROUP_PLACES * 8;
}

// ---- Tables

// The shards' loads run down to half the first's, so that they take their turns to grow evenly as the map doubles.
static size_t load_of(const Map *map, const MapTable *table) {
    return map->shards ? FIRST_SHARD_LOAD * MAP_SHARDS / (MAP_SHARDS + table->number) : LONE_TABLE_LOAD;
}

// Gives it room for that group, or more. Its entries keep their places, which suits only keys that are places.
static void enlarge_table(const Map *map, MapTable *table, size_t last_group) {
    const size_t old_places = table->entries ? (table->group_mask + (size_t)1) * GROUP_PLACES : 0;
    const size_t places = (size_t)GROUP_PLACES << (last_group == 0 ? 0 : g_bit_storage(last_group));
    table->entries = g_realloc(table->entries, places * (map->stride * sizeof(ScriptValue) + sizeof(uint32_t) + 1));
    table->positions = (uint32_t *)map_entry(map, table, places);
    table->tags = (uint64_t *)&table->positions[places];
    const uint32_t *old_positions = (uint32_t *)map_entry(map, table, old_places);
    memcpy(table->positions, old_positions, old_places * sizeof(uint32_t));
    memset(mempcpy(table->tags, &old_positions[old_places], old_places), TAG_UNUSED, places - old_places);
    table->group_mask = (uint32_t)(places / GROUP_PLACES - 1);
    table->unused_to_spare = (uint32_t)(places * load_of(map, table) / WHOLE_LOAD);
}

// With room for an eighth more at least, so that the next rebuild is paid for by the insertions before it.
static MapTable new_hashed_table(const Map *map, uint32_t number, size_t count) {
    MapTable table = {.number = number};
    enlarge_table(map, &table, (count + count / 8 + 1) * WHOLE_LOAD / load_of(map, &table) / GROUP_PLACES);
    return table;
}

static size_t take_hashed_place(MapTable *table, uint64_t hash) {
    uint32_t group = hash_group(table, hash);
    uint64_t free_places = 0;
    while (!(free_places = ~table->tags[group] & TAG_PRESENT * EVERY_BYTE))
        group = (group + 1) & table->group_mask;
    const size_t place = first_place(group, free_places);
    table->unused_to_spare -= place_tag(table, place) == TAG_UNUSED;
    set_tag(table, place, hash_tag(hash));
    return place;
}

static void move_entries(const ScriptProgram *program, Map *map, const MapTable *old);

static void rebuild_shard(const ScriptProgram *program, Map *map, MapTable *shard) {
    const MapTable old = *shard;
    *shard = new_hashed_table(map, old.number, old.count);
    move_entries(program, map, &old);
    g_free(old.entries);
}

// Finds a place for the insertion at `position`. Only a shard may lack the room.
static ScriptValue *take_place(const ScriptProgram *program, Map *map, const ScriptValue *key, uint32_t position) {
    MapTable *table = &map->table;
    size_t place = key->handle;
    if (map->keys_are_places) {
        set_tag(table, place, TAG_PRESENT);
    } else {
        const uint64_t hash = map_hash(map, digest_of(program, map, key));
        if (map->shards)
            table = &map->shards[hash_shard(hash)];
        if (table->unused_to_spare == 0)
            rebuild_shard(program, map, table);
        place = take_hashed_place(table, hash);
    }
    table->count++;
    table->positions[place] = position;
    map->order[position].place = (uint32_t)place * MAP_SHARDS + table->number;
    return map_entry(map, table, place);
}

static void move_entries(const ScriptProgram *program, Map *map, const MapTable *old) {
    map->last_read_entry = NULL;
    for (size_t group = 0; old->entries && group <= old->group_mask; group++) {
        for (uint64_t used = old->tags[group] & TAG_PRESENT * EVERY_BYTE; used != 0; used &= used - 1) {
            const size_t place = first_place(group, used);
            const ScriptValue *from = map_entry(map, old, place);
            ScriptValue *to = take_place(program, map, from, old->positions[place]);
            for (size_t slot = 0; slot < map->stride; slot++)
                to[slot] = from[slot];
        }
    }
}

// Keys are places while all are below this.
static uint64_t dense_limit(const Map *map) {
    return 2 * (uint64_t)map->object.count + 2 * GROUP_PLACES;
}

// Chooses the kind of table afresh.
static void rebuild(const ScriptProgram *program, Map *map, uint64_t next_key) {
    uint64_t highest = map->has_word_keys ? next_key : UINT64_MAX;
    for (uint32_t i = 0; i < map->order_count && highest < dense_limit(map); i++)
        if (!map->order[i].skip_to)
            highest = MAX(highest, entry_of_insertion(map, map->order[i])->handle);

    Map old = *map;
    map->table = (MapTable){0};
    map->shards = NULL;
    map->keys_are_places = highest < dense_limit(map);
    if (map->keys_are_places) {
        enlarge_table(map, &map->table, highest / GROUP_PLACES);
    } else if (map->object.count < LEAST_SHARDED_ENTRIES) {
        map->table = new_hashed_table(map, 0, map->object.count);
    } else {
        map->shards = g_new(MapTable, MAP_SHARDS);
        for (uint32_t i = 0; i < MAP_SHARDS; i++)
            map->shards[i] = new_hashed_table(map, i, map->object.count / MAP_SHARDS);
    }
    for (size_t i = 0; i < table_count(&old); i++)
        move_entries(program, map, &tables_of(&old)[i]);
    free_tables(&old);
}

static void make_room(const ScriptProgram *program, Map *map, uint64_t key) {
    if (map->keys_are_places ? table_has_place(&map->table, key) : map->shards || map->table.unused_to_spare > 0)
        return;
    map->last_read_entry = NULL;
    if (map->keys_are_places && key < dense_limit(map))
        enlarge_table(map, &map->table, key / GROUP_PLACES);
    else
        rebuild(program, map, key);
}

// ---- The order

// The room to spare is left to chance, so that maps which change at the same pace are not all squeezed in one tick.
static void squeeze_order(Map *map) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->order_count && map->order_count > map->object.count; i++) {
        const Insertion ahead = map->order[MIN(i + PREFETCH_DISTANCE, map->order_count - 1)];
        if (!ahead.skip_to)
            __builtin_prefetch(position_of_insertion(map, ahead));
        if (map->order[i].skip_to)
            continue;
        *position_of_insertion(map, map->order[i]) = kept;
        map->order[kept++] = map->order[i];
    }
    const uint32_t count = map->order_count = map->object.count;
    const uint32_t spare = count / 2 + (uint32_t)map_hash(map, (uintptr_t)map) % (count + 1);
    map->order_capacity = count + MAX(spare, FIRST_ORDER_CAPACITY);
    map->order = g_renew(Insertion, map->order, map->order_capacity);
}

void map_trim(const ScriptProgram *program, Map *map) {
    map->last_read_entry = NULL;
    size_t groups = 0;
    for (size_t i = 0; i < table_count(map); i++)
        groups += tables_of(map)[i].group_mask + 1;
    if (groups > map->object.count + 2)
        rebuild(program, map, 0);
    if (map->order_capacity > 4 * map->object.count + FIRST_ORDER_CAPACITY)
        squeeze_order(map);
}

ScriptValue *map_append(const ScriptProgram *program, Map *map, const ScriptValue *key) {
    if (map->order_count == map->order_capacity)
        squeeze_order(map);
    make_room(program, map, key->handle);
    map->order[map->order_count] = (Insertion){.stamp = ++map->last_stamp};
    ScriptValue *entry = take_place(program, map, key, map->order_count++);
    copy_value(entry, key, map->key_slots);
    map->object.count++;
    return entry;
}

// No search has ever gone past a group that has an unused place, so there the place need not be marked as vacated.
void map_remove(const ScriptProgram *program, Map *map, const ScriptValue *entry) {
    MapTable *table =
        map->shards ? &map->shards[hash_shard(map_hash(map, digest_of(program, map, entry)))] : &map->table;
    const size_t place = (uint32_t)(entry - table->entries) / map->stride;
    const bool ends_searches = zero_bytes(table->tags[place / GROUP_PLACES]) != 0;
    set_tag(table, place, ends_searches ? TAG_UNUSED : TAG_VACATED);
    table->unused_to_spare += ends_searches;
    table->count--;
    map->order[table->positions[place]].skip_to = table->positions[place] + 1;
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
    return entry_of_insertion(map, map->order[position]);
}
