#include "server/sim/supply/network.h"

#include <string.h>

static uint32_t root_of(uint32_t *parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

// The lower node becomes the root, so that of anything with a site in it is a fixed node.
static void unite(uint32_t *parents, uint32_t first, uint32_t second) {
    const uint32_t a = root_of(parents, first);
    const uint32_t b = root_of(parents, second);
    parents[MAX(a, b)] = MIN(a, b);
}

static void apply_joins(uint32_t *parents, const GPtrArray *patches) {
    for (guint i = 0; i < patches->len; i++) {
        const Patch *patch = g_ptr_array_index(patches, i);
        for (uint32_t j = 0; j < patch->join_count; j++) {
            const Join *join = &patch->joins[j];
            unite(parents, patch->first_node + join->piece, *join->base + join->offset);
        }
    }
}

// Gives each node's parent, when the pieces of those media are all that join the fixed ones.
static uint32_t *link_media(Supply *supply, const Owner *owner, Medium first, Medium last) {
    uint32_t count = supply->fixed_nodes;
    for (Medium medium = first; medium <= last; medium++) {
        for (guint i = 0; i < owner->patches[medium]->len; i++) {
            Patch *patch = g_ptr_array_index(owner->patches[medium], i);
            __builtin_prefetch(patch->joins);
            patch->first_node = count;
            count += patch->piece_count;
        }
    }
    uint32_t *parents = &g_array_index(g_array_set_size(supply->parents, count), uint32_t, 0);
    for (uint32_t node = 0; node < count; node++)
        parents[node] = node;
    for (Medium medium = first; medium <= last; medium++)
        apply_joins(parents, owner->patches[medium]);
    return parents;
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
