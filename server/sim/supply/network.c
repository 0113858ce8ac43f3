#include "server/sim/supply/network.h"

#include <string.h>

enum { SPARE_ROOM = 1 }; // so that a first cut does not move every other patch

static uint32_t root_of(uint32_t *parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

// Climbs from both at once, hanging the one with the higher parent from the other's. So each parent is lower than its
// child, and the root of anything with a site in it is a fixed node.
static inline void unite(uint32_t *parents, uint32_t first, uint32_t second) {
    for (uint32_t a = parents[first], b = parents[second]; a != b; a = parents[first], b = parents[second]) {
        const uint32_t higher = a > b ? first : second;
        parents[higher] = MIN(a, b);
        second ^= first ^ higher;
        first = MAX(a, b);
    }
}

void network_rewire(Wiring *wiring, const Patch *patch) {
    wiring->is_current &= patch->join_count <= patch->wire_room;
    for (uint32_t i = 0; i < patch->wire_room && wiring->is_current; i++) {
        Wire *wire = &g_array_index(wiring->wires, Wire, patch->first_wire + i);
        const Join *join = i < patch->join_count ? &patch->joins[i] : NULL;
        *wire = join ? (Wire){patch->first_node + join->piece, *join->base + join->offset} : (Wire){0};
    }
}

static void wire_anew(const Supply *supply, Wiring *wiring, const GPtrArray *patches) {
    uint32_t wire_count = 0;
    wiring->node_count = supply->fixed_nodes;
    for (guint i = 0; i < patches->len; i++) {
        Patch *patch = g_ptr_array_index(patches, i);
        patch->first_node = wiring->node_count;
        patch->node_room = MAX(patch->node_room, patch->piece_count + SPARE_ROOM);
        wiring->node_count += patch->node_room;
        patch->first_wire = wire_count;
        patch->wire_room = MAX(patch->wire_room, patch->join_count + SPARE_ROOM);
        wire_count += patch->wire_room;
    }
    g_array_set_size(wiring->wires, wire_count);
    wiring->is_current = true;
    for (guint i = 0; i < patches->len; i++)
        network_rewire(wiring, g_ptr_array_index(patches, i));
}

static void apply_wires(Supply *supply, const GArray *wires, uint32_t *parents) {
    // The spare ones are sifted out first, which takes no branch.
    Wire *used = (Wire *)g_array_set_size(supply->wires, wires->len)->data;
    size_t count = 0;
    for (guint i = 0; i < wires->len; i++) {
        const Wire wire = used[count] = g_array_index(wires, Wire, i);
        count += wire.from != wire.to;
    }
    for (size_t i = 0; i < count; i++)
        unite(parents, used[i].from, used[i].to);
}

// Gives each fixed node's parent, when the pieces of those media are all that join them.
static uint32_t *link_media(Supply *supply, Owner *owner, Medium first, Medium last) {
    for (Medium medium = first; medium <= last; medium++) {
        Wiring *wiring = &owner->wirings[medium];
        if (!wiring->is_current)
            wire_anew(supply, wiring, owner->patches[medium]);
        // No fixed node hangs from a piece, so each medium can use the pieces' numbers afresh.
        const uint32_t count = wiring->node_count;
        uint32_t *parents = &g_array_index(g_array_set_size(supply->parents, count), uint32_t, 0);
        for (uint32_t node = medium == first ? 0 : supply->fixed_nodes; node < count; node++)
            parents[node] = node;
        apply_wires(supply, wiring->wires, parents);
    }
    return &g_array_index(supply->parents, uint32_t, 0);
}

static Station **no_heads(Supply *supply) {
    g_ptr_array_set_size(supply->heads, 0);
    g_ptr_array_set_size(supply->heads, (gint)supply->fixed_nodes);
    return (Station **)supply->heads->pdata;
}

// Sites come oldest first, so the first to ask is the head.
static Station *head_for(Station **heads, uint32_t *parents, Station *site) {
    Station **head = &heads[root_of(parents, site->node)];
    return *head = *head ? *head : site;
}

static void read_land(Supply *supply, const Colony *colony, uint32_t *parents) {
    Station **heads = no_heads(supply);
    FOR_STATIONS(site, &supply->owners[colony->number]) {
        if (!station_is_site(site))
            continue;
        site->reaches_harbour = false;
        site->land_head = head_for(heads, parents, site);
        site->land_head->reaches_harbour |= site->best[DUTY_HARBOUR] == SERVICE_WORKING;
    }
    for (guint i = 0; i < supply->deposits->len; i++) {
        RareDeposit *deposit = g_ptr_array_index(supply->deposits, i);
        if (deposit->site && deposit->site->unit->object.colony == colony->number && !deposit->at_sea)
            deposit->joined = root_of(parents, deposit->node) == root_of(parents, deposit->site->node);
    }
}

static void join_network(Station *station, Station *head) {
    station->head = head;
    station->next = NULL;
    if (station == head) {
        memset(head->pooled_g, 0, sizeof head->pooled_g);
        memset(head->sources, 0, sizeof head->sources);
    } else {
        head->last->next = station;
    }
    head->last = station;
    for (Store store = 0; store < STORE_COUNT; store++)
        head->pooled_g[store] += station->stores_g[store];
}

bool network_counts_deposit(const World *world, const RareDeposit *deposit) {
    if (!deposit->joined)
        return false;
    const TechLevels *levels = &world->colonies[deposit->site->unit->object.colony].status.levels;
    return levels->level[world->rules.supply.resource_techs[deposit->resource]] > 0;
}

static void read_networks(World *world, const Colony *colony, uint32_t *parents) {
    Supply *supply = world->supply;
    Owner *owner = &supply->owners[colony->number];
    Station **heads = no_heads(supply);
    FOR_STATIONS(site, owner) {
        if (station_is_site(site))
            join_network(site, head_for(heads, parents, site));
    }
    FOR_STATIONS(station, owner) {
        if (!station_is_site(station))
            join_network(station, station->site ? station->site->head : station);
    }
    for (guint i = 0; i < supply->deposits->len; i++) {
        const RareDeposit *deposit = g_ptr_array_index(supply->deposits, i);
        if (network_counts_deposit(world, deposit) && deposit->site->unit->object.colony == colony->number)
            deposit->site->head->sources[deposit->resource]++;
    }
    owner->reaches = 0;
    for (size_t other = 0; other < world->colony_count && owner->capital; other++) {
        const Station *capital = supply->owners[other].capital;
        if (capital && root_of(parents, capital->node) == root_of(parents, owner->capital->node))
            owner->reaches |= colony_set_of(other);
    }
}

// Returns whether they differ from those that were noted before. Each parent is lower than its child.
static bool note_roots(const Supply *supply, uint32_t *parents, GArray *roots) {
    for (uint32_t node = 0; node < supply->fixed_nodes; node++)
        parents[node] = parents[parents[node]];
    if (roots->len == supply->fixed_nodes && memcmp(roots->data, parents, roots->len * sizeof *parents) == 0)
        return false;
    g_array_append_vals(g_array_set_size(roots, 0), parents, supply->fixed_nodes);
    return true;
}

bool network_link(World *world, const Colony *colony) {
    Supply *supply = world->supply;
    Owner *owner = &supply->owners[colony->number];
    const bool *needs = owner->needs_linking;
    const bool by_sea = (needs[MEDIUM_WATER] || needs[MEDIUM_AIR]) &&
                        note_roots(supply, link_media(supply, owner, MEDIUM_WATER, MEDIUM_AIR), owner->sea_roots);
    const bool by_land = needs[MEDIUM_LAND] &&
                         note_roots(supply, link_media(supply, owner, MEDIUM_LAND, MEDIUM_LAND), owner->land_roots);
    memset(owner->needs_linking, 0, sizeof owner->needs_linking);
    if (!by_sea && !by_land)
        return false;
    g_array_append_vals(g_array_set_size(supply->parents, 0), owner->land_roots->data, supply->fixed_nodes);
    uint32_t *parents = &g_array_index(supply->parents, uint32_t, 0);
    if (by_land)
        read_land(supply, colony, parents);
    for (uint32_t node = 0; node < supply->fixed_nodes; node++) {
        if (g_array_index(owner->sea_roots, uint32_t, node) != node)
            unite(parents, node, g_array_index(owner->sea_roots, uint32_t, node));
    }
    read_networks(world, colony, parents);
    return true;
}
