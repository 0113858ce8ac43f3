// One match: a world, its colonies' programs, and the commands that enter between ticks. It belongs to one thread at
// a time, and is a pure function of its set-up and its commands.
#pragma once

#include "common/base/arena.h"
#include "common/base/limits.h"
#include "common/colony/colony.h"
#include "protocol/schema/match.pb-c.h"
#include "server/behaviour/behaviour.h"
#include "server/behaviour/referee/referee.h"
#include "server/sim/world.h"

typedef struct Match Match;

typedef struct {
    char name[NAME_SIZE];
    Colony *colony; // never NULL; all of a match's have the same stock
    uint32_t team;  // below MAX_COLONIES, as is the colour
    uint32_t colour;
    bool is_person; // otherwise its army's Main starts by itself
    Difficulty difficulty;
} MatchSlot;

typedef struct {
    uint64_t sector;
    bool unknown_sector; // until the end, no client or script may learn the number
    int32_t width_m;
    int32_t height_m;
    bool islands;
    bool wraps;
    int32_t unit_limit;    // for each colony
    uint32_t time_limit_s; // 0 for none
    bool renewable_ore;
    bool supply_lines;
    bool staged; // no bases and no outcome: whoever runs it places the units, and judges
    MatchSlot slots[MAX_COLONIES];
    size_t slot_count;
    // With a mission, match_new takes the slots for its entrants, adds its parties, and uses its ground and limits.
    Mission *mission;
    // Borrowed, or NULL. match_new compiles again any colony that is not on this stock, or on the mission's.
    Stock *stock;
} MatchSetup;

// The slots of a match that are not its mission's parties.
static inline size_t match_setup_entrant_count(const MatchSetup *setup) {
    return setup->slot_count - (setup->mission ? setup->mission->party_count : 0);
}

// Gives the slot a reference to the colony, and its name.
void match_slot_seat(MatchSlot *slot, Colony *colony);
// Takes references to a set-up's colonies and mission, and lets go of them.
void match_setup_hold(const MatchSetup *setup);
void match_setup_clear(MatchSetup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchSetup, match_setup_clear)

// Takes its own references to the colonies.
Match *match_new(const MatchSetup *setup, GError **error);
// The same on ground that is not the sector's. Takes the terrain, even on failure.
Match *match_new_on(const MatchSetup *setup, Terrain *terrain, GError **error);
void match_free(Match *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Match, match_free)

void match_tick(Match *match);
int64_t match_now(const Match *match);
int64_t match_unit_count(const Match *match);
// Whether saving or recording it takes long enough to be shared among threads and ticks.
bool match_is_large(const Match *match);
bool match_over(const Match *match);
// Whether its slots hold machines. See fight.h.
bool match_is_fight(const Match *match);

// Checks all of a player's command, which may hold anything. Units that have died meanwhile are passed over; the error
// is for the player, and is set when nobody could obey.
bool match_apply_command(Match *match, size_t slot, const M44__Command *command, GError **error);
void match_resign(Match *match, size_t slot);

// 0 for none. It is set-up, and no part of the hash.
void match_set_time_limit(Match *match, uint32_t time_limit_s);

const MatchSetup *match_setup(const Match *match);
Terrain *match_terrain(const Match *match);
World *match_world(const Match *match);
Behaviour *match_behaviour(const Match *match);
Referee *match_referee(const Match *match); // NULL outside a mission

// How things stand; STOPPED if it is not over. It lives in the arena.
M44__MatchResult *match_result(const Match *match, Arena *arena);

// ---- Between ticks

uint64_t match_hash(Match *match);
// A save holds the rules and all source, the stock's too, so it needs no other file.
GBytes *match_save(Match *match);
// The two halves of match_save. Only the first holds up the match: the second can run on any thread.
// `hash`, unless NULL, is set to match_hash for little more.
Archive *match_snapshot(Match *match, uint64_t *hash);
GBytes *match_pack_snapshot(const Archive *snapshot);

Match *match_load(GBytes *save, GError **error);
// For a save of `like` at another time. It compiles only the colonies whose source differs.
Match *match_load_like(GBytes *save, const Match *like, GError **error);
// A saved game may hold the replay so far as well. `replay` is set to that, which may be empty, unless it is NULL.
Match *match_load_file(const char *path, GBytes **replay, GError **error);
