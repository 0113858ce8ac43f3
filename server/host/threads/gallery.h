// Delayed spectators. They watch a copy of the match that is fed the same commands later, so nothing newer than the
// delay can reach them. The copy is made when the first one comes, who therefore waits out the delay.
#pragma once

#include "server/host/threads/audience.h"

typedef struct Gallery Gallery;

// NULL for a match that passes a save's limits.
Gallery *gallery_new(Match *live, int64_t delay_ticks);
void gallery_free(Gallery *gallery);

// Its members watch the copy.
Audience *gallery_audience(Gallery *gallery);

// Call before each command is applied to the live match.
void gallery_note_command(Gallery *gallery, size_t slot, const M44__Command *command);

// Call once a frame, also after the live match is over. False until there is something to show.
bool gallery_follow(Gallery *gallery);
// Whether the copy has got as far as the live match.
bool gallery_has_caught_up(const Gallery *gallery);
