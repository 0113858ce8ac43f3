#include "lobby/room_private.h"

#include <string.h>

enum { NOT_FOUND = -1 };

// ---- Finding

static int index_of_player(const RoomState *state, PlayerId player) {
    const Slot *slot = room_slot_of(state, player);
    return slot ? (int)(slot - state->slots) : NOT_FOUND;
}

static int index_of_slot(const RoomState *state, uint32_t slot_id) {
    for (uint32_t i = 0; i < state->slot_count; i++)
        if (state->slots[i].id == slot_id)
            return (int)i;
    return NOT_FOUND;
}

static int index_of_spectator(const RoomState *state, PlayerId player) {
    for (uint32_t i = 0; i < state->spectator_count; i++)
        if (state->spectators[i].player == player)
            return (int)i;
    return NOT_FOUND;
}

// ---- Changing the set-up

static bool check_open(const Room *room, GError **error) {
    return room->state.phase == ROOM_OPEN || refuse(error, N_("The match has already begun."));
}

static bool check_free_slot(const Room *room, GError **error) {
    const RoomState *state = &room->state;
    const bool mission_is_full = room_has_mission(state) && state->slot_count >= state->mission.most_slots;
    return (state->slot_count < state->options.slot_limit && !mission_is_full) ||
           refuse(error, N_("The room is full."));
}

static void revise(RoomState *state) {
    state->revision++;
    for (uint32_t i = 0; i < state->slot_count; i++)
        state->slots[i].ready = state->slots[i].player == NO_PLAYER;
}

static SlotSettings unused_settings(const RoomState *state) {
    uint32_t teams = 0;
    uint32_t colours = 0;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        teams |= 1U << state->slots[i].settings.team;
        colours |= 1U << state->slots[i].settings.colour;
    }
    const uint32_t smaller_side = room_team_size(state, 1) < room_team_size(state, 0) ? 1 : 0;
    return (SlotSettings){state->options.arena != ARENA_NONE ? smaller_side : (uint32_t)__builtin_ctz(~teams),
                          (uint32_t)__builtin_ctz(~colours), ROOM_NORMAL};
}

static Slot *add_slot(Room *room, Person person, SlotSettings settings) {
    Slot *slot = &room->state.slots[room->state.slot_count++];
    *slot = (Slot){.id = ++room->last_slot_id,
                   .player = person.id,
                   .settings = settings,
                   .connected = true,
                   .rating = person.rating};
    g_strlcpy(slot->name, person.name, sizeof slot->name);
    revise(&room->state);
    return slot;
}

static void delete_slot(RoomState *state, int index) {
    state->slot_count--;
    memmove(&state->slots[index], &state->slots[index + 1], (state->slot_count - index) * sizeof(Slot));
    revise(state);
}

static void add_spectator(RoomState *state, Person person) {
    Spectator *spectator = &state->spectators[state->spectator_count++];
    spectator->player = person.id;
    g_strlcpy(spectator->name, person.name, sizeof spectator->name);
}

static bool check_options(const Room *room, const RoomOptions *options, GError **error) {
    if (!room_options_check(options, error))
        return false;
    if (options->slot_limit < room->state.slot_count)
        return refuse(error, N_("More slots than that are taken; remove some first."));
    if ((options->arena == ARENA_NONE) != (room->state.options.arena == ARENA_NONE))
        return refuse(error, N_("A room is for colonies or for machines from the time that it is made."));
    return true;
}

bool room_open(Room *room, uint32_t id, const char *name, const RoomOptions *options, RoomLimits limits,
               GError **error) {
    *room = (Room){.state = {.id = id, .options = *options, .speed_percent = NORMAL_SPEED_PERCENT}, .limits = limits};
    g_strlcpy(room->state.name, name, sizeof room->state.name);
    return check_options(room, options, error);
}

bool room_set_options(Room *room, PlayerId actor, const RoomOptions *options, GError **error) {
    if (!check_host(room, actor, error) || !check_open(room, error) || !check_options(room, options, error))
        return false;
    room->state.options = *options;
    for (uint32_t i = room->state.spectator_count; !options->allow_spectators && i-- > 0;)
        if (room->state.spectators[i].player != actor)
            room_leave(room, room->state.spectators[i].player);
    revise(&room->state);
    return true;
}

bool room_may_set_mission(const Room *room, PlayerId actor, GError **error) {
    if (room->state.options.arena != ARENA_NONE)
        return refuse(error, N_("This room is for machines, not colonies."));
    return check_host(room, actor, error) && check_open(room, error);
}

