#include "server/sim/machines/ordnance.h"

#include "common/base/exact_math.h"
#include "server/sim/machines/hits.h"

// A missile points its thrust at the gap between its velocity and this many times the one that it wants. So it steers
// against its own drift, and still keeps its target ahead.
#define MISSILE_EAGERNESS 1.5

static const MachineFigures *figures_of(const World *world, const Ordnance *item) {
    return world->colonies[item->colony].models[item->design].design->machine;
}

static OrdnanceKind kind_of(WeaponType type) {
    switch (type) {
    case WEAPON_MISSILE:
        return ORDNANCE_MISSILE;
    case WEAPON_MINE:
        return ORDNANCE_MINE;
    case WEAPON_FLARE:
        return ORDNANCE_FLARE;
    default:
        return ORDNANCE_BULLET;
    }
}

static void note_speed(Ordnance *item) {
    item->speed = MAX(1, point_length(item->velocity));
}

static ObjectId nearest_enemy(const World *world, const Mech *shooter) {
    ObjectId nearest = 0;
    int64_t least = INT64_MAX;
    FOR_ITEMS(const Mech, mech, world->armoury->mechs) {
        const int64_t distance = point_distance_squared(place_of(world, mech->unit), place_of(world, shooter->unit));
        if (mech->unit->side != shooter->unit->side && distance < least) {
            least = distance;
            nearest = mech->unit->object.serial;
        }
    }
    return nearest;
}

void ordnance_launch(World *world, const Mech *shooter, int slot, Direction direction) {
    const Object *object = &shooter->unit->object;
    const Body *body = mech_body(world, shooter);
    const WeaponPart *weapon = shooter->figures->weapons[slot];
    const OrdnanceKind kind = kind_of(weapon->type);
    Ordnance item = {.position = body->position,
                     .velocity = direction_times(direction, speed_in_world(shooter->figures->parts, weapon->speed)),
                     .reach = length_of(weapon->range_m),
                     .id = ++world->armoury->last_ordnance,
                     .shooter = object->serial,
                     .colony = object->colony,
                     .slot = (uint8_t)slot,
                     .design = object->design,
                     .weapon = weapon};
    if (kind == ORDNANCE_BULLET) {
        const Point end = point_add(item.position, direction_times(direction, item.reach));
        item.reach = MIN(item.reach, point_distance(item.position, hits_clear_path(world, item.position, end)));
    } else if (kind == ORDNANCE_MISSILE) {
        item.velocity = body_velocity(body);
        item.heading = exact_atan2(direction.y, direction.x);
        item.lock = nearest_enemy(world, shooter);
    } else if (kind == ORDNANCE_MINE) {
        item.reach = (int32_t)weapon->arming_ticks;
    }
    note_speed(&item);
    g_array_append_val(world->armoury->ordnance[kind], item);
}

// Where this tick takes it, within what is left of its reach.
static Point spend_reach(Ordnance *item) {
    const int32_t speed = item->speed;
    const Point step = speed <= item->reach ? item->velocity : point_scale(item->velocity, item->reach, speed);
    item->reach -= MIN(speed, item->reach);
    return point_add(item->position, step);
}

// Each of these returns whether the item is still there.

static bool fly_bullet(World *world, Ordnance *bullet) {
    const Strike strike = hits_trace(world, bullet->position, world_clamp(world, spend_reach(bullet)), bullet->shooter);
    bullet->position = strike.point;
    if (strike.met)
        hits_show(world, EFFECT_BULLET_HIT, bullet->colony, strike.point, strike.point, bullet->weapon->power);
    if (strike.mech)
        hits_strike(world, strike.mech, bullet->weapon->power, bullet->colony);
    return !strike.met && bullet->reach > 0;
}

static bool find_locked_machine(const World *world, const Ordnance *missile, Point *place) {
    FOR_ITEMS(const Mech, mech, world->armoury->mechs) {
        if (mech->unit->object.serial == missile->lock) {
            *place = place_of(world, mech->unit);
            return true;
        }
    }
    return false;
}

// When its flare has burnt out, the lock comes back.
static bool find_quarry(const World *world, Ordnance *missile, Point *place) {
    FOR_ITEMS(const Ordnance, flare, world->armoury->ordnance[ORDNANCE_FLARE]) {
        if (flare->id == missile->decoy) {
            *place = flare->position;
            return true;
        }
    }
    missile->decoy = 0;
    return find_locked_machine(world, missile, place);
}

static void steer(Ordnance *missile, Point quarry, double top_speed) {
    const WeaponPart *weapon = missile->weapon;
    const Point way = point_sub(quarry, missile->position);
    if (point_dot(way, way) > square(length_of(weapon->seeker_reach_m)) ||
        fabs(angle_wrapped(exact_atan2(way.y, way.x) - missile->heading)) > weapon->seeker_angle)
        return;
    const Point wanted = point_with_length(way, (int32_t)(MISSILE_EAGERNESS * top_speed));
    const Point push = point_sub(wanted, missile->velocity);
    const double turn = angle_wrapped(exact_atan2(push.y, push.x) - missile->heading);
    missile->heading = angle_wrapped(missile->heading + CLAMP(turn, -weapon->turn, weapon->turn));
}

