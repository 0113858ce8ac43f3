#include "common/room/room_state.h"

RoomOptions room_default_options(uint64_t sector) {
    return (RoomOptions){
        .sector = sector,
        .width_m = DEFAULT_SECTOR_SIDE_M,
        .height_m = DEFAULT_SECTOR_SIDE_M,
        .unit_limit = DEFAULT_COLONY_UNITS,
        .slot_limit = MAX_COLONIES / 2,
        .spectator_delay_s = DEFAULT_SPECTATOR_DELAY_S,
    };
}

// Nobody commands a machine, so there is nothing that a spectator could give away.
RoomOptions room_arena_options(uint64_t field, ArenaStart start) {
    RoomOptions options = room_default_options(field);
    options.arena = start;
    options.unit_limit = 1;
    options.slot_limit = ARENA_TEAMS * MAX_FIGHT_TEAM;
    options.allow_spectators = true;
    options.spectator_delay_s = 0;
    return options;
}

bool room_options_check(const RoomOptions *options, GError **error) {
    if (MIN(options->width_m, options->height_m) < MIN_SECTOR_SIDE_M ||
        MAX(options->width_m, options->height_m) > MAX_SECTOR_SIDE_M)
        return error_set(error, "A sector's sides are %d to %d m.", MIN_SECTOR_SIDE_M, MAX_SECTOR_SIDE_M);
    if (options->wraps && options->width_m > MAX_WRAPPING_WIDTH_M)
        return error_set(error, "A sector that wraps is %d m wide at most.", MAX_WRAPPING_WIDTH_M);
    if (options->unit_limit < 1 || options->unit_limit > MAX_MATCH_UNITS)
        return error_set(error, "The unit limit is 1 to %d.", MAX_MATCH_UNITS);
    if (options->time_limit_s > MAX_TIME_LIMIT_S)
        return error_set(error, "The time limit is %d s at most.", MAX_TIME_LIMIT_S);
    if (options->spectator_delay_s > MAX_SPECTATOR_DELAY_S)
        return error_set(error, "The spectators' delay is %d s at most.", MAX_SPECTATOR_DELAY_S);
    if (options->slot_limit < 2 || options->slot_limit > MAX_COLONIES)
        return error_set(error, "A room has 2 to %d slots.", MAX_COLONIES);
    if (options->arena >= ARENA_START_COUNT)
        return error_set(error, "A fight starts face to face or at random.");
    if (options->arena != ARENA_NONE && (options->rated || options->slot_limit > ARENA_TEAMS * MAX_FIGHT_TEAM))
        return error_set(error, "An arena room is not rated, and has %d slots at most.", ARENA_TEAMS * MAX_FIGHT_TEAM);
    return true;
}

bool slot_settings_are_valid(const SlotSettings *settings) {
    return settings->team < MAX_COLONIES && settings->colour < MAX_COLONIES &&
           settings->difficulty < ROOM_DIFFICULTY_COUNT;
}

bool speed_is_valid(uint32_t speed_percent) {
    return speed_percent >= MIN_SPEED_PERCENT && speed_percent <= MAX_SPEED_PERCENT;
}

uint32_t room_team_size(const RoomState *room, uint32_t team) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < room->slot_count; i++)
        size += room->slots[i].settings.team == team;
    return size;
}

const Slot *room_slot_of(const RoomState *room, PlayerId player) {
    for (uint32_t i = 0; player != NO_PLAYER && i < room->slot_count; i++)
        if (room->slots[i].player == player)
            return &room->slots[i];
    return NULL;
}
