#include "server/match/mission_match.h"

static uint32_t unused_colour(const MatchSetup *setup) {
    uint32_t used = 0;
    for (size_t i = 0; i < setup->slot_count; i++)
        used |= 1U << setup->slots[i].colour;
    return (uint32_t)__builtin_ctz(~used);
}

static void seat_party(MatchSetup *setup, const MissionParty *party) {
    MatchSlot slot = {.colony = colony_ref(party->colony),
                      .team = (uint32_t)party->team,
                      .colour = unused_colour(setup),
                      .difficulty = (Difficulty)party->difficulty};
    g_strlcpy(slot.name, party->name, sizeof slot.name);
    slot.name[0] = g_ascii_toupper(slot.name[0]);
    setup->slots[setup->slot_count++] = slot;
}

static void seat_entrant(MatchSlot *slot, const MissionParty *entrants) {
    if (entrants->team >= 0)
        slot->team = (uint32_t)entrants->team;
    if (entrants->colony) {
        colony_unref(slot->colony);
        slot->colony = colony_ref(entrants->colony);
    }
}

bool mission_match_complete(MatchSetup *setup, GError **error) {
    const Mission *mission = setup->mission;
    if (setup->slot_count < mission->least_entrants || setup->slot_count > mission->most_entrants)
        return error_set(error, "this mission takes %u to %u colonies, not %zu", mission->least_entrants,
                         mission->most_entrants, setup->slot_count);
    for (size_t i = 0; i < setup->slot_count; i++)
        seat_entrant(&setup->slots[i], &mission->entrants);
    for (size_t i = 0; i < mission->party_count; i++)
        seat_party(setup, &mission->parties[i]);
    setup->sector = mission->has_sector ? mission->sector : setup->sector;
    setup->unit_limit = mission->unit_limit;
    setup->time_limit_s = mission->time_limit_s;
    setup->renewable_ore = mission->renewable_ore;
    setup->supply_lines = mission->supply_lines;
    return true;
}

const MissionParty *mission_match_party(const MatchSetup *setup, size_t slot) {
    const size_t entrant_count = match_setup_entrant_count(setup);
    return slot < entrant_count ? &setup->mission->entrants : &setup->mission->parties[slot - entrant_count];
}

static bool can_build(const MissionParty *party, const Colony *colony, Design *design) {
    return !party->builds || g_strv_contains((const char *const *)party->builds, design->name) ||
           g_ptr_array_find(colony->own_designs, design, NULL);
}

void mission_match_furnish(const Match *match, size_t slot, ColonySetup *colony, GPtrArray *designs, Point *home) {
    const MissionParty *party = mission_match_party(&match->setup, slot);
    const Colony *source = match->setup.slots[slot].colony;
    for (guint i = 0; i < colony->design_count; i++) {
        Design *design = g_ptr_array_index(source->designs, i);
        const bool is_buildable = can_build(party, source, design);
        g_ptr_array_insert(designs, is_buildable ? (gint)(designs->len - colony->unbuildable_count) : -1, design);
        colony->unbuildable_count += !is_buildable;
    }
    colony->designs = (const Design *const *)designs->pdata;

    const size_t start = (size_t)party->start + (party == &match->setup.mission->entrants ? slot : 0);
    *home = start < terrain_start_count(match->terrain)
                ? terrain_start(match->terrain, start)
                : cell_centre((Cell){terrain_width(match->terrain) / 2, terrain_height(match->terrain) / 2});
    colony->home = home;
    colony->baseless = !party->has_base;
}

static bool place_units(Match *match, size_t slot, const MissionUnits *units, GError **error) {
    const int32_t design = world_find_design(match->world, slot, units->design);
    int32_t placed = 0;
    while (design >= 0 && placed < units->count &&
           world_spawn(match->world, slot, (size_t)design, units->position) != 0)
        placed++;
    if (placed == units->count)
        return true;
    const Bundle *files = match->setup.mission->files;
    g_autofree char *place = bundle_describe_path(files, mission_file(files, MISSION_MANIFEST)->path);
    if (design < 0)
        return error_at(error, place, units->line, 1,
                        "%s is not among that colony's designs; it may need supply_lines = yes", units->design);
    return error_at(error, place, units->line, 1, "there is no room for a %s there, or it passes the limit of units",
                    units->design);
}

bool mission_match_begin(Match *match, GError **error) {
    for (size_t slot = 0; slot < match->setup.slot_count; slot++) {
        const MissionParty *party = mission_match_party(&match->setup, slot);
        if (party->metal_g >= 0)
            world_set_metal(match->world, slot, party->metal_g);
        const bool is_further_entrant = slot > 0 && party == &match->setup.mission->entrants;
        for (guint i = 0; !is_further_entrant && i < party->units->len; i++) {
            if (!place_units(match, slot, &g_array_index(party->units, MissionUnits, i), error))
                return false;
        }
    }
    return true;
}

static bool have_all_resigned(const Match *match) {
    const size_t entrant_count = match_setup_entrant_count(&match->setup);
    size_t resigned = 0;
    for (size_t slot = 0; slot < entrant_count; slot++)
        resigned += world_colony(match->world, slot)->resigned;
    return resigned > 0 && resigned == entrant_count;
}

void mission_match_tick(Match *match) {
    const int64_t limit_ticks = (int64_t)match->setup.time_limit_s * TICKS_PER_SECOND;
    if (have_all_resigned(match))
        world_declare(match->world, (Outcome){END_DESTROYED, -1});
    referee_tick(match->referee);
    if (limit_ticks > 0 && world_now(match->world) >= limit_ticks)
        world_declare(match->world, (Outcome){END_TIME, -1});
}
