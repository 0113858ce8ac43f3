#include "server/match/match_state.h"
#include "server/match/mission_match.h"

// A script could work back from its random numbers to their seed, so a secret is passed through a one-way hash.
static uint64_t seed_of(const MatchSetup *setup) {
    enum { SEED_DIGITS = 16 };
    if (!setup->unknown_sector)
        return setup->sector;
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, setup->sector);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, number, -1);
    digest[SEED_DIGITS] = '\0';
    return g_ascii_strtoull(digest, NULL, 16);
}

static World *make_world(const Match *match, GError **error) {
    const MatchSetup *setup = &match->setup;
    ColonySetup colonies[MAX_COLONIES];
    Point homes[MAX_COLONIES];
    g_autoptr(GPtrArray) menus = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < setup->slot_count; i++) {
        const GPtrArray *designs = setup->slots[i].colony->designs;
        colonies[i] = (ColonySetup){.team = (int)setup->slots[i].team,
                                    .designs = (const Design *const *)designs->pdata,
                                    .design_count = colony_design_count(setup->slots[i].colony, setup->supply_lines)};
        if (setup->mission) {
            g_ptr_array_add(menus, g_ptr_array_new());
            mission_match_furnish(match, i, &colonies[i], g_ptr_array_index(menus, i), &homes[i]);
        }
    }
    const Stock *stock = setup->slots[0].colony->stock;
    const WorldSetup world = {
        .rules = &stock->rules,
        .terrain = match->terrain,
        .base = setup->staged ? NULL : stock->base,
        .colonies = colonies,
        .colony_count = setup->slot_count,
        .seed = seed_of(setup),
        .unit_limit = setup->unit_limit,
        .time_limit_ticks = (int64_t)setup->time_limit_s * TICKS_PER_SECOND,
        .renewable_ore = setup->renewable_ore,
        .supply_lines = setup->supply_lines,
        .endless = setup->staged || setup->mission,
    };
    return world_new(&world, error);
}

static bool starts_main(const MatchSetup *setup, size_t slot) {
    if (slot >= match_setup_entrant_count(setup))
        return mission_match_party(setup, slot)->starts_main;
    return !setup->slots[slot].is_person || (setup->mission && setup->mission->hands_off);
}

static Behaviour *make_behaviour(const MatchSetup *setup, World *world, GError **error) {
    BehaviourColony colonies[MAX_COLONIES];
    for (size_t i = 0; i < setup->slot_count; i++) {
        const MatchSlot *slot = &setup->slots[i];
        colonies[i] = (BehaviourColony){.program = slot->colony->program,
                                        .army_module = slot->colony->army_module,
                                        .starts_main = starts_main(setup, i),
                                        .difficulty = slot->difficulty};
    }
    return behaviour_new(world, colonies, setup->slot_count, error);
}

// A fight is open to every eye, and machines can neither build nor harm a colony's units.
static bool check_machines(const MatchSetup *setup, GError **error) {
    const bool is_fight = setup->slots[0].colony->machine && (setup->mission || setup->staged);
    for (size_t i = 0; i < setup->slot_count; i++) {
        if ((setup->slots[i].colony->machine != NULL) != is_fight)
            return error_set(error, "%s is a machine, and fights only other machines, in the arena",
                             setup->slots[is_fight ? 0 : i].name);
    }
    return true;
}

Match *match_new_on(const MatchSetup *setup, Terrain *terrain, GError **error) {
    g_assert(setup->slot_count >= 1 && setup->slot_count <= MAX_COLONIES);
    g_autoptr(Match) match = g_new0(Match, 1);
    match->setup = *setup;
    match->setup.width_m = terrain_width(terrain);
    match->setup.height_m = terrain_height(terrain);
    match->setup.islands = terrain_has_islands(terrain);
    match->setup.wraps = terrain_wraps(terrain);
    match->terrain = terrain;
    match_setup_hold(setup);
    match->world = check_machines(setup, error) ? make_world(match, error) : NULL;
    match->behaviour = match->world ? make_behaviour(setup, match->world, error) : NULL;
    if (!match->behaviour)
        return NULL;
    match->referee = setup->mission ? referee_new(match->behaviour, setup->mission) : NULL;
    history_observe(&match->history, match->world);
    return g_steal_pointer(&match);
}

