#include "client/screens/arena/model/revisions.h"

#include "client/screens/arena/model/hangar.h"

enum { MOST_REVISIONS = 1000 };

Revisions revisions_begin(const Machine *machine) {
    return (Revisions){.machines = g_array_append_vals(g_array_new(false, false, sizeof *machine), machine, 1)};
}

void revisions_clear(Revisions *revisions) {
    g_clear_pointer(&revisions->machines, g_array_unref);
}

bool revisions_record(Revisions *revisions, const Machine *machine) {
    if (machines_are_alike(machine, &g_array_index(revisions->machines, Machine, revisions->present))) {
        return false;
    }
    g_array_append_vals(g_array_set_size(revisions->machines, revisions->present + 1), machine, 1);
    if (revisions->machines->len > MOST_REVISIONS) {
        g_array_remove_index(revisions->machines, 0);
    }
    revisions->present = revisions->machines->len - 1;
    return true;
}

bool revisions_can_step(const Revisions *revisions, int steps) {
    const int wanted = (int)revisions->present + steps;
    return wanted >= 0 && wanted < (int)revisions->machines->len;
}

void revisions_step(Revisions *revisions, int steps, Machine *machine) {
    if (revisions_can_step(revisions, steps)) {
        revisions->present = (unsigned)((int)revisions->present + steps);
        const Machine *state = &g_array_index(revisions->machines, Machine, revisions->present);
        machine->hardware = state->hardware;
        machine->grid = state->grid;
    }
}
