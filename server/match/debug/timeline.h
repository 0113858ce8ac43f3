// A match's past, as saves at intervals and every command between them. Any tick is a load and a short run away.
//
// "At a tick" means after it, and before the commands that enter then. After going back, the commands that were given
// later stay on the timeline and enter again at their ticks, until something new is noted.
#pragma once

#include "server/match/match.h"

typedef struct Timeline Timeline;

// It begins where the match stands. Its saves are thinned out to stay within `budget_bytes`.
Timeline *timeline_new(Match *match, size_t budget_bytes);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

int64_t timeline_first_tick(const Timeline *timeline);
int64_t timeline_last_tick(const Timeline *timeline);
size_t timeline_saved_bytes(const Timeline *timeline);

// ---- The match itself

// Takes a piece of journal with one entry, which the caller is about to apply. What lay ahead is dropped; but with
// `keeps_present`, the commands of this very tick still follow.
void timeline_note(Timeline *timeline, GBytes *entry, bool keeps_present);
// Whether any command has entered since the last tick.
bool timeline_has_commands(const Timeline *timeline);
// Applies the next command that is due again, and gives its piece of journal. NULL when there is none.
GBytes *timeline_repeat_command(Timeline *timeline);
// In place of match_tick, once no command is due.
void timeline_tick(Timeline *timeline);
// Takes the match to a tick from the first to the last. Its world and its behaviour are then new objects.
void timeline_go_to(Timeline *timeline, int64_t tick);

// ---- Copies, to look at the past with

// The last tick up to `tick` that has a save.
int64_t timeline_saved_tick(const Timeline *timeline, int64_t tick);
// A tick some way back, up to `ticks`, from which a copy reaches the present soon.
int64_t timeline_recent_tick(const Timeline *timeline, int64_t ticks);
// The match as it was at the tick. With `again`, the next copy of that tick will be quick.
Match *timeline_copy(Timeline *timeline, int64_t tick, bool again);
// Gives a copy the commands of its tick, as far as the match itself has had them.
void timeline_command_copy(const Timeline *timeline, Match *copy);
