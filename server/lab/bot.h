// A client with no window that keeps playing: it brings a stock colony, starts its Main, and gives an order a second.
// Bots play in pairs. A restless one also does what people do to a server: it chats, resigns, walks out, hangs up or
// vanishes, and comes back with its key.
#pragma once

#include "common/base/random.h"
#include "protocol/session/session.h"

// What restless bots have done.
typedef enum {
    BOT_CHATS,
    BOT_LISTINGS,
    BOT_RESIGNATIONS,
    BOT_WALK_OUTS,
    BOT_HANG_UPS,
    BOT_VANISHINGS,
    BOT_REJOINS, // of a running match
    BOT_VIEWINGS,
    BOT_RESULTS,
    BOT_DEED_COUNT,
} BotDeed;

typedef struct {
    int matches_started;
    int refusals;
    int deeds[BOT_DEED_COUNT];
    GArray *latencies_ms; // of double: from sending an order to the state that follows from it
} BotFigures;

typedef enum { BOT_FOUNDER, BOT_GUEST, BOT_SPECTATOR } BotRole;

typedef struct Bot {
    // The caller sets these.
    Invite server;
    int number;
    BotRole role;
    const struct Bot *partner; // the other player of its pair; for a spectator, the founder
    bool is_restless;

    Identity identity;
    Session *session; // NULL while it is away
    Random random;
    bool was_online;
    bool was_dropped; // not by its own choice
    bool has_started; // the match that it is about to enter
    bool is_returning;
    uint32_t acted_on_revision;
    int64_t entry_due_us; // the earliest time to ask for a room again
    int64_t whim_due_us;  // or, while it is away, the time of its return
    int64_t frame_us;
    int64_t order_due_us;
    int64_t order_sent_us;
    uint32_t awaited_order; // or 0
} Bot;

bool bot_open(Bot *bot, GError **error);
void bot_play(Bot *bot, BotFigures *figures);
void bot_close(Bot *bot);
