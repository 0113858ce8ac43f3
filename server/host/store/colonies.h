// The colonies that anyone may play against, stock ones included, and their ladder.
#pragma once

#include "common/room/room_state.h"
#include "server/host/store/database.h"

typedef struct {
    int64_t id;
    char name[NAME_SIZE];
    uint32_t rating;
    GBytes *archive; // NULL for a stock colony
} StoredColony;

typedef struct {
    int64_t per_player;
    int64_t total_bytes;
} ColonyQuota;

bool colonies_register_stock(Database *database, const char *name, const char *description, GError **error);

// Replaces the owner's colony of that name, whose rating starts afresh unless nothing has changed. These errors are
// sentences for the player.
bool colonies_store(Database *database, PlayerId owner, const char *name, const char *description, GBytes *archive,
                    ColonyQuota quota, GError **error);
// With NO_PLAYER as the owner, anybody's.
bool colonies_delete(Database *database, int64_t id, PlayerId owner, GError **error);
bool colonies_fetch(Database *database, int64_t id, StoredColony *colony, GError **error);

// Best first: the top `count`, the stock ones and `player`'s. Rows have id, name, owner, owner_name, rating, games,
// wins and description.
json_t *colonies_ladder(Database *database, int64_t count, PlayerId player, GError **error);

// Two different colonies, at random.
bool colonies_draw_pair(Database *database, StoredColony pair[2], GError **error);
// `score` is the first one's: 0, 0.5 or 1. Does nothing if either has gone.
bool colonies_rate(Database *database, const StoredColony pair[2], double score, GError **error);
