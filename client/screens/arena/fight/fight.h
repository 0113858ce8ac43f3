// What the parts of a fight's picture share.
#pragma once

#include "client/render/scene.h"
#include "client/screens/app.h"
#include "client/screens/arena/logic/board.h"
#include "client/screens/arena/portrait.h"
#include "client/screens/match/hud/pace.h"

enum { FIGHT_BAR_HEIGHT = 44, FIGHT_PANEL_WIDTH = 400, FIGHT_MARGIN = 12 }; // points

// A slot's machine, as it was last seen.
typedef struct {
    bool is_seen, is_alive;
    ObjectRecord object;
    MachineRecord machine;
    Pose pose;
    Board board; // its grid has a side of 0 where the logic is not known
} Fighter;

typedef struct {
    App *app;
    Pace pace;
    View *view;
    Scene *scene;
    Wardrobe *wardrobe;
    Camera camera;
    double wanted_pixels_per_metre;
    bool is_framed; // the camera has found the machines, and from now on glides
    bool shows_whole_field;
    bool shows_fans;
    Fighter fighters[MAX_COLONIES];
    int32_t fighter_count;
    int32_t own_slot; // or -1
    int32_t watched;  // the slot whose gauges and logic are shown
    float decided_s;  // how long the result has been in
} Fight;

static inline const ViewParticipant *fight_participant(const Fight *fight, int32_t slot) {
    return &view_match(fight->view)->participants[slot];
}

static inline float fighter_health(const Fighter *fighter) {
    return fighter->is_alive ? (float)fighter->object.armour / (float)MAX(1, fighter->object.greatest_armour) : 0;
}

// The cell that is running, or NO_CELL.
static inline int32_t fighter_cell(const Fighter *fighter) {
    const div_t at = div(fighter->machine.chip - 1, MAX_GRID_SIDE);
    const int32_t side = fighter->board.grid.side;
    return fighter->is_alive && fighter->machine.chip > 0 && MAX(at.quot, at.rem) < side ? at.quot * side + at.rem
                                                                                         : NO_CELL;
}