bool room_set_mission(Room *room, PlayerId actor, const RoomMission *mission, GError **error) {
    if (!room_may_set_mission(room, actor, error))
        return false;
    if (mission->title[0] != '\0' && room->state.slot_count > mission->most_slots)
        return refuse(error, N_("More slots are taken than this mission has; remove some first."));
    room->state.mission = *mission;
    if (mission->width_m > 0) {
        room->state.options.width_m = mission->width_m;
        room->state.options.height_m = mission->height_m;
        room->state.options.wraps &= mission->width_m <= MAX_WRAPPING_WIDTH_M;
    }
    revise(&room->state);
    return true;
}

bool room_may_add_computer(const Room *room, PlayerId actor, GError **error) {
    return check_host(room, actor, error) && check_open(room, error) && check_free_slot(room, error);
}

// `slot` is the one that is to have them, or NULL for a new one.
static bool check_settings(const RoomState *state, const Slot *slot, const SlotSettings *settings, GError **error) {
    const bool is_arena = state->options.arena != ARENA_NONE;
    if (!slot_settings_are_valid(settings) || (is_arena && settings->team >= ARENA_TEAMS))
        return refuse(error, N_("There is no such team, colour or difficulty."));
    return !is_arena || (slot && slot->settings.team == settings->team) ||
           room_team_size(state, settings->team) < MAX_FIGHT_TEAM || refuse(error, N_("That side is full."));
}

bool room_add_computer(Room *room, PlayerId actor, Person colony, uint32_t team, uint32_t difficulty, uint32_t *slot_id,
                       GError **error) {
    SlotSettings settings = unused_settings(&room->state);
    settings.team = team == OWN_TEAM ? settings.team : team;
    settings.difficulty = difficulty;
    if (!room_may_add_computer(room, actor, error) || !check_settings(&room->state, NULL, &settings, error))
        return false;
    Slot *slot = add_slot(room, colony, settings);
    g_strlcpy(slot->colony, colony.name, sizeof slot->colony);
    *slot_id = slot->id;
    return true;
}

bool room_may_choose_colony(const Room *room, PlayerId actor, GError **error) {
    return check_open(room, error) &&
           (room_slot_of(&room->state, actor) || refuse(error, N_("A spectator has no colony.")));
}

bool room_choose_colony(Room *room, PlayerId actor, const char *colony, GError **error) {
    if (!room_may_choose_colony(room, actor, error))
        return false;
    g_strlcpy(room->state.slots[index_of_player(&room->state, actor)].colony, colony, NAME_SIZE);
    revise(&room->state);
    return true;
}

static Slot *slot_to_change(Room *room, uint32_t slot_id, GError **error) {
    const int index = index_of_slot(&room->state, slot_id);
    if (!check_open(room, error) || (index == NOT_FOUND && !refuse(error, N_("That slot is gone."))))
        return NULL;
    return &room->state.slots[index];
}

bool room_configure_slot(Room *room, PlayerId actor, uint32_t slot_id, const SlotSettings *settings, GError **error) {
    Slot *slot = slot_to_change(room, slot_id, error);
    if (!slot || (slot->player != actor && !check_host(room, actor, error)) ||
        !check_settings(&room->state, slot, settings, error))
        return false;
    for (uint32_t i = 0; i < room->state.slot_count; i++)
        if (room->state.slots[i].settings.colour == settings->colour)
            room->state.slots[i].settings.colour = slot->settings.colour;
    slot->settings = *settings;
    revise(&room->state);
    return true;
}

bool room_remove_slot(Room *room, PlayerId actor, uint32_t slot_id, GError **error) {
    const Slot *slot = check_host(room, actor, error) ? slot_to_change(room, slot_id, error) : NULL;
    if (!slot)
        return false;
    if (slot->player == actor)
        return refuse(error, N_("To give up your own slot, leave the room."));
    delete_slot(&room->state, index_of_slot(&room->state, slot_id));
    return true;
}

void room_set_ready(Room *room, PlayerId actor, uint32_t revision, bool ready) {
    const int index = index_of_player(&room->state, actor);
    if (room->state.phase == ROOM_OPEN && index != NOT_FOUND && (!ready || revision == room->state.revision))
        room->state.slots[index].ready = ready;
}

// ---- Coming and going

static bool check_may_watch(const Room *room, GError **error) {
    if (room->state.host != NO_PLAYER && !room->state.options.allow_spectators)
        return refuse(error, N_("This room allows no spectators."));
    return room->state.spectator_count < MAX_SPECTATORS ||
           refuse(error, N_("The room has no place for more spectators."));
}

