#include "server/sim/sensing/contacts.h"

#include "server/sim/core/objects.h"
#include "server/sim/core/report.h"
#include "server/sim/sensing/chart.h"

Contact contact_of_object(const World *world, const Object *object) {
    const Body *body = body_of(world, object);
    Contact contact = {.kind = object->is_wreck ? CONTACT_WRECK : CONTACT_ENEMY,
                       .colony = object->colony,
                       .design = object->design,
                       .position = body->position,
                       .heading = point_angle(object->facing),
                       .radius = body->radius,
                       .mass_g = object_mass_g(object),
                       .visible = true,
                       .seen_tick = world->now};
    contact.aim = contact.heading;
    if (object->is_wreck)
        return contact;
    const Unit *unit = const_unit_of(object);
    const Figures *figures = &unit->model->figures;
    contact.velocity = body_velocity(body);
    contact.aim = point_angle(unit_aim(world, unit));
    contact.armour_j = unit->armour_j;
    contact.greatest_armour_j = figures->armour_j;
    contact.shield_j = unit->shield_j;
    contact.greatest_shield_j = figures->shield_j;
    contact.field_radius = body->field_radius;
    contact.blocks = figures->blocks;
    contact.activity = unit->activity;
    contact.flying = body->layer == BODY_LAYER_AIR;
    return contact;
}

Contact contact_of_sighting(const World *world, const Sighting *sighting) {
    if (!sighting->object)
        return sighting->last;
    Contact contact = contact_of_object(world, sighting->object);
    contact.id = sighting->last.id;
    return contact;
}

static void report_contact(World *world, const Side *side, EventKind kind, const Sighting *sighting) {
    const Contact *contact = &sighting->last;
    if ((contact->kind == CONTACT_ENEMY && !side_spares(world, side, sighting)) || kind == EVENT_FORGOTTEN)
        report_side_event(world, side, (Event){.kind = kind, .other = contact->id, .point = contact->position});
}

static void follow(World *world, Side *side, Object *object) {
    ObjectId *id = &object->known_as[side->number];
    if (*id == 0)
        *id = side_new_id(side);
    const ContactKind kind = object->is_wreck ? CONTACT_WRECK : CONTACT_ENEMY;
    if (!side_sighting(side, *id)) {
        GArray *sightings = side->sightings[kind];
        side_set_entry(side, *id, ENTRY_SIGHTING, kind, sightings->len);
        g_array_set_size(sightings, sightings->len + 1);
    }
    Sighting *sighting = side_sighting(side, *id);
    *sighting =
        (Sighting){object, {.id = *id, .kind = kind, .position = body_of(world, object)->position, .visible = true}};
    object->seen_by |= side_set_of(side->number);
    side->enemies_in_sight += !object->is_wreck;
    report_contact(world, side, EVENT_SIGHTED, sighting);
}

static void lose(World *world, Side *side, Sighting *sighting) {
    Object *object = sighting->object;
    sighting->last = contact_of_sighting(world, sighting);
    sighting->last.visible = false;
    sighting->object = NULL;
    object->seen_by &= (SideSet)~side_set_of(side->number);
    side->enemies_in_sight -= !object->is_wreck;
    FOR_COLONIES(colony, world, side) {
        colony->has_lost_contact = true;
    }
    report_contact(world, side, EVENT_LOST, sighting);
}

// The last sighting of its kind takes its place.
static void forget(World *world, Side *side, const Sighting *sighting, EntryKind remains) {
    const ObjectId id = sighting->last.id;
    const Entry entry = side_entry(side, id);
    GArray *sightings = side->sightings[entry.group];
    report_contact(world, side, EVENT_FORGOTTEN, sighting);
    side_set_entry(side, g_array_index(sightings, Sighting, sightings->len - 1).last.id, ENTRY_SIGHTING, entry.group,
                   entry.index);
    side_set_entry(side, id, remains, 0, 0);
    g_array_remove_index_fast(sightings, entry.index);
}

static bool is_revealed(const World *world, size_t colony) {
    return world->sides[world->colonies[colony].side].revealed;
}

// Lists an object that has come into the side's sight or left it.
static void look_for(World *world, const Side *side, Object *object, const Body *bodies, bool revealed) {
    if (object_is_carried(object))
        return;
    const SightChange change = {bodies[object->body].position, object};
    const bool followed = (object->seen_by & side_set_of(side->number)) != 0;
    if (followed != (revealed || chart_sees(side, change.position)))
        g_array_append_val(world->scratch.sight_changes, change);
}

static int compare_sight_changes(const void *a, const void *b) {
    return compare_places(((const SightChange *)a)->position, ((const SightChange *)b)->position);
}

