// Matches, commands and in-process clients for the tests of server/match.
#pragma once

#include "protocol/view/view.h"
#include "server/match/viewer.h"
#include "tests/support/test.h"

// Two slots, each its own team. A slot is a stock colony's name, or NULL for a person.
MatchSetup fixture_setup(const char *first, const char *second, int32_t side_m);
Match *fixture_match(const char *first, const char *second, int32_t side_m);

// The id of the colony's base, which is its first unit.
ObjectId fixture_base(const Match *match, size_t slot);

// Orders one unit to run an algorithm, with one argument or with NULL.
bool fixture_order(Match *match, size_t slot, ObjectId unit, const char *algorithm, M44__Argument *argument,
                   GError **error);
void fixture_move(Match *match, size_t slot, ObjectId unit, Point to);
void fixture_produce(Match *match, size_t slot, const char *design);

// A viewer joined straight to a view.
typedef struct {
    Viewer *viewer;
    View *view;
    GChecksum *transcript; // of every byte sent
} Client;

Client *client_new(Match *match, size_t slot);
void client_free(Client *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Client, client_free)
void client_exchange(Client *client);

// Runs the match; `client` may be NULL.
void fixture_run(Match *match, Client *client, int ticks);