static bool check_welcome(const Room *room, PlayerId player, const Password *password, GError **error) {
    for (size_t i = 0; i < MAX_BARRED; i++)
        if (room->barred[i] == player)
            return refuse(error, N_("The host has barred you from this room."));
    return !room->state.locked || g_str_equal(password->digest, room->password.digest) ||
           refuse(error, N_("That is not the room's password."));
}

bool room_join(Room *room, Person person, bool spectate, const Password *password, GError **error) {
    RoomState *state = &room->state;
    if (!check_welcome(room, person.id, password, error))
        return false;
    if (room_has_member(room, person.id))
        return refuse(error, N_("You have already taken part in this match."));
    if (spectate ? !check_may_watch(room, error) : !check_open(room, error) || !check_free_slot(room, error))
        return false;
    if (spectate)
        add_spectator(state, person);
    else
        add_slot(room, person, unused_settings(state));
    if (state->host == NO_PLAYER)
        state->host = person.id;
    return true;
}

static PlayerId next_host(const Room *room) {
    for (uint32_t i = 0; i < room->state.slot_count; i++)
        if (holder_of(room, i) != NO_PLAYER)
            return holder_of(room, i);
    return room->state.spectator_count > 0 ? room->state.spectators[0].player : NO_PLAYER;
}

void room_leave(Room *room, PlayerId player) {
    RoomState *state = &room->state;
    const int spectator = index_of_spectator(state, player);
    const int index = index_of_player(state, player);
    if (spectator != NOT_FOUND) {
        state->spectator_count--;
        memmove(&state->spectators[spectator], &state->spectators[spectator + 1],
                (state->spectator_count - spectator) * sizeof(Spectator));
    } else if (index != NOT_FOUND && state->phase == ROOM_OPEN) {
        delete_slot(state, index);
    } else if (index != NOT_FOUND) {
        state->slots[index].connected = false;
        room->resigned[index] = true;
    }
    if (state->host == player)
        state->host = next_host(room);
}

void room_drop(Room *room, PlayerId player) {
    const int index = index_of_player(&room->state, player);
    if (index != NOT_FOUND && room->state.phase != ROOM_OPEN)
        room->state.slots[index].connected = false;
    else
        room_leave(room, player);
}

bool room_awaits(const Room *room, PlayerId player) {
    const int index = index_of_player(&room->state, player);
    return index != NOT_FOUND && !room->resigned[index] && !room->state.slots[index].connected;
}

void room_return(Room *room, PlayerId player) {
    g_assert(room_awaits(room, player));
    room->state.slots[index_of_player(&room->state, player)].connected = true;
}

bool room_set_password(Room *room, PlayerId actor, const Password *password, GError **error) {
    if (!check_host(room, actor, error))
        return false;
    room->password = *password;
    room->state.locked = *password->digest != '\0';
    return true;
}

static bool check_other_person(const Room *room, PlayerId actor, PlayerId player, GError **error) {
    const Slot *slot = room_slot_of(&room->state, player);
    return (player != actor && (slot ? slot->connected : room_has_member(room, player))) ||
           refuse(error, N_("There is no such other person in the room."));
}

bool room_kick(Room *room, PlayerId actor, PlayerId player, GError **error) {
    if (!check_host(room, actor, error) || !check_other_person(room, actor, player, error) ||
        (room_slot_of(&room->state, player) && !check_open(room, error)))
        return false;
    room_leave(room, player);
    room->barred[room->barred_count++ % MAX_BARRED] = player;
    return true;
}

bool room_hand_over(Room *room, PlayerId actor, PlayerId player, GError **error) {
    if (!check_host(room, actor, error) || !check_other_person(room, actor, player, error))
        return false;
    room->state.host = player;
    return true;
}

uint32_t room_people_present(const Room *room) {
    uint32_t count = room->state.spectator_count;
    for (uint32_t i = 0; i < room->state.slot_count; i++)
        count += room->state.slots[i].player != NO_PLAYER && room->state.slots[i].connected;
    return count;
}

bool room_is_deserted(const Room *room) {
    return next_host(room) == NO_PLAYER;
}

// ---- The match

static bool check_entrants(const RoomState *state, GError **error) {
    if (state->options.rated)
        return refuse(error, N_("A mission cannot be rated."));
    return state->slot_count >= state->mission.least_slots || refuse(error, N_("This mission needs more players."));
}

static bool check_teams(const RoomState *state, GError **error) {
    uint32_t teams = 0;
    bool computers = false;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        teams |= 1U << state->slots[i].settings.team;
        computers = computers || state->slots[i].player == NO_PLAYER;
    }
    if (__builtin_popcount(teams) < 2)
        return refuse(error, N_("A match needs two teams or more."));
    return !state->options.rated || (__builtin_popcount(teams) == 2 && !computers) ||
           refuse(error, N_("A rated match is between two teams of people, with no computers."));
}