static void forget_absent(World *world, Side *side, ContactKind kind) {
    const GArray *sightings = side->sightings[kind];
    for (guint i = sightings->len; i-- > 0;) {
        const Sighting *sighting = &g_array_index(sightings, Sighting, i);
        if (sighting->object)
            continue;
        if (chart_sees(side, sighting->last.position) ||
            (kind == CONTACT_ENEMY && is_revealed(world, sighting->last.colony)))
            forget(world, side, sighting, ENTRY_GONE);
    }
}

void contacts_refresh(World *world, Side *side) {
    GArray *changes = g_array_set_size(world->scratch.sight_changes, 0);
    const Body *bodies = motion_bodies(world->motion);
    for (size_t i = 0; i < world->colony_count; i++) {
        if (world->colonies[i].side == side->number)
            continue;
        const bool revealed = is_revealed(world, i);
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            unit_prefetch_follower(&world->colonies[i], unit);
            look_for(world, side, &unit->object, bodies, revealed);
        }
    }
    for (guint i = 0; i < world->wrecks->len; i++)
        look_for(world, side, g_ptr_array_index(world->wrecks, i), bodies, false);

    g_array_sort(changes, compare_sight_changes);
    for (guint i = 0; i < changes->len; i++) {
        Object *object = g_array_index(changes, SightChange, i).object;
        if (object->seen_by & side_set_of(side->number))
            lose(world, side, side_sighting(side, object->known_as[side->number]));
        else
            follow(world, side, object);
    }
    forget_absent(world, side, CONTACT_ENEMY);
    forget_absent(world, side, CONTACT_WRECK);
}

void contacts_show(World *world, Object *wreck) {
    for (unsigned sides = chart_watchers(world, body_of(world, wreck)->position); sides; sides &= sides - 1)
        follow(world, &world->sides[__builtin_ctz(sides)], wreck);
}

void contacts_hide(World *world, Object *object) {
    while (object->seen_by) {
        Side *side = &world->sides[__builtin_ctz(object->seen_by)];
        lose(world, side, side_sighting(side, object->known_as[side->number]));
    }
}

void contacts_destroy(World *world, Object *object) {
    const SideSet witnesses = object->seen_by;
    contacts_hide(world, object);
    for (unsigned sides = witnesses; sides; sides &= sides - 1) {
        Side *side = &world->sides[__builtin_ctz(sides)];
        forget(world, side, side_sighting(side, object->known_as[side->number]), ENTRY_DESTROYED);
    }
}

static bool will_do(const World *world, size_t side, BodyId id, TargetTest test, const void *context) {
    const Body *body = motion_body(world->motion, id);
    return (object_of_owner(world, body->owner)->seen_by & side_set_of(side)) && (!test || test(world, body, context));
}

Object *contacts_nearest_enemy(const World *world, size_t side, Point centre, int32_t radius, uint32_t layers,
                               TargetTest test, const void *context) {
    if (world->sides[side].enemies_in_sight == 0)
        return NULL;
    const BodyFilter filter = enemies_of(world, side, layers);
    const BodyId nearest = motion_nearest(world->motion, centre, radius, filter);
    if (nearest == BODY_NONE)
        return NULL;
    if (will_do(world, side, nearest, test, context))
        return object_of_body(world, nearest);

    const BodyList *found = find_bodies(world, centre, radius, filter);
    BodyId best = BODY_NONE;
    int64_t best_distance = INT64_MAX;
    for (size_t i = 0; i < found->count; i++) {
        const BodyId id = found->ids[i];
        const int64_t distance = world_distance_squared(world, motion_body(world->motion, id)->position, centre);
        if (distance < best_distance && id != nearest && will_do(world, side, id, test, context)) {
            best = id;
            best_distance = distance;
        }
    }
    return best == BODY_NONE ? NULL : object_of_body(world, best);
}

