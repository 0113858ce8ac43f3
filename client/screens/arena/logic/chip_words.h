// How chips are named, explained and marked. The texts are translated, and last for the pass.
#pragma once

#include "client/ui/ui.h"
#include "common/script/chips/grid.h"

// Translates a text that is marked with NC_("chip", ...).
const char *chip_text(const char *text);

const char *chip_title(const Chip *chip);
const char *chip_help(ChipKind kind);
// Its options in a few characters, to stand on it.
const char *chip_caption(Ui *ui, const Chip *chip);
Icon chip_icon(const Chip *chip);
Colour chip_colour(ChipKind kind);

// For the name of a ChipOption, or one of its choices.
const char *chip_word(const char *word);
const char *chip_amount(Ui *ui, const ChipOption *option, int32_t value);
