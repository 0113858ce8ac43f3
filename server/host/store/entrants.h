// The colonies and the machines that anyone may play against, stock ones included, each kind on a ladder of its own.
// A `ladder` here is never LADDER_PLAYERS.
#pragma once

#include "common/room/room_state.h"
#include "server/host/store/database.h"

typedef struct {
    int64_t id; // unique over both ladders
    LadderKind ladder;
    char name[NAME_SIZE];
    uint32_t rating;
    int64_t games;
    GBytes *archive; // a .colony file; NULL for a stock entrant
} Entrant;

typedef struct {
    int64_t per_player;  // on the one ladder
    int64_t total_bytes; // on both
} EntrantQuota;

bool entrants_register_stock(Database *database, LadderKind ladder, const char *name, const char *description,
                             GError **error);

// Replaces the owner's entrant of that name, whose rating starts afresh unless nothing has changed. The entrant's id,
// rating and games are not read. These errors are sentences for the player.
bool entrants_store(Database *database, PlayerId owner, const Entrant *entrant, const char *description,
                    EntrantQuota quota, GError **error);
// With NO_PLAYER as the owner, anybody's. Says which ladder it was on.
bool entrants_delete(Database *database, int64_t id, PlayerId owner, LadderKind *ladder, GError **error);
bool entrants_fetch(Database *database, int64_t id, Entrant *entrant, GError **error);

// Best first: the top `count`, the stock ones and `player`'s. Rows have id, name, owner, owner_name, rating, games,
// wins and description.
json_t *entrants_ladder(Database *database, LadderKind ladder, int64_t count, PlayerId player, GError **error);

// Two different entrants, at random.
bool entrants_draw_pair(Database *database, LadderKind ladder, Entrant pair[2], GError **error);
// The same, where the first has played fewer than `games`. The ids are 0 if there is no such entrant, and while only
// stock ones are on the ladder.
bool entrants_draw_newcomer(Database *database, LadderKind ladder, int64_t games, Entrant pair[2], GError **error);
// `score` is the first one's: 0, 0.5 or 1. Does nothing if either has gone.
bool entrants_rate(Database *database, const Entrant pair[2], double score, GError **error);
