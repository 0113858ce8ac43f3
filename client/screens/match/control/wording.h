// What the game's things are called on screen, in the player's language.
#pragma once

#include "common/rules/design.h"
#include "protocol/view/records.h"

// A stock design, algorithm or parameter by its translated name; a player's own by the name that they gave it.
const char *stock_label(const char *name);
const char *design_label(const Design *design); // which may be NULL

// What follows the underscore in an algorithm's name; for a standard one, plainer words.
const char *variant_label(const char *algorithm, const char *variant);

const char *tech_label(Tech tech);
const char *tech_effect(Tech tech);
const char *chassis_label(Chassis chassis);
const char *block_label(BlockKind kind);
const char *ordered_by_label(OrderedBy ordered_by);
