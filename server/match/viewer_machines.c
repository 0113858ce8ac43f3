// What machines have beyond other units, and their ordnance, as records.
#include "server/match/viewer_state.h"
#include "server/sim/machines.h"

enum { CHIPS_IN_A_WORD = 16 };

static const Unit *machine_of(const Viewer *viewer, size_t colony, MachineStatus *status) {
    const Unit *unit = world_unit_at(viewer->world, colony, 0);
    return unit && unit_machine_status(viewer->world, unit, status) ? unit : NULL;
}

void viewer_note_chips(Viewer *viewer) {
    for (size_t colony = 0; colony < world_colony_count(viewer->world); colony++) {
        MachineStatus status;
        if (machine_of(viewer, colony, &status) && status.chip > 0)
            viewer->recent_chips[colony] |= UINT64_C(1) << (status.chip - 1);
    }
}

static void show_machine(Viewer *viewer, size_t colony) {
    MachineStatus status;
    const Unit *unit = machine_of(viewer, colony, &status);
    if (!unit)
        return;
    MachineRecord record = {
        .id = unit_serial(unit),
        .chip = status.chip,
        .heading = (int32_t)lround((status.heading / (2 * G_PI) + 1) * MACHINE_HEADING_STEPS) % MACHINE_HEADING_STEPS,
        .flags = (status.jamming ? MACHINE_JAMMING : 0) | (status.landing ? MACHINE_LANDING : 0) |
                 (status.tackling ? MACHINE_TACKLING : 0),
        .platform = (int32_t)status.figures->platform->type,
    };
    for (size_t word = 0; word < G_N_ELEMENTS(record.recent); word++)
        record.recent[word] = (uint16_t)(viewer->recent_chips[colony] >> word * CHIPS_IN_A_WORD);
    viewer->recent_chips[colony] = 0;
    for (int slot = 0; slot < WEAPON_SLOTS; slot++) {
        record.ammunition[slot] = status.ammunition[slot];
        record.weapons[slot] = (int32_t)status.figures->weapons[slot]->type;
    }
    sender_show(viewer->sender, RECORD_MACHINE, &record, URGENCY_IN_FOCUS);
}

void viewer_show_machines(Viewer *viewer) {
    for (size_t colony = 0; colony < world_colony_count(viewer->world); colony++)
        show_machine(viewer, colony);
    g_autoptr(GArray) ordnance = g_array_new(FALSE, FALSE, sizeof(KnownOrdnance));
    world_ordnance(viewer->world, ordnance);
    for (guint i = 0; i < ordnance->len; i++) {
        const KnownOrdnance *item = &g_array_index(ordnance, KnownOrdnance, i);
        const OrdnanceRecord record = {item->id,
                                       {item->position, item->velocity, (int32_t)world_now(viewer->world)},
                                       item->colony,
                                       (int32_t)item->weapon};
        sender_show(viewer->sender, RECORD_ORDNANCE, &record, URGENCY_ON_SCREEN);
    }
}
