// The steps of laying out a sector, in their order. Each draws from the draft's one random stream, and since C leaves
// the order of arguments and initialisers open, no expression may draw twice.
#pragma once

#include "maps/generator/draft.h"

// The climate, the noises, the ring of starts, and what lies in the middle.
void choose_character(Draft *draft);
// The starts, and the roads that join them.
void lay_roads(Draft *draft);
// The ore that colonies start beside, spread to and fight over.
void lay_deposits(Draft *draft);
// Lakes, ridges, craters, dunes and marshes.
void lay_features(Draft *draft);
// Sites all over the open land, and roads between them.
void lay_wilds(Draft *draft);
// Ore at some of the sites from `first_site` on, far from every start.
void lay_wild_deposits(Draft *draft, int32_t first_site);
