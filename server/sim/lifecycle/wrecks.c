#include "server/sim/lifecycle/wrecks.h"

#include "server/sim/core/objects.h"
#include "server/sim/sensing/contacts.h"

BodySpec wreck_body_spec(const World *world, const Object *object, Point position) {
    const Figures *figures = &model_of(world, object)->figures;
    return (BodySpec){.position = position,
                      .radius = figures->radius,
                      .layer = BODY_LAYER_GROUND,
                      .footing = {TERRAIN_MASK_LAND | TERRAIN_MASK_WATER, PACE_FULL, PACE_FULL},
                      .mass_g = figures->mass_g,
                      .colony = object->colony,
                      .side = BODY_SIDE_NONE};
}

static Wreck *add_wreck(World *world) {
    Wreck *wreck = g_new0(Wreck, 1);
    wreck->object.is_wreck = true;
    wreck->index = world->wrecks->len;
    g_ptr_array_add(world->wrecks, wreck);
    return wreck;
}

void wreck_create(World *world, const Object *unit, BodyId body, int64_t mass_g) {
    Wreck *wreck = add_wreck(world);
    wreck->object.body = body;
    wreck->object.serial = ++world->last_serial;
    wreck->object.colony = unit->colony;
    wreck->object.design = unit->design;
    wreck->object.facing = unit->facing;
    wreck->mass_g = mass_g;
    wreck->life_ticks = ticks_of(world->rules.wreck.life_s);
    wreck_put_down(world, wreck);
}

void wreck_put_down(World *world, Wreck *wreck) {
    motion_make_wreck(world->motion, wreck->object.body, owner_tag(OWNER_WRECKS, wreck->index));
    wreck->since_tick = world->now;
    world->wrecks_due_tick = MIN(world->wrecks_due_tick, world->now + wreck->life_ticks);
    contacts_show(world, &wreck->object);
}

void wreck_lifted(const World *world, Wreck *wreck) {
    wreck->life_ticks = MAX(0, wreck->life_ticks - (world->now - wreck->since_tick));
}

void wreck_remove(World *world, Wreck *wreck) {
    contacts_hide(world, &wreck->object);
    if (!object_is_carried(&wreck->object))
        motion_remove(world->motion, wreck->object.body);
    world->ledger.mass_out_g += wreck->mass_g;
    Wreck *last = g_ptr_array_index(world->wrecks, world->wrecks->len - 1);
    last->index = wreck->index;
    if (last != wreck && !object_is_carried(&last->object))
        motion_set_owner(world->motion, last->object.body, owner_tag(OWNER_WRECKS, last->index));
    g_ptr_array_remove_index_fast(world->wrecks, wreck->index);
}

void wrecks_expire(World *world) {
    if (world->now < world->wrecks_due_tick)
        return;
    world->wrecks_due_tick = INT64_MAX;
    for (guint i = world->wrecks->len; i-- > 0;) {
        Wreck *wreck = g_ptr_array_index(world->wrecks, i);
        if (object_is_carried(&wreck->object))
            continue;
        const int64_t due_tick = wreck->since_tick + wreck->life_ticks;
        if (due_tick <= world->now)
            wreck_remove(world, wreck);
        else
            world->wrecks_due_tick = MIN(world->wrecks_due_tick, due_tick);
    }
}

void object_archive(World *world, Object *object, uint32_t owner, Archive *archive) {
    ARCHIVE(archive, "object.body", object->body);
    ARCHIVE_IN(archive, "object.serial", object->serial, 1, MAX(world->last_serial, 1));
    ARCHIVE_POINT(archive, "object.facing", object->facing);
    for (size_t side = 0; side < world->side_count; side++)
        ARCHIVE_IN(archive, "object.known_as", object->known_as[side], 0, world->sides[side].directory->len - 1);
    if (!archive_loading(archive) || !archive_ok(archive))
        return;
    if (!object_is_carried(object) &&
        (!motion_exists(world->motion, object->body) || body_of(world, object)->owner != owner))
        archive_fail(archive, "a unit or a wreck has a body that is not its own");
    contacts_relink(world, object, archive);
}

void wrecks_archive(World *world, Archive *archive) {
    const size_t count = archive_count(archive, "world.wrecks", world->wrecks->len, (1 << OWNER_SHIFT) - 1);
    for (size_t i = 0; i < count && archive_ok(archive); i++) {
        Wreck *wreck = archive_loading(archive) ? add_wreck(world) : g_ptr_array_index(world->wrecks, i);
        ARCHIVE_IN(archive, "wreck.colony", wreck->object.colony, 0, (int64_t)world->colony_count - 1);
        if (ARCHIVE(archive, "wreck.design", wreck->object.design) >=
            world->colonies[wreck->object.colony].model_count) {
            archive_fail(archive, "a wreck is of a design that its colony lacks");
            return;
        }
        object_archive(world, &wreck->object, owner_tag(OWNER_WRECKS, wreck->index), archive);
        ARCHIVE_IN(archive, "wreck.mass_g", wreck->mass_g, 1, model_of(world, &wreck->object)->figures.mass_g);
        ARCHIVE_IN(archive, "wreck.life_ticks", wreck->life_ticks, 0, GREATEST_AMOUNT);
        ARCHIVE_IN(archive, "wreck.since_tick", wreck->since_tick, 0, world->now);
    }
}
