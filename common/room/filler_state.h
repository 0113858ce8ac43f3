// A room's game of Filler as its members see it: plain values, which the lobby changes and the client draws.
#pragma once

#include "common/room/room_state.h"

// A diamond lies at each (x, y) whose sum is even, and its four neighbours are the diagonal ones. Their number is odd,
// so no game is drawn.
enum {
    FILLER_WIDTH = 45,
    FILLER_HEIGHT = 25,
    FILLER_DIAMONDS = (FILLER_WIDTH * FILLER_HEIGHT + 1) / 2,
    FILLER_COLOURS = 8,
    FILLER_SEATS = 2,
};

// Bit x of row y.
typedef struct {
    uint64_t rows[FILLER_HEIGHT];
} Diamonds;

// Seat 0 starts in the bottom left corner, and seat 1 in the top right.
typedef struct {
    Diamonds unclaimed[FILLER_COLOURS];
    Diamonds domains[FILLER_SEATS];
    uint32_t colours[FILLER_SEATS];
    uint32_t turn; // the seat that picks next
} FillerBoard;

// Who is to have the second seat.
typedef enum {
    FILLER_OTHER_MEMBER,
    FILLER_SAME_COMPUTER, // two people at one keyboard
    FILLER_EASY,
    FILLER_HARD,
    FILLER_OPPONENT_COUNT
} FillerOpponent;

typedef enum { FILLER_EMPTY, FILLER_WAITING, FILLER_PLAYING, FILLER_OVER, FILLER_PHASE_COUNT } FillerPhase;

typedef struct {
    FillerPhase phase;
    FillerOpponent opponent;
    PlayerId players[FILLER_SEATS]; // NO_PLAYER for a computer, or a seat that waits
    uint32_t wins[FILLER_SEATS];    // since these two sat down
    uint32_t picks;                 // since the table was opened
    FillerBoard board;
} FillerTable;

static inline bool diamonds_have(const Diamonds *diamonds, int x, int y) {
    return x >= 0 && x < FILLER_WIDTH && y >= 0 && y < FILLER_HEIGHT && (diamonds->rows[y] >> x & 1) != 0;
}
