#include "server/match/match_state.h"

static World *make_world(const MatchSetup *setup, Terrain *terrain, GError **error) {
    ColonySetup colonies[MAX_COLONIES];
    for (size_t i = 0; i < setup->slot_count; i++) {
        const GPtrArray *designs = setup->slots[i].colony->designs;
        colonies[i] = (ColonySetup){.team = (int)setup->slots[i].team,
                                    .designs = (const Design *const *)designs->pdata,
                                    .design_count = designs->len};
    }
    const Stock *stock = setup->slots[0].colony->stock;
    const WorldSetup world = {
        .rules = &stock->rules,
        .terrain = terrain,
        .base = setup->staged ? NULL : stock->base,
        .colonies = colonies,
        .colony_count = setup->slot_count,
        .seed = setup->sector,
        .unit_limit = setup->unit_limit,
        .time_limit_ticks = (int64_t)setup->time_limit_s * TICKS_PER_SECOND,
        .renewable_ore = setup->renewable_ore,
        .endless = setup->staged,
    };
    return world_new(&world, error);
}

static Behaviour *make_behaviour(const MatchSetup *setup, World *world, GError **error) {
    BehaviourColony colonies[MAX_COLONIES];
    for (size_t i = 0; i < setup->slot_count; i++) {
        const MatchSlot *slot = &setup->slots[i];
        colonies[i] = (BehaviourColony){.program = slot->colony->program,
                                        .army_module = slot->colony->army_module,
                                        .starts_main = !slot->is_person,
                                        .difficulty = slot->difficulty};
    }
    return behaviour_new(world, colonies, setup->slot_count, error);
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
    for (size_t i = 0; i < setup->slot_count; i++)
        colony_ref(setup->slots[i].colony);
    match->world = make_world(setup, terrain, error);
    match->behaviour = match->world ? make_behaviour(setup, match->world, error) : NULL;
    if (!match->behaviour)
        return NULL;
    history_observe(&match->history, match->world);
    return g_steal_pointer(&match);
}

Match *match_new(const MatchSetup *setup, GError **error) {
    Terrain *terrain = terrain_generate((SectorSpec){.number = setup->sector,
                                                     .width = setup->width_m,
                                                     .height = setup->height_m,
                                                     .start_count = (int32_t)setup->slot_count,
                                                     .islands = setup->islands,
                                                     .wraps = setup->wraps},
                                        error);
    return terrain ? match_new_on(setup, terrain, error) : NULL;
}

void match_slot_seat(MatchSlot *slot, Colony *colony) {
    slot->colony = colony_ref(colony);
    g_strlcpy(slot->name, colony->name, sizeof slot->name);
}

void match_setup_clear(MatchSetup *setup) {
    for (size_t i = 0; i < setup->slot_count; i++)
        g_clear_pointer(&setup->slots[i].colony, colony_unref);
}

void match_free(Match *match) {
    if (!match)
        return;
    g_clear_pointer(&match->behaviour, behaviour_free);
    g_clear_pointer(&match->world, world_free);
    terrain_free(match->terrain);
    match_setup_clear(&match->setup);
    g_free(match);
}

void match_tick(Match *match) {
    world_tick(match->world);
    behaviour_tick(match->behaviour);
    history_observe(&match->history, match->world);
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