static bool fly_missile(World *world, Ordnance *missile) {
    const Parts *parts = figures_of(world, missile)->parts;
    const double top_speed = speed_in_world(parts, missile->weapon->speed);
    Point quarry;
    if (find_quarry(world, missile, &quarry))
        steer(missile, quarry, top_speed);
    const Point thrust =
        direction_times(direction_of(missile->heading), speed_in_world(parts, missile->weapon->thrust));
    missile->velocity = point_add(missile->velocity, thrust);
    if (point_length(missile->velocity) > top_speed)
        missile->velocity = point_with_length(missile->velocity, (int32_t)top_speed);
    note_speed(missile);

    const Point wanted = spend_reach(missile);
    const Strike strike =
        hits_trace(world, missile->position, hits_clear_path(world, missile->position, wanted), missile->shooter);
    missile->position = strike.point;
    if (!strike.met && point_equal(strike.point, wanted) && missile->reach > 0)
        return true;
    hits_blast(world, missile);
    return false;
}

static bool watch_mine(World *world, Ordnance *mine) {
    if (mine->reach > 0) {
        mine->reach--;
        return true;
    }
    const int32_t trigger = length_of(mine->weapon->trigger_m);
    FOR_ITEMS(const Mech, mech, world->armoury->mechs) {
        const Body *body = mech_body(world, mech);
        if (mech->commitment != COMMITMENT_JUMP &&
            point_distance_squared(body->position, mine->position) <= square(trigger + body->radius)) {
            hits_blast(world, mine);
            return false;
        }
    }
    return true;
}

static void lure(World *world, const Ordnance *flare, Ordnance *missile) {
    Point target;
    if (missile->decoy == 0 && find_locked_machine(world, missile, &target) &&
        random_fraction(&world->armoury->random) * in_metres(point_distance(target, flare->position)) <
            flare->weapon->lure_m)
        missile->decoy = flare->id;
}

// It passes over obstacles.
static bool fly_flare(World *world, Ordnance *flare) {
    const Point next = spend_reach(flare);
    if (flare->reach == 0 || !world_contains(world, next))
        return false;
    flare->position = next;
    FOR_ITEMS(Ordnance, missile, world->armoury->ordnance[ORDNANCE_MISSILE]) {
        lure(world, flare, missile);
    }
    return true;
}

static bool resolve(World *world, OrdnanceKind kind, Ordnance *item) {
    switch (kind) {
    case ORDNANCE_BULLET:
        return fly_bullet(world, item);
    case ORDNANCE_MISSILE:
        return fly_missile(world, item);
    case ORDNANCE_MINE:
        return watch_mine(world, item);
    default:
        return fly_flare(world, item);
    }
}

void ordnance_resolve(World *world, OrdnanceKind kind) {
    GArray *items = world->armoury->ordnance[kind];
    guint kept = 0;
    FOR_ITEMS(Ordnance, item, items) {
        if (!resolve(world, kind, item))
            continue;
        Ordnance *place = &g_array_index(items, Ordnance, kept++);
        if (place != item)
            *place = *item;
    }
    if (kept < items->len)
        g_array_set_size(items, kept);
}

void world_ordnance(const World *world, GArray *ordnance) {
    for (int kind = 0; world->armoury && kind < ORDNANCE_KIND_COUNT; kind++) {
        FOR_ITEMS(const Ordnance, item, world->armoury->ordnance[kind]) {
            const KnownOrdnance known = {item->id,       item->colony, item->weapon->type, item->position,
                                         item->velocity, item->lock,   item->decoy != 0};
            g_array_append_val(ordnance, known);
        }
    }
}

static void item_archive(const World *world, Ordnance *item, Archive *archive) {
    enum { FASTEST = 32 * METRE };
    ARCHIVE_IN(archive, "ordnance.x", item->position.x, 0, world->extent.x - 1);
    ARCHIVE_IN(archive, "ordnance.y", item->position.y, 0, world->extent.y - 1);
    ARCHIVE_IN(archive, "ordnance.velocity_x", item->velocity.x, -FASTEST, FASTEST);
    ARCHIVE_IN(archive, "ordnance.velocity_y", item->velocity.y, -FASTEST, FASTEST);
    note_speed(item);
    ARCHIVE_IN(archive, "ordnance.reach", item->reach, 0, INT32_MAX);
    ARCHIVE(archive, "ordnance.id", item->id);
    ARCHIVE(archive, "ordnance.shooter", item->shooter);
    ARCHIVE_IN(archive, "ordnance.colony", item->colony, 0, (int64_t)world->colony_count - 1);
    ARCHIVE_IN(archive, "ordnance.slot", item->slot, 0, WEAPON_SLOTS - 1);
    ARCHIVE(archive, "ordnance.design", item->design);
    heading_archive(archive, "ordnance.heading", &item->heading);
    ARCHIVE(archive, "ordnance.lock", item->lock);
    ARCHIVE(archive, "ordnance.decoy", item->decoy);
    if (item->design < world->colonies[item->colony].model_count && figures_of(world, item))
        item->weapon = figures_of(world, item)->weapons[item->slot];
    else
        archive_fail(archive, "a shot comes from a design that is not a machine's");
}

void ordnance_archive(World *world, Archive *archive) {
    Armoury *armoury = world->armoury;
    ARCHIVE(archive, "armoury.last_ordnance", armoury->last_ordnance);
    ARCHIVE(archive, "armoury.random", armoury->random.state);
    for (int kind = 0; kind < ORDNANCE_KIND_COUNT; kind++) {
        archive_array_length(archive, "armoury.ordnance", armoury->ordnance[kind], G_MAXINT / sizeof(Ordnance));
        FOR_ITEMS(Ordnance, item, armoury->ordnance[kind]) {
            item_archive(world, item, archive);
        }
    }
}