bool room_start(Room *room, PlayerId actor, GError **error) {
    RoomState *state = &room->state;
    if (!check_host(room, actor, error) || !check_open(room, error))
        return false;
    for (uint32_t i = 0; i < state->slot_count; i++)
        if (!state->slots[i].ready && state->slots[i].player != actor)
            return refuse(error, N_("Not everyone is ready."));
    for (uint32_t i = 0; i < state->slot_count && state->options.arena != ARENA_NONE; i++)
        if (state->slots[i].colony[0] == '\0')
            return refuse(error, N_("Not everyone has chosen a machine."));
    if (room_has_mission(state) ? !check_entrants(state, error) : !check_teams(state, error))
        return false;
    if (room_colony_count(state) * room_unit_limit(state) > room->limits.match_unit_cap)
        return refuse(error, N_("So many colonies with that unit limit would pass the server's cap for one match."));
    for (uint32_t i = 0; i < state->slot_count; i++)
        state->slots[i].pauses_left = state->slots[i].player != NO_PLAYER ? PAUSES_PER_PLAYER : 0;
    state->phase = ROOM_STARTING;
    return true;
}

void room_seat_saved(Room *room, Person host, const Slot *slots, uint32_t slot_count) {
    for (uint32_t i = 0; i < slot_count; i++) {
        Slot *slot = add_slot(room, (Person){slots[i].player, slots[i].name, 0}, slots[i].settings);
        g_strlcpy(slot->colony, slots[i].colony, sizeof slot->colony);
    }
    if (!room_slot_of(&room->state, host.id))
        add_spectator(&room->state, host);
    room->state.host = host.id;
    room->state.phase = ROOM_STARTING;
}

Room room_recover(const RoomState *state, const bool resigned[MAX_COLONIES], const Password *password,
                  RoomLimits limits) {
    Room room = {.state = *state, .limits = limits, .password = *password};
    room.state.phase = ROOM_STARTING;
    room.state.spectator_count = 0;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        Slot *slot = &room.state.slots[i];
        slot->connected = slot->player == NO_PLAYER;
        room.resigned[i] = resigned[i];
        room.last_slot_id = MAX(room.last_slot_id, slot->id);
    }
    if (!room_awaits(&room, state->host))
        room.state.host = next_host(&room);
    if (!state->paused || state->pause_cause != PAUSE_BY_OPERATOR)
        room.state.pause_cause = PAUSE_FOR_RETURN;
    room.state.paused = true;
    return room;
}

void room_run(Room *room) {
    g_assert(room->state.phase == ROOM_STARTING);
    room->state.phase = ROOM_RUNNING;
}

void room_finish(Room *room) {
    RoomState *state = &room->state;
    state->phase = ROOM_OPEN;
    state->paused = false;
    state->speed_percent = NORMAL_SPEED_PERCENT;
    room->pause_ends_us = 0;
    memset(room->resigned, 0, sizeof room->resigned);
    for (uint32_t i = state->slot_count; i-- > 0;)
        if (!state->slots[i].connected)
            room_leave(room, state->slots[i].player);
    revise(state);
}

// ---- Reading

bool room_has_member(const Room *room, PlayerId player) {
    return room_slot_of(&room->state, player) || index_of_spectator(&room->state, player) != NOT_FOUND;
}

bool room_has_slot(const Room *room, uint32_t slot_id) {
    return index_of_slot(&room->state, slot_id) != NOT_FOUND;
}

bool room_same_team(const Room *room, PlayerId one, PlayerId other) {
    const Slot *first = room_slot_of(&room->state, one);
    const Slot *second = room_slot_of(&room->state, other);
    return first && second ? first->settings.team == second->settings.team : first == second;
}

RoomSummary room_summary(const Room *room) {
    const RoomState *state = &room->state;
    RoomSummary summary = {.id = state->id,
                           .phase = state->phase,
                           .options = state->options,
                           .slot_count = state->slot_count,
                           .people = room_people_present(room),
                           .locked = state->locked};
    g_strlcpy(summary.name, state->name, sizeof summary.name);
    const Slot *slot = room_slot_of(state, state->host);
    const int spectator = index_of_spectator(state, state->host);
    if (slot || spectator != NOT_FOUND)
        g_strlcpy(summary.host_name, slot ? slot->name : state->spectators[spectator].name, NAME_SIZE);
    return summary;
}
