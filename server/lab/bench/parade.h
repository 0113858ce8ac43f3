// Stock units on open ground with no bases, under the orders of one person.
#pragma once

#include "server/match/match.h"

// Takes the terrain.
Match *parade_new(Terrain *terrain, int unit_limit, GError **error);

// Places up to `count` units of a stock design in a square round `centre`, and adds their ObjectIds to `ids`.
void parade_place(Match *match, const char *design, int count, Point centre, int32_t spacing, GArray *ids);

// As one click with them all selected.
bool parade_order(Match *match, GArray *ids, const char *algorithm, Point point, GError **error);
