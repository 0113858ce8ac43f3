#include "server/sim/lifecycle/holds.h"

#include "server/sim/core/objects.h"
#include "server/sim/core/slots.h"
#include "server/sim/lifecycle/units.h"
#include "server/sim/lifecycle/wrecks.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/supply/blockade.h"

int64_t hold_room_g(const Unit *unit) {
    return MAX(0, unit->model->figures.hold_g - unit->cargo_g);
}

static void change_cargo(World *world, Unit *unit, int64_t mass_g) {
    unit->cargo_g += mass_g;
    unit_refresh_body(world, unit);
}

void hold_add_concentrate(World *world, Unit *unit, int64_t mass_g) {
    unit->concentrate_g += mass_g;
    change_cargo(world, unit, mass_g);
}

guint hold_passenger_count(const Unit *unit) {
    return unit->passengers ? unit->passengers->len : 0;
}

bool hold_takes(const Unit *carrier, const Object *object) {
    if (object == &carrier->object || object_mass_g(object) > hold_room_g(carrier))
        return false;
    return object->is_wreck ||
           (object->colony == carrier->object.colony && hold_passenger_count(const_unit_of(object)) == 0);
}

static void seat(Unit *carrier, Object *object) {
    if (!carrier->passengers)
        carrier->passengers = g_ptr_array_new();
    g_ptr_array_add(carrier->passengers, object);
    object->carrier = carrier;
}

static void unseat(World *world, Object *passenger) {
    g_ptr_array_remove(passenger->carrier->passengers, passenger);
    change_cargo(world, passenger->carrier, -object_mass_g(passenger));
    passenger->carrier = NULL;
}

static void lift(World *world, Object *object) {
    contacts_hide(world, object);
    if (object->is_wreck) {
        wreck_lifted(world, wreck_of(object));
    } else {
        Unit *unit = unit_of(object);
        tasks_end_all(world, unit, RESULT_FAILED);
        unit->radar_works = false;
        unit->analyser_works = false;
        unit->activity = 0;
        if (world->supply)
            blockade_remove(world, unit);
    }
    motion_remove(world->motion, object->body);
    object->body = BODY_NONE;
}

void hold_board(World *world, Unit *carrier, Object *object) {
    if (object_is_carried(object))
        unseat(world, object);
    else
        lift(world, object);
    seat(carrier, object);
    change_cargo(world, carrier, object_mass_g(object));
}

bool find_door(World *world, const Unit *host, BodySpec *spec) {
    enum { TURN_TICKS = 3 * TICKS_PER_SECOND, TURN = FULL_TURN * 3 / 8 };
    if (motion_find_room_beside(world->motion, spec, host->object.body, world->contact, &spec->position))
        return true;
    const Body *body = body_of(world, &host->object);
    const Angle side =
        (Angle)(point_angle(point_way(body->position, spec->position, world->girth)) + world->now / TURN_TICKS * TURN);
    const Point door =
        point_add(body->position, point_at_angle(side, body->radius + spec->radius + world->contact / 2));
    motion_clear_area(world->motion, door, spec->radius + world->contact / 3, spec->layer, host->side);
    return false;
}

bool hold_put_out(World *world, Object *passenger) {
    Unit *carrier = passenger->carrier;
    const Point behind = point_sub(place_of(world, carrier), point_with_length(carrier->object.facing, METRE));
    BodySpec spec = passenger->is_wreck ? wreck_body_spec(world, passenger, behind)
                                        : unit_body_spec(world, colony_of(world, carrier), passenger->design, behind);
    // A wreck's body is counted to whoever puts it down, which its first owner may not have seen.
    spec.colony = carrier->object.colony;
    if (!find_door(world, carrier, &spec))
        return false;
    unseat(world, passenger);
    spec.owner = passenger->is_wreck ? 0 : owner_tag(passenger->colony, unit_of(passenger)->index);
    passenger->body = motion_add(world->motion, &spec);
    if (passenger->is_wreck) {
        wreck_put_down(world, wreck_of(passenger));
    } else {
        if (world->supply)
            blockade_add(world, unit_of(passenger));
        unit_refresh_body(world, unit_of(passenger));
        motion_set_stance(world->motion, passenger->body, resting_stance(unit_of(passenger)));
    }
    return true;
}

void hold_strip_wreck(World *world, Wreck *wreck, int64_t mass_g) {
    wreck->mass_g -= mass_g;
    change_cargo(world, wreck->object.carrier, -mass_g);
    if (wreck->mass_g > 0)
        return;
    unseat(world, &wreck->object);
    wreck_remove(world, wreck);
}

// The carrier's body stays as it was saved: a road or a referee may have had a say in its speed.
static void load_passenger(World *world, Unit *carrier, bool is_wreck, uint32_t index, Archive *archive) {
    const Colony *colony = colony_of(world, carrier);
    Object *passenger = NULL;
    if (is_wreck && index < world->wrecks->len)
        passenger = g_ptr_array_index(world->wrecks, index);
    else if (!is_wreck && index < colony->index_limit && colony->units[index].model)
        passenger = &colony->units[index].object;
    if (!passenger || !object_is_carried(passenger) || passenger->carrier || object_is_carried(&carrier->object)) {
        archive_fail(archive, "a hold carries something that cannot be in it");
        return;
    }
    seat(carrier, passenger);
    carrier->cargo_g += object_mass_g(passenger);
    carrier->speed = figures_speed(&carrier->model->figures, carrier->cargo_g);
}

static void passengers_archive(World *world, Unit *carrier, Archive *archive) {
    const size_t count = archive_count(archive, "hold.passengers", hold_passenger_count(carrier), G_MAXINT);
    for (size_t i = 0; i < count && archive_ok(archive); i++) {
        bool is_wreck = false;
        uint32_t index = 0;
        if (!archive_loading(archive)) {
            Object *passenger = g_ptr_array_index(carrier->passengers, i);
            is_wreck = passenger->is_wreck;
            index = is_wreck ? wreck_of(passenger)->index : unit_of(passenger)->index;
        }
        ARCHIVE(archive, "passenger.is_wreck", is_wreck);
        ARCHIVE(archive, "passenger.index", index);
        if (archive_loading(archive))
            load_passenger(world, carrier, is_wreck, index, archive);
    }
}

void holds_archive(World *world, Archive *archive) {
    for (size_t i = 0; i < world->colony_count && archive_ok(archive); i++) {
        FOR_UNITS(unit, &world->colonies[i], BLOCK_HOLD) {
            passengers_archive(world, unit, archive);
        }
    }
}
