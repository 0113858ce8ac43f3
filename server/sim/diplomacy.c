#include "server/sim/diplomacy.h"

#include "server/sim/supply/tiling.h"
#include "server/sim/supply/treaties.h"
#include "server/sim/supply/upkeep.h"

TreatyId treaty_id(const Treaty *treaty) {
    const unsigned subject = treaty->is_peace ? RESOURCE_COUNT : treaty->resource;
    return 1 + (subject * MAX_COLONIES + treaty->giver) * MAX_COLONIES + treaty->taker;
}

bool world_at_peace(const World *world, size_t colony, size_t other) {
    return !(hostile_sides(world, world->colonies[colony].side) >> world->colonies[other].side & 1);
}

bool world_trade_route(const World *world, size_t colony, size_t other) {
    return world->supply && treaties_have_route(world->supply, colony, other);
}

static bool is_party(const Treaty *treaty, size_t colony) {
    return treaty->giver == colony || treaty->taker == colony;
}

static size_t other_party(const Treaty *treaty, size_t colony) {
    return treaty->giver == colony ? treaty->taker : treaty->giver;
}

void world_treaties(const World *world, size_t colony, GArray *treaties) {
    for (guint i = 0; world->supply && i < world->supply->treaties->len; i++) {
        const Treaty *treaty = &g_array_index(world->supply->treaties, Treaty, i);
        if (is_party(treaty, colony))
            g_array_append_vals(treaties, treaty, 1);
    }
}

// NULL unless the colony is a party to it.
static Treaty *find(const World *world, size_t colony, TreatyId id, guint *index) {
    for (*index = 0; world->supply && *index < world->supply->treaties->len; ++*index) {
        Treaty *treaty = &g_array_index(world->supply->treaties, Treaty, *index);
        if (treaty_id(treaty) == id && is_party(treaty, colony))
            return treaty;
    }
    return NULL;
}

bool world_treaty(const World *world, size_t colony, TreatyId id, Treaty *treaty) {
    guint index = 0;
    const Treaty *found = find(world, colony, id, &index);
    if (found)
        *treaty = *found;
    return found != NULL;
}

static bool check_partner(const World *world, size_t colony, size_t other, GError **error) {
    if (!world->supply)
        return error_set(error, "there is no diplomacy without supply lines");
    return (other < world->colony_count && other != colony) || error_set(error, "there is no such other colony");
}

// Whatever was offered or agreed between the two sides is void, since it was for the state that they have left.
static void change_relations(World *world, Side *first, Side *second, AlertKind kind) {
    first->at_peace ^= side_set_of(second->number);
    second->at_peace ^= side_set_of(first->number);
    const GArray *treaties = world->supply->treaties;
    const SideSet both = side_set_of(first->number) | side_set_of(second->number);
    for (guint i = treaties->len; i-- > 0;) {
        const Treaty *treaty = &g_array_index(treaties, Treaty, i);
        if ((side_set_of(world->colonies[treaty->giver].side) | side_set_of(world->colonies[treaty->taker].side)) ==
            both)
            treaties_end(world, i);
    }
    ColonySet affected = 0;
    FOR_COLONIES(colony, world, first) {
        FOR_COLONIES(other, world, second) {
            treaties_tell(world, colony->number, other->number, kind);
            treaties_tell(world, other->number, colony->number, kind);
            affected |= colony_set_of(colony->number) | colony_set_of(other->number);
            colony->has_lost_contact = other->has_lost_contact = true;
        }
    }
    tiling_mark_all_stale(world, first, affected);
    supply_refresh(world);
}

static Side *side_of(World *world, size_t colony) {
    return &world->sides[world->colonies[colony].side];
}

