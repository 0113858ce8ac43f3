#include "server/match/fight.h"

#include "server/match/match_state.h"

#define FIGHT_MISSION "arena"

static bool check_entrants(const MatchSetup *setup, GError **error) {
    size_t members[MAX_COLONIES] = {0};
    size_t teams = 0;
    for (size_t i = 0; i < setup->slot_count; i++) {
        const MatchSlot *slot = &setup->slots[i];
        if (!slot->colony->machine)
            return error_set(error, "only machines fight in the arena, and %s is not one", slot->name);
        teams += members[slot->team] == 0;
        if (++members[slot->team] > MAX_FIGHT_TEAM)
            return error_set(error, "a team has %d machines at most", MAX_FIGHT_TEAM);
    }
    if (setup->slot_count > MAX_FIGHT_MACHINES)
        return error_set(error, "a fight has %d machines at most", MAX_FIGHT_MACHINES);
    return teams >= 2 || error_set(error, "a fight needs machines in two teams or more");
}

bool fight_prepare(MatchSetup *setup, FightStart start, GError **error) {
    g_autoptr(Bundle) files = check_entrants(setup, error) ? mission_read(FIGHT_MISSION, error) : NULL;
    if (!files || !mission_set_parameter(files, "start", start == FIGHT_START_RANDOM ? "random" : "facing", error))
        return false;
    g_clear_pointer(&setup->mission, mission_unref);
    setup->mission = mission_compile(setup->slots[0].colony->stock, files, error);
    if (!setup->mission)
        return false;
    if (setup->time_limit_s == 0)
        setup->time_limit_s = FIGHT_TIME_LIMIT_S;
    setup->mission->time_limit_s = setup->time_limit_s;
    return true;
}

Match *fight_next_round(Match *last, const MatchSetup *setup, GError **error) {
    const bool same_field = last && setup->mission && last->setup.mission == setup->mission && setup->mission->map &&
                            terrain_change_count(last->terrain) == 0;
    Terrain *field = same_field ? g_steal_pointer(&last->terrain) : NULL;
    match_free(last);
    return match_new_reusing(setup, field, error);
}