static void memory_archive(const World *world, Contact *last, Archive *archive) {
    ARCHIVE_IN(archive, "contact.colony", last->colony, 0, (int64_t)world->colony_count - 1);
    ARCHIVE(archive, "contact.design", last->design);
    ARCHIVE_IN(archive, "contact.x", last->position.x, 0, world->extent.x - 1);
    ARCHIVE_IN(archive, "contact.y", last->position.y, 0, world->extent.y - 1);
    ARCHIVE_IN(archive, "contact.velocity_x", last->velocity.x, INT16_MIN, INT16_MAX);
    ARCHIVE_IN(archive, "contact.velocity_y", last->velocity.y, INT16_MIN, INT16_MAX);
    ARCHIVE(archive, "contact.heading", last->heading);
    ARCHIVE(archive, "contact.aim", last->aim);
    ARCHIVE_IN(archive, "contact.radius", last->radius, 0, BODY_MAX_RADIUS);
    ARCHIVE_IN(archive, "contact.mass_g", last->mass_g, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "contact.greatest_armour_j", last->greatest_armour_j, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "contact.armour_j", last->armour_j, 0, last->greatest_armour_j);
    ARCHIVE_IN(archive, "contact.greatest_shield_j", last->greatest_shield_j, 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "contact.shield_j", last->shield_j, 0, last->greatest_shield_j);
    ARCHIVE_IN(archive, "contact.field_radius", last->field_radius, 0, BODY_MAX_FIELD_RADIUS);
    ARCHIVE(archive, "contact.blocks", last->blocks);
    ARCHIVE(archive, "contact.activity", last->activity);
    ARCHIVE(archive, "contact.flying", last->flying);
    ARCHIVE_IN(archive, "contact.seen_tick", last->seen_tick, 0, world->now);
    if (last->design >= world->colonies[last->colony].model_count)
        archive_fail(archive, "a contact is of a design that its colony lacks");
}

// A loader leaves each that is in sight as a blank memory, until contacts_relink finds its object.
static void sightings_archive(const World *world, Side *side, ContactKind kind, Archive *archive) {
    GArray *sightings = side->sightings[kind];
    archive_array_length(archive, "side.contacts", sightings, side->directory->len - 1);
    for (guint i = 0; i < sightings->len; i++) {
        Contact *last = &g_array_index(sightings, Sighting, i).last;
        ARCHIVE_IN(archive, "contact.id", last->id, 1, side->directory->len - 1);
        if (!ARCHIVE(archive, "contact.visible", last->visible))
            memory_archive(world, last, archive);
        if (!archive_loading(archive))
            continue;
        if (side_entry(side, last->id).kind != ENTRY_GONE)
            archive_fail(archive, "two contacts have the id %u", last->id);
        last->kind = kind;
        side_set_entry(side, last->id, ENTRY_SIGHTING, kind, i);
    }
}

void contacts_archive(World *world, Side *side, Archive *archive) {
    const size_t ids = archive_count(archive, "side.ids", side->directory->len - 1, (1 << OWNER_SHIFT) - 1);
    g_array_set_size(side->directory, (guint)ids + 1);
    for (ObjectId id = 1; id <= ids; id++) {
        bool destroyed = side_entry(side, id).kind == ENTRY_DESTROYED;
        if (ARCHIVE(archive, "side.saw_destroyed", destroyed))
            side_set_entry(side, id, ENTRY_DESTROYED, 0, 0);
    }
    sightings_archive(world, side, CONTACT_ENEMY, archive);
    sightings_archive(world, side, CONTACT_WRECK, archive);
}

void contacts_relink(World *world, Object *object, Archive *archive) {
    for (size_t i = 0; i < world->side_count; i++) {
        Side *side = &world->sides[i];
        Sighting *sighting = side_sighting(side, object->known_as[i]);
        if (sighting && (sighting->last.kind == CONTACT_WRECK) != object->is_wreck)
            archive_fail(archive, "a contact is taken for both a unit and a wreck");
        if (!sighting || !sighting->last.visible)
            continue;
        if (object_is_carried(object) || sighting->object || (!object->is_wreck && unit_of(object)->side == i))
            archive_fail(archive, "a contact in sight stands for something that it cannot");
        sighting->object = object;
        object->seen_by |= side_set_of(i);
        side->enemies_in_sight += !object->is_wreck;
    }
}

// An object that is seen again gets its old id back, so that must stand for nothing else, even once it is forgotten.
static void claim_id(const Side *side, const Object *object, IndexSet *claimed, Archive *archive) {
    const ObjectId id = object->known_as[side->number];
    if (id != 0 && (index_set_has(claimed, id) || side_entry(side, id).kind == ENTRY_UNIT))
        archive_fail(archive, "a side knows two things by the id %u", id);
    index_set_add(claimed, id);
}

void contacts_check_links(const World *world, const Side *side, Archive *archive) {
    IndexSet claimed = index_set_new(side->directory->len);
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            claim_id(side, &unit->object, &claimed, archive);
        }
    }
    for (guint i = 0; i < world->wrecks->len; i++)
        claim_id(side, g_ptr_array_index(world->wrecks, i), &claimed, archive);
    g_free(claimed.words);
    for (int kind = 0; kind < CONTACT_KIND_COUNT; kind++) {
        for (guint i = 0; i < side->sightings[kind]->len; i++) {
            const Sighting *sighting = &g_array_index(side->sightings[kind], Sighting, i);
            if (sighting->last.visible && !sighting->object)
                archive_fail(archive, "a contact in sight stands for nothing");
        }
    }
}
