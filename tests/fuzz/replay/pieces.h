// An input is a byte that says what it is, then pieces: each a length of two bytes, and that many bytes.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef enum {
    INPUT_REPLAY,   // each piece is a ReplayPart
    INPUT_PACKETS,  // each is a state packet
    INPUT_MESSAGES, // each is a ServerMessage, and is also tried as a State
    INPUT_KIND_COUNT,
    INPUT_IS_BARE = 1 << 7, // without this flag, the start of a real match comes first
} InputKind;

// Gives the seeds, and returns the news that starts their match, packed.
GBytes *pieces_seed(void);
