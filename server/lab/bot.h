// A client with no window that keeps playing: it brings a stock colony, starts its Main, and gives an order a second.
// Bots come in pairs, of which one hosts.
#pragma once

#include "common/base/random.h"
#include "protocol/session/session.h"

typedef struct {
    int matches_started;
    int refusals;
    GArray *latencies_ms; // of double: from sending an order to the state that follows from it
} BotFigures;

typedef struct Bot {
    Session *session;
    const struct Bot *host; // NULL for the host itself
    Random random;
    bool was_online;
    bool was_dropped;
    bool asked_to_join;
    uint32_t acted_on_revision;
    int64_t frame_us;
    int64_t order_due_us;
    int64_t order_sent_us;
    uint32_t awaited_order; // or 0
} Bot;

bool bot_open(Bot *bot, const Invite *server, int number, const Bot *host, GError **error);
void bot_play(Bot *bot, BotFigures *figures);
void bot_close(Bot *bot);
