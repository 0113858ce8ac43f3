#include "server/sim/machines/sensors.h"

#include "server/sim/machines/fan.h"

bool sensors_are_jammed(const World *world, Point radar, const Mech *target) {
    FOR_ITEMS(const Mech, mech, world->armoury->mechs) {
        if (world->now >= mech->jamming_until_tick || mech->unit->side != target->unit->side)
            continue;
        const WeaponPart *jammer = mech->figures->weapons[mech->jammer_slot];
        const Point place = place_of(world, target->unit);
        if (point_distance_squared(place, place_of(world, mech->unit)) <= square(length_of(jammer->range_m)) &&
            point_distance_squared(place, radar) > square(length_of(jammer->burn_through_m)))
            return true;
    }
    return false;
}

static bool finds_machine(const World *world, const Unit *unit, const Fan *fan, bool friendly) {
    FOR_ITEMS(const Mech, other, world->armoury->mechs) {
        if (other->unit == unit || (other->unit->side == unit->side) != friendly)
            continue;
        const Body *body = mech_body(world, other);
        if (fan_touches_disc(fan, body->position, body->radius) &&
            (friendly || !sensors_are_jammed(world, fan->apex, other)))
            return true;
    }
    return false;
}

static bool finds_body(const World *world, const Unit *unit, const Fan *fan, BodyFilter filter) {
    const BodyList *found = find_bodies(world, fan->apex, (int32_t)fan->reach, filter);
    for (size_t i = 0; i < found->count; i++) {
        const Body *body = motion_body(world->motion, found->ids[i]);
        const bool known =
            body->side == unit->side || object_of_owner(world, body->owner)->seen_by & side_set_of(unit->side);
        if (known && found->ids[i] != unit->object.body &&
            fan_touches_disc(fan, point_image_near(body->position, fan->apex, world->girth), body->radius))
            return true;
    }
    return false;
}

static bool finds_wreck(const World *world, const Fan *fan) {
    for (guint i = 0; i < world->wrecks->len; i++) {
        const Body *body = body_of(world, g_ptr_array_index(world->wrecks, i));
        if (fan_touches_disc(fan, body->position, body->radius))
            return true;
    }
    return false;
}

// `except` is the side whose ordnance does not count, or -1.
static bool finds_ordnance(const World *world, const Fan *fan, OrdnanceKind kind, int except) {
    FOR_ITEMS(const Ordnance, item, world->armoury->ordnance[kind]) {
        if (world->colonies[item->colony].side != except && fan_touches_disc(fan, item->position, 0))
            return true;
    }
    return false;
}

static bool finds_rocket(const World *world, const Unit *unit, const Fan *fan) {
    FOR_ITEMS(const Rocket, rocket, world->rockets) {
        if (world->colonies[rocket->colony].side != unit->side &&
            fan_touches_disc(fan, point_image_near(rocket->position, fan->apex, world->girth), 0))
            return true;
    }
    return false;
}

// The cells from `first` to `last` lie in one chunk. Each run of barred cells along a row is one box.
static bool finds_cell_in_chunk(const Terrain *terrain, const Fan *fan, Cell first, Cell last, TerrainMask barred) {
    enum { WITHIN = TERRAIN_CHUNK_SIDE - 1 };
    const TerrainChunk *chunk = terrain_chunk(terrain, first.x >> TERRAIN_CHUNK_SHIFT, first.y >> TERRAIN_CHUNK_SHIFT);
    for (int32_t y = first.y; y <= last.y && chunk->present & barred; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            const int32_t start = x;
            while (x <= last.x && terrain_mask_has(barred, chunk->kinds[y & WITHIN][x & WITHIN]))
                x++;
            if (x > start && fan_touches_box(fan, (FanBox){start * METRE, y * METRE, x * METRE, (y + 1) * METRE}))
                return true;
        }
    }
    return false;
}

