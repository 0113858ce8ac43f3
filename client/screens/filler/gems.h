// The board as it is drawn: diamonds of one colour and owner are merged into larger ones, of 16 and of 4.
#pragma once

#include "common/room/filler_state.h"

typedef struct {
    int x, y; // of its top diamond
    int side; // 1, 2 or 4 diamonds
    uint32_t colour;
    int seat; // whose it is, or -1
} Gem;

// Returns how many there are.
size_t gems_merge(const FillerBoard *board, Gem gems[FILLER_DIAMONDS]);
