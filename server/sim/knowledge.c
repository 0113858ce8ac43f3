#include "server/sim/knowledge.h"

#include "common/base/compare.h"
#include "server/sim/core/ground.h"
#include "server/sim/core/objects.h"
#include "server/sim/sensing/chart.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/sensing/survey.h"
#include "server/sim/supply/roads.h"

#include <stdlib.h>

bool world_contact(const World *world, size_t side, ObjectId id, Contact *contact) {
    const Sighting *sighting = side_sighting(&world->sides[side], id);
    if (sighting)
        *contact = contact_of_sighting(world, sighting);
    return sighting != NULL;
}

size_t world_contact_count(const World *world, size_t side, ContactKind kind) {
    if (side == ALL_SEEING)
        return kind == CONTACT_WRECK ? world->wrecks->len : 0;
    return world->sides[side].sightings[kind]->len;
}

Contact world_contact_at(const World *world, size_t side, ContactKind kind, size_t index) {
    if (side != ALL_SEEING)
        return contact_of_sighting(world, &g_array_index(world->sides[side].sightings[kind], Sighting, index));
    const Object *wreck = g_ptr_array_index(world->wrecks, index);
    Contact contact = contact_of_object(world, wreck);
    contact.id = wreck->serial;
    contact.visible = !object_is_carried(wreck);
    return contact;
}

// A radius that holds the whole sector from any point of it.
static int32_t sane_radius(const World *world, int32_t radius) {
    return CLAMP(radius, 0, world->extent.x + world->extent.y);
}

// The side's ids for what it sees of the bodies that pass the filter.
static void list_near(const World *world, size_t side, Point centre, int32_t radius, BodyFilter filter, GArray *ids) {
    const guint first = ids->len;
    const BodyList *found = find_bodies(world, centre, sane_radius(world, radius), filter);
    for (size_t i = 0; i < found->count; i++) {
        const Body *body = motion_body(world->motion, found->ids[i]);
        if (world_distance_squared(world, body->position, centre) > square(radius))
            continue;
        const Object *object = object_of_owner(world, body->owner);
        if (body->side == side)
            g_array_append_vals(ids, &const_unit_of(object)->id, 1);
        else if (object->seen_by & side_set_of(side))
            g_array_append_vals(ids, &object->known_as[side], 1);
    }
    if (ids->len > first)
        qsort(&g_array_index(ids, ObjectId, first), ids->len - first, sizeof(ObjectId), compare_uint32s);
}

void world_units_near(const World *world, size_t side, Point centre, int32_t radius, GArray *ids) {
    list_near(world, side, centre, radius, friends_of(side, BODY_LAYERS_ALL), ids);
}

void world_contacts_near(const World *world, size_t side, ContactKind kind, Point centre, int32_t radius, GArray *ids) {
    if (kind == CONTACT_WRECK)
        list_near(world, side, centre, radius, (BodyFilter){BODY_LAYERS_ALL, 1U << BODY_SIDE_NONE}, ids);
    else if (world->sides[side].enemies_in_sight > 0)
        list_near(world, side, centre, radius, enemies_of(world, side, BODY_LAYERS_ALL), ids);
}

ObjectId world_nearest_enemy(const World *world, size_t side, Point centre, int32_t radius) {
    const Object *enemy =
        contacts_nearest_enemy(world, side, centre, sane_radius(world, radius), BODY_LAYERS_ALL, NULL, NULL);
    return enemy ? enemy->known_as[side] : 0;
}

static RoadGrade known_road(const World *world, size_t side, TileIndex tile) {
    return world->supply ? roads_known_at(world->supply, side, tile) : ROAD_NONE;
}

static KnownTile true_tile(const World *world, TileIndex tile) {
    KnownTile known = {true, true, ground_tile_first_ore_g(world, tile), 0, known_road(world, ALL_SEEING, tile)};
    const DugTile *ground = ground_touched_tile(world, tile);
    if (ground) {
        known.ore_g -= ground_tile_dug_g(world, ground);
        known.concentrate_g = ground->total_concentrate_g;
    }
    return known;
}

KnownTile world_tile(const World *world, size_t side, TileIndex tile) {
    if (!world_contains(world, cell_centre(tile_first_cell(tile))))
        return (KnownTile){0};
    if (side == ALL_SEEING)
        return true_tile(world, tile);
    const ChartSheet *sheet = sheets_find(&world->sides[side].chart, sheet_of_tile(tile));
    if (!sheet)
        return (KnownTile){0};
    const int number = tile_number(tile);
    const ChartedTile *charted = &sheet->tiles[number];
    return (KnownTile){tile_mask_has(&sheet->explored, number), tile_mask_has(&sheet->surveyed, number),
                       charted->first_ore_g - charted->dug_g, charted->concentrate_g, known_road(world, side, tile)};
}