bool world_declare_war(World *world, size_t colony, size_t other, GError **error) {
    if (!check_partner(world, colony, other, error))
        return false;
    if (side_of(world, colony) == side_of(world, other))
        return error_set(error, "allies cannot go to war with each other");
    if (!world_at_peace(world, colony, other))
        return error_set(error, "you are at war with them already");
    change_relations(world, side_of(world, colony), side_of(world, other), ALERT_WAR);
    return true;
}

static bool propose(World *world, const Treaty *offer, GError **error) {
    guint index = 0;
    Treaty *earlier = find(world, offer->proposer, treaty_id(offer), &index);
    if (earlier && earlier->in_force)
        return error_set(error, "that treaty is in force already; cancel it first");
    if (earlier && earlier->price_t == offer->price_t)
        return earlier->proposer == offer->proposer ||
               world_accept_treaty(world, offer->proposer, treaty_id(offer), offer->price_t, error);
    if (earlier)
        *earlier = *offer;
    else
        g_array_append_vals(world->supply->treaties, offer, 1);
    treaties_tell(world, other_party(offer, offer->proposer), offer->proposer, ALERT_OFFER);
    return true;
}

bool world_offer_peace(World *world, size_t colony, size_t other, GError **error) {
    if (!check_partner(world, colony, other, error))
        return false;
    if (world_at_peace(world, colony, other))
        return error_set(error, "you are at peace with them already");
    const Treaty offer = {(uint8_t)MIN(colony, other), (uint8_t)MAX(colony, other), (uint8_t)colony, .is_peace = true};
    return propose(world, &offer, error);
}

bool world_offer_resource(World *world, size_t colony, size_t giver, size_t taker, size_t resource, int64_t price_t,
                          GError **error) {
    g_assert(giver == colony || taker == colony);
    if (!check_partner(world, colony, giver == colony ? taker : giver, error))
        return false;
    if (resource >= RESOURCE_COUNT)
        return error_set(error, "there is no such resource");
    if (price_t < 0 || price_t > MAX_TREATY_PRICE_T)
        return error_set(error, "a treaty's price is from 0 to %d t of metal a minute", MAX_TREATY_PRICE_T);
    if (!world_at_peace(world, giver, taker))
        return error_set(error, "a resource treaty needs peace first");
    const Treaty offer = {(uint8_t)giver, (uint8_t)taker, (uint8_t)colony, .resource = (RareResource)resource,
                          .price_t = (int32_t)price_t};
    return propose(world, &offer, error);
}

static bool begin_trade(World *world, Treaty *treaty, GError **error) {
    if (!treaties_have_route(world->supply, treaty->giver, treaty->taker))
        return error_set(error, "no route joins the two capitals");
    if (treaties_spare_sources(world->supply, treaty->giver, treaty->resource) < 1)
        return error_set(error, "the giver's capital has no %s to spare", RESOURCE_NAMES[treaty->resource]);
    treaty->in_force = true;
    treaties_tally(world);
    treaties_tell(world, treaty->giver, treaty->taker, ALERT_TREATY_BEGUN);
    treaties_tell(world, treaty->taker, treaty->giver, ALERT_TREATY_BEGUN);
    return true;
}

bool world_accept_treaty(World *world, size_t colony, TreatyId id, int64_t price_t, GError **error) {
    if (world->supply)
        supply_refresh(world);
    guint index = 0;
    Treaty *treaty = find(world, colony, id, &index);
    if (!treaty || treaty->in_force || treaty->proposer == colony || treaty->price_t != price_t)
        return error_set(error, "that offer no longer stands");
    if (!treaty->is_peace)
        return begin_trade(world, treaty, error);
    if (!world_at_peace(world, treaty->giver, treaty->taker))
        change_relations(world, side_of(world, treaty->giver), side_of(world, treaty->taker), ALERT_PEACE);
    return true;
}

bool world_cancel_treaty(World *world, size_t colony, TreatyId id, GError **error) {
    guint index = 0;
    if (!find(world, colony, id, &index))
        return error_set(error, "there is no such treaty or offer");
    treaties_end(world, index);
    return true;
}
