// What the designer says of chassis and blocks, in the player's language. Each text lasts for the pass.
#pragma once

#include "client/ui/ui.h"
#include "common/rules/design.h"

// To three figures or so: "0.25", "7.9", "46", "1364".
const char *number_text(Ui *ui, double value);
// "7.5 t", to the nearest 10 kg.
const char *tonnes_text(Ui *ui, int64_t mass_g);

// "Rocket launcher"
const char *block_title(Ui *ui, BlockKind kind);
const char *block_purpose(BlockKind kind);
const char *chassis_purpose(Ui *ui, Chassis chassis, const Rules *rules);

// What this one block gives, in a unit of that mass: "2 MJ a shot". Empty where there is no figure to give.
const char *block_effect(Ui *ui, const Block *block, int64_t unit_mass_g, const Rules *rules);