static bool compile_on(Stock *stock, MatchSetup *setup, GError **error) {
    for (size_t i = 0; stock && i < setup->slot_count; i++) {
        Colony **colony = &setup->slots[i].colony;
        Colony *compiled =
            (*colony)->stock == stock ? colony_ref(*colony) : colony_compile(stock, (*colony)->files, error);
        if (!compiled) {
            g_prefix_error(error, "the colony of %s does not compile with this match's stock\n", setup->slots[i].name);
            return false;
        }
        colony_unref(*colony);
        *colony = compiled;
    }
    return true;
}

static Terrain *make_terrain(const MatchSetup *setup, GError **error) {
    const SectorSpec spec = {.number = setup->sector,
                             .width = setup->width_m,
                             .height = setup->height_m,
                             .start_count = (int32_t)setup->slot_count,
                             .islands = setup->islands,
                             .wraps = setup->wraps};
    return setup->mission ? mission_terrain(setup->mission, spec, error) : terrain_generate(spec, error);
}

Match *match_new(const MatchSetup *setup, GError **error) {
    return match_new_reusing(setup, NULL, error);
}

Match *match_new_reusing(const MatchSetup *setup, Terrain *spare, GError **error) {
    g_autoptr(Terrain) held = spare;
    g_auto(MatchSetup) whole = *setup;
    match_setup_hold(&whole);
    whole.stock = NULL;
    if (!compile_on(setup->mission ? setup->mission->stock : setup->stock, &whole, error) ||
        (whole.mission && !mission_match_complete(&whole, error)))
        return NULL;
    Terrain *terrain = held ? g_steal_pointer(&held) : make_terrain(&whole, error);
    g_autoptr(Match) match = terrain ? match_new_on(&whole, terrain, error) : NULL;
    return match && (!whole.mission || mission_match_begin(match, error)) ? g_steal_pointer(&match) : NULL;
}

void match_slot_seat(MatchSlot *slot, Colony *colony) {
    slot->colony = colony_ref(colony);
    g_strlcpy(slot->name, colony->name, sizeof slot->name);
}

void match_setup_hold(const MatchSetup *setup) {
    for (size_t i = 0; i < setup->slot_count; i++)
        colony_ref(setup->slots[i].colony);
    if (setup->mission)
        mission_ref(setup->mission);
}

void match_setup_clear(MatchSetup *setup) {
    for (size_t i = 0; i < setup->slot_count; i++)
        g_clear_pointer(&setup->slots[i].colony, colony_unref);
    g_clear_pointer(&setup->mission, mission_unref);
}

void match_free(Match *match) {
    if (!match)
        return;
    g_clear_pointer(&match->referee, referee_free);
    g_clear_pointer(&match->behaviour, behaviour_free);
    g_clear_pointer(&match->world, world_free);
    terrain_free(match->terrain);
    match_setup_clear(&match->setup);
    for (size_t i = 0; i < MAX_COLONIES; i++)
        g_clear_pointer(&match->first_colonies[i], colony_unref);
    g_free(match);
}

void match_tick(Match *match) {
    world_tick(match->world);
    behaviour_tick(match->behaviour);
    if (match->referee)
        mission_match_tick(match);
    history_observe(&match->history, match->world);
}

int64_t match_unit_count(const Match *match) {
    int64_t units = 0;
    for (size_t colony = 0; colony < world_colony_count(match->world); colony++)
        units += world_colony(match->world, colony)->unit_count;
    return units;
}

bool match_is_large(const Match *match) {
    enum { LEAST_UNITS = 1000 };
    return match_unit_count(match) >= LEAST_UNITS;
}

int64_t match_now(const Match *match) {
    return world_now(match->world);
}

bool match_over(const Match *match) {
    return world_outcome(match->world).end != END_NONE;
}

bool match_is_fight(const Match *match) {
    return match->setup.slots[0].colony->machine != NULL;
}

void match_resign(Match *match, size_t slot) {
    world_resign(match->world, slot);
}

void match_set_time_limit(Match *match, uint32_t time_limit_s) {
    match->setup.time_limit_s = time_limit_s;
    world_set_time_limit(match->world, (int64_t)time_limit_s * TICKS_PER_SECOND);
}

const MatchSetup *match_setup(const Match *match) {
    return &match->setup;
}

Terrain *match_terrain(const Match *match) {
    return match->terrain;
}

World *match_world(const Match *match) {
    return match->world;
}

Behaviour *match_behaviour(const Match *match) {
    return match->behaviour;
}

Referee *match_referee(const Match *match) {
    return match->referee;
}
