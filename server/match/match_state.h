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
// As match_new. It takes `spare`, if that is not NULL, in place of the terrain that it would make.
Match *match_new_reusing(const MatchSetup *setup, Terrain *spare, GError **error);
