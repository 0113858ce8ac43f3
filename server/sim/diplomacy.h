// War, peace and resource treaties, which exist with supply lines. Sides begin at war. Peace binds whole sides, and a
// resource treaty two colonies, which may be allies. Each deed takes effect at once, or gives an error for the player.
#pragma once

#include "common/base/error.h"
#include "common/rules/supply_rules.h"
#include "server/sim/ids.h"

// Follows from the parties and the subject alone, so it tells nothing of others' dealings. 0 is none.
typedef uint32_t TreatyId;

// An offer of peace vanishes when it is accepted; its giver is the party with the lower number.
typedef struct {
    uint8_t giver, taker, proposer;
    bool is_peace;
    RareResource resource;
    int32_t price_t; // of metal a minute, from the taker's capital to the giver's
    bool in_force;
} Treaty;

TreatyId treaty_id(const Treaty *treaty);

// True for allies too.
bool world_at_peace(const World *world, size_t colony, size_t other);
// Whether a whole route joins the two capitals, in the network of one colony or of the other.
bool world_trade_route(const World *world, size_t colony, size_t other);

// Appends a Treaty for each offer or treaty that the colony is a party to, oldest first.
void world_treaties(const World *world, size_t colony, GArray *treaties);
// False unless it exists and the colony is a party.
bool world_treaty(const World *world, size_t colony, TreatyId id, Treaty *treaty);

// These take any values.

bool world_declare_war(World *world, size_t colony, size_t other, GError **error);
// Offered by both, it is made.
bool world_offer_peace(World *world, size_t colony, size_t other, GError **error);
// The colony must be the giver or the taker. The offer replaces any earlier one for that resource, in that direction.
bool world_offer_resource(World *world, size_t colony, size_t giver, size_t taker, size_t resource, int64_t price_t,
                          GError **error);
// Fails unless the price is still that one.
bool world_accept_treaty(World *world, size_t colony, TreatyId id, int64_t price_t, GError **error);
// Ends a treaty, or refuses or withdraws an offer.
bool world_cancel_treaty(World *world, size_t colony, TreatyId id, GError **error);
