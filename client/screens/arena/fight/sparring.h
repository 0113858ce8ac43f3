// A test fight. It has a private server of its own, so the player keeps their place on any other.
#pragma once

#include "client/screens/app.h"
#include "client/screens/arena/model/hangar.h"
#include "common/room/room_state.h"

typedef struct Sparring Sparring;

// NULL after telling the player why not. The hangar must outlive it.
Sparring *sparring_start(App *app, const Hangar *hangar, const Machine *machine, const Machine *opponent,
                         ArenaStart start);
void sparring_free(Sparring *sparring);

// These two return false once it is over: the player has left, or it has failed and said why.
bool sparring_update(Sparring *sparring, float elapsed_s);
bool sparring_build(Sparring *sparring);
void sparring_draw(const Sparring *sparring);
