// The inside of a Match.
#pragma once

#include "server/match/history.h"
#include "server/match/match.h"

// The debugger moves one by value, so nothing may point into it.
struct Match {
    MatchSetup setup;
    Terrain *terrain;
    World *world;
    Behaviour *behaviour;
    Referee *referee; // or NULL
    History history;
    Colony *first_colonies[MAX_COLONIES]; // where code has changed: the world goes on using their designs
};
