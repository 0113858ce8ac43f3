#include "server/sim/core/armoury.h"

#include "common/base/exact_math.h"

enum { ARMOURY_STREAM = 1000 };

Armoury *armoury_new(uint64_t seed) {
    Armoury *armoury = g_new0(Armoury, 1);
    armoury->mechs = g_array_new(FALSE, FALSE, sizeof(Mech));
    for (int kind = 0; kind < ORDNANCE_KIND_COUNT; kind++)
        armoury->ordnance[kind] = g_array_new(FALSE, FALSE, sizeof(Ordnance));
    armoury->random = (Random){random_derive(seed, ARMOURY_STREAM)};
    return armoury;
}

void armoury_free(Armoury *armoury) {
    g_array_unref(armoury->mechs);
    for (int kind = 0; kind < ORDNANCE_KIND_COUNT; kind++)
        g_array_unref(armoury->ordnance[kind]);
    g_free(armoury);
}

// Where the unit's Mech is, or belongs.
static guint place_for(const Armoury *armoury, const Unit *unit) {
    guint place = 0;
    FOR_ITEMS(const Mech, mech, armoury->mechs) {
        place += owner_tag(mech->unit->object.colony, mech->unit->index) < owner_tag(unit->object.colony, unit->index);
    }
    return place;
}

void armoury_add(Armoury *armoury, Unit *unit) {
    const MachineFigures *figures = unit->model->design->machine;
    Mech mech = {.unit = unit, .figures = figures, .arc = direction_of(figures->platform->arc)};
    for (int slot = 0; slot < WEAPON_SLOTS; slot++)
        mech.mounts[slot].ammunition = (int32_t)figures->weapons[slot]->ammunition;
    mech.heading = exact_atan2(unit->object.facing.y, unit->object.facing.x);
    mech.ahead = direction_of(mech.heading);
    g_array_insert_val(armoury->mechs, place_for(armoury, unit), mech);
}

void armoury_remove(Armoury *armoury, const Unit *unit) {
    g_array_remove_index(armoury->mechs, place_for(armoury, unit));
}

Direction direction_of(double radians) {
    Direction direction;
    exact_sin_cos(radians, &direction.y, &direction.x);
    return direction;
}

double angle_wrapped(double radians) {
    if (radians > G_PI)
        return radians - 2 * G_PI;
    return radians < -G_PI ? radians + 2 * G_PI : radians;
}

void mech_face(Mech *mech, double heading) {
    mech->heading = heading;
    mech->ahead = direction_of(heading);
    mech->unit->object.facing = direction_times(mech->ahead, FACING_LENGTH);
}

void heading_archive(Archive *archive, const char *name, double *heading) {
    archive_double(archive, name, heading);
    if (fabs(*heading) <= G_PI)
        return;
    archive_fail(archive, "a heading is not an angle");
    *heading = 0;
}

void mech_archive(World *world, Unit *unit, Archive *archive) {
    enum { LONGEST_TICKS = 1 << 20 };
    if (archive_loading(archive))
        armoury_add(world->armoury, unit);
    Mech *mech = &g_array_index(world->armoury->mechs, Mech, place_for(world->armoury, unit));
    heading_archive(archive, "machine.heading", &mech->heading);
    mech->ahead = direction_of(mech->heading);
    ARCHIVE_IN(archive, "machine.chip", mech->chip, 0, MAX_GRID_SIDE * MAX_GRID_SIDE);
    ARCHIVE_IN(archive, "machine.commitment", mech->commitment, COMMITMENT_NONE, COMMITMENT_TACKLE);
    ARCHIVE_IN(archive, "machine.committed_ticks", mech->committed_ticks, 0, LONGEST_TICKS);
    ARCHIVE_IN(archive, "machine.committed_with", mech->committed_with, 0, GAIT_COUNT - 1);
    ARCHIVE_POINT(archive, "machine.committed_velocity", mech->committed_velocity);
    ARCHIVE_IN(archive, "machine.jamming_until_tick", mech->jamming_until_tick, 0, world->now + LONGEST_TICKS);
    ARCHIVE_IN(archive, "machine.jammer_slot", mech->jammer_slot, 0, WEAPON_SLOTS - 1);
    for (int slot = 0; slot < WEAPON_SLOTS; slot++) {
        Mount *mount = &mech->mounts[slot];
        ARCHIVE_IN(archive, "mount.ammunition", mount->ammunition, 0,
                   (int64_t)mech->figures->weapons[slot]->ammunition);
        ARCHIVE_IN(archive, "mount.shots_left", mount->shots_left, 0, mount->ammunition);
        ARCHIVE_IN(archive, "mount.bearing", mount->bearing, -360, 360);
        ARCHIVE_IN(archive, "mount.ready_tick", mount->ready_tick, 0, world->now + LONGEST_TICKS);
    }
}
