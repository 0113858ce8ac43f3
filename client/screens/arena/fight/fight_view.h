// A fight in the whole window, live or replayed: the field, the machines' gauges, the running logic and the verdict.
#pragma once

#include "client/screens/arena/fight/fight.h"

// Of the playback if there is one, and otherwise of the session's view. Close it before that view goes.
Fight *fight_open(App *app, Session *session, Playback *playback);
void fight_close(Fight *fight);

// Lets the player watch a slot's logic run.
void fight_reveal_logic(Fight *fight, int32_t slot, const ChipGrid *grid);

// Once a frame, before fight_build and field_draw.
void fight_update(Fight *fight, float elapsed_s);

typedef enum { FIGHT_GOES_ON, FIGHT_LEAVE, FIGHT_AGAIN, FIGHT_REPLAY } FightWish;

typedef struct {
    const char *leave, *again; // the buttons' texts
    bool restarts_early;       // `again` is offered before the result too
    bool has_replay;
} FightOffers;

FightWish fight_build(Fight *fight, const FightOffers *offers);
