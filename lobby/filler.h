// The rules of Filler, and its two computers.
#pragma once

#include "common/room/filler_state.h"

// The two halves are alike but for their colours, so neither corner is the better one.
FillerBoard filler_deal(uint64_t seed, uint32_t first_seat);

// Any colour but the two that the domains have.
bool filler_may_pick(const FillerBoard *board, uint32_t colour);
// What the seat whose turn it is would absorb.
Diamonds filler_gain(const FillerBoard *board, uint32_t colour);
// The pick must be allowed.
void filler_pick(FillerBoard *board, uint32_t colour);

int diamonds_count(const Diamonds *diamonds);
// Whether the seat has more than half of the board.
bool filler_has_won(const FillerBoard *board, uint32_t seat);

// The colour that gains most now.
uint32_t filler_choose_greedily(const FillerBoard *board);
// Looks three picks ahead, for the board on which it is nearer than its opponent to the most diamonds.
uint32_t filler_choose_with_foresight(const FillerBoard *board);