static bool lists_tile(const void *sheet, size_t side, int number) {
    if (side == ALL_SEEING)
        return ((const DugSheet *)sheet)->tiles[number] != NULL;
    const ChartSheet *chart = sheet;
    return tile_mask_has(&chart->explored, number) || tile_mask_has(&chart->surveyed, number);
}

void world_known_tiles(const World *world, size_t side, GArray *tiles) {
    if (side == ALL_SEEING && world->supply)
        roads_list(world->supply, tiles);
    const GPtrArray *sheets = side == ALL_SEEING ? world->ground.all : world->sides[side].chart.all;
    for (guint i = 0; i < sheets->len; i++) {
        const SheetPlace *sheet = g_ptr_array_index(sheets, i);
        for (int number = 0; number < SHEET_TILE_COUNT; number++) {
            const TileIndex tile = tile_of_sheet(*sheet, number);
            if (lists_tile(sheet, side, number))
                g_array_append_val(tiles, tile);
        }
    }
}

const TileIndex *world_changed_tiles(const World *world, size_t side, size_t *count) {
    const GArray *tiles = side == ALL_SEEING ? world->changed_tiles : world->sides[side].changed_tiles;
    *count = tiles->len;
    return (const TileIndex *)tiles->data;
}

bool world_sees(const World *world, size_t side, Point point) {
    point = point_wrapped(point, world->girth);
    return world_contains(world, point) && chart_sees(&world->sides[side], point);
}

int64_t world_last_seen(const World *world, size_t side, Point point) {
    if (!world_contains(world, point))
        return -1;
    const TileIndex tile = tile_of_cell(cell_of(point));
    const ChartSheet *sheet = sheets_find(&world->sides[side].chart, sheet_of_tile(tile));
    const int number = tile_number(tile);
    if (!sheet || !tile_mask_has(&sheet->explored, number))
        return -1;
    return tile_mask_has(&sheet->in_sight, number) ? world->now : sheet->tiles[number].seen_tick;
}

bool world_known_terrain(const World *world, size_t side, Point point, TerrainKind *kind) {
    if (world_last_seen(world, side, point) < 0)
        return false;
    *kind = terrain_at(world->terrain, cell_of(point).x, cell_of(point).y);
    return true;
}

int64_t world_known_ore_g(const World *world, size_t side, Point point) {
    if (!world_contains(world, point))
        return 0;
    const TileIndex tile = tile_of_cell(cell_of(point));
    if (survey_watches(&world->sides[side], tile))
        return ground_ore_g(world, cell_of(point));
    return world_tile(world, side, tile).ore_g / TILE_CELL_COUNT;
}

size_t world_deposit_count(const World *world, size_t side) {
    return side == ALL_SEEING ? terrain_deposit_count(world->terrain) : world->sides[side].deposits->len;
}

static const TerrainDeposit *known_deposit(const World *world, size_t side, size_t index) {
    return terrain_deposit(world->terrain,
                           side == ALL_SEEING ? index : g_array_index(world->sides[side].deposits, uint32_t, index));
}

KnownDeposit world_deposit_at(const World *world, size_t side, size_t index) {
    const TerrainDeposit *deposit = known_deposit(world, side, index);
    return (KnownDeposit){deposit->centre, deposit->radius_m};
}

int64_t world_deposit_ore_g(const World *world, size_t side, size_t index) {
    return survey_deposit_ore_g(world, side == ALL_SEEING ? NULL : &world->sides[side],
                                known_deposit(world, side, index));
}

void world_rockets(const World *world, size_t side, GArray *rockets) {
    for (guint i = 0; i < world->rockets->len; i++) {
        const Rocket *rocket = &g_array_index(world->rockets, Rocket, i);
        const KnownRocket known = {side == ALL_SEEING ? rocket->serial : rocket->known_as[side], rocket->colony,
                                   rocket->position, rocket->velocity, rocket->power_j};
        if (side == ALL_SEEING || world->colonies[rocket->colony].side == side ||
            (known.id != 0 && world_sees(world, side, rocket->position)))
            g_array_append_val(rockets, known);
    }
}
