// The controls, joined straight to a staged match: no window and no network.
#pragma once

#include "client/screens/match/control/control.h"
#include "tests/client/match/stage.h"

typedef struct {
    Match *match;
    Client *client;
    const View *view;
    Controls control;
    Camera camera; // on the base, 1000 pixels square, at 10 to a metre
    unsigned commands_sent;
    GString *printed; // by scripts, a line each
} Desk;

Desk *desk_new(void);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

// Long enough for an order to show in the view.
void desk_settle(Desk *desk);

// Spawns, settles, and returns the id by which the person knows the unit.
uint32_t desk_spawn(Desk *desk, size_t slot, const char *design, int32_t x_m, int32_t y_m);

// The list ends with 0.
void desk_select(Desk *desk, const uint32_t *units);
#define DESK_SELECT(desk, ...) desk_select(desk, (const uint32_t[]){__VA_ARGS__, 0})

const ViewObject *desk_object(const Desk *desk, uint32_t id);
const char *desk_running(const Desk *desk, uint32_t unit);
const Button *desk_button(const Desk *desk, const char *name);

// That many metres from the base.
Target desk_ground(const Desk *desk, double x_m, double y_m);
Target desk_target(const Desk *desk, uint32_t id);
