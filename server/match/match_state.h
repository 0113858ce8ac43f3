// The inside of a Match.
#pragma once

#include "server/match/history.h"
#include "server/match/match.h"

struct Match {
    MatchSetup setup;
    Terrain *terrain;
    World *world;
    Behaviour *behaviour;
    Referee *referee; // or NULL
    History history;
};