static bool finds_cell(const World *world, const Fan *fan, FanBox bounds, TerrainMask barred) {
    const Cell first = cell_of(world_cut(world, (Point){(int32_t)bounds.left, (int32_t)bounds.top}));
    const Cell last = cell_of(world_cut(world, (Point){(int32_t)bounds.right, (int32_t)bounds.bottom}));
    enum { WITHIN = TERRAIN_CHUNK_SIDE - 1 };
    for (int32_t y = first.y; y <= last.y; y = (y | WITHIN) + 1) {
        for (int32_t x = first.x; x <= last.x; x = (x | WITHIN) + 1) {
            const Cell end = {MIN(x | WITHIN, last.x), MIN(y | WITHIN, last.y)};
            if (finds_cell_in_chunk(world->terrain, fan, (Cell){x, y}, end, barred))
                return true;
        }
    }
    return false;
}

// In a sector that wraps, a fan that passes the east or west edge has an image at the other.
static bool finds_ground(const World *world, const Fan *fan, TerrainMask barred) {
    const FanBox bounds = fan_bounds(fan);
    const bool passes_side = bounds.left < 0 || bounds.right > world->extent.x;
    if (bounds.top < 0 || bounds.bottom > world->extent.y || (passes_side && world->girth == 0) ||
        finds_cell(world, fan, bounds, barred))
        return true;
    Fan image = *fan;
    image.apex.x += bounds.left < 0 ? world->girth : -world->girth;
    return passes_side && finds_cell(world, &image, fan_bounds(&image), barred);
}

static bool machine_senses(const World *world, const Unit *unit, Sense sense, const Fan *fan) {
    switch (sense) {
    case SENSE_SHOT:
        return finds_ordnance(world, fan, ORDNANCE_BULLET, unit->side) ||
               finds_ordnance(world, fan, ORDNANCE_MISSILE, unit->side);
    case SENSE_OBSTACLE:
        return finds_ground(world, fan, (TerrainMask)~TERRAIN_MASK_LAND) || finds_wreck(world, fan);
    case SENSE_HAZARD:
        return finds_ordnance(world, fan, ORDNANCE_MINE, -1);
    default:
        return finds_machine(world, unit, fan, sense == SENSE_ALLY);
    }
}

static bool plain_unit_senses(const World *world, const Unit *unit, Sense sense, const Fan *fan) {
    const BodySpec body = motion_spec(world->motion, unit->object.body);
    switch (sense) {
    case SENSE_ENEMY:
        return finds_body(world, unit, fan, enemies_of(world, unit->side, BODY_LAYERS_ALL));
    case SENSE_SHOT:
        return finds_rocket(world, unit, fan);
    case SENSE_ALLY:
        return finds_body(world, unit, fan, friends_of(unit->side, BODY_LAYERS_ALL));
    case SENSE_OBSTACLE:
        return finds_ground(world, fan, body.layer == BODY_LAYER_AIR ? 0 : (TerrainMask)~body.footing.passable) ||
               finds_body(world, unit, fan, friends_of(BODY_SIDE_NONE, 1U << body.layer));
    default:
        return false;
    }
}

// Chips ask for whole degrees, again and again, so a world with machines remembers the halves that it has met.
static Direction turn_by(const World *world, double degrees) {
    const double halves = fabs(2 * degrees);
    if (!world->armoury || halves > HALF_DEGREES_IN_HALF_A_TURN || halves != (int)halves)
        return direction_of(radians_of(degrees));
    Direction *known = &world->armoury->turns[(int)halves];
    if (known->x == 0 && known->y == 0)
        *known = direction_of(radians_of(halves / 2));
    return (Direction){known->x, degrees < 0 ? -known->y : known->y};
}

bool unit_senses(const World *world, const Unit *unit, Sense sense, double bearing, double width, int32_t reach) {
    if (object_is_carried(&unit->object) || !(fabs(bearing) <= INT32_MAX && width >= 0))
        return false;
    const Mech *mech = mech_of(world, unit);
    const Direction ahead = mech ? mech->ahead : direction_along(unit->object.facing.x, unit->object.facing.y);
    const Fan fan = {.apex = place_of(world, unit),
                     .reach = CLAMP(reach, 0, mech ? MACHINE_RADAR_REACH : unit_status(world, unit).sight),
                     .middle = direction_turned(ahead, turn_by(world, bearing)),
                     .half = turn_by(world, MIN(width, 360) / 2)};
    return mech ? machine_senses(world, unit, sense, &fan) : plain_unit_senses(world, unit, sense, &fan);
}
