#include "lobby/room_private.h"

enum { LONGEST_PAUSE_US = LONGEST_PAUSE_S * G_USEC_PER_SEC };

static void set_pause(Room *room, bool paused, PauseCause cause, PlayerId player) {
    room->state.paused = paused;
    room->state.pause_cause = cause;
    room->state.paused_by = player;
    room->pause_ends_us = 0;
}

static bool others_play(const Room *room, PlayerId actor) {
    for (uint32_t i = 0; i < room->state.slot_count; i++)
        if (holder_of(room, i) != NO_PLAYER && holder_of(room, i) != actor)
            return true;
    return false;
}

static bool pause_among_others(Room *room, PlayerId actor, bool paused, int64_t now_us, GError **error) {
    RoomState *state = &room->state;
    const Slot *own = room_slot_of(state, actor);
    if (!own)
        return refuse(error, N_("A spectator cannot pause the match."));
    if (paused == state->paused)
        return true;
    if (!paused && state->paused_by != actor)
        return refuse(error, N_("Only whoever paused the match can cut the pause short. It lasts a minute at most."));
    if (paused && own->pauses_left == 0)
        return refuse(error, N_("You have no pauses left."));
    set_pause(room, paused, PAUSE_BY_PLAYER, actor);
    if (paused) {
        state->slots[own - state->slots].pauses_left--;
        room->pause_ends_us = now_us + LONGEST_PAUSE_US;
    }
    return true;
}

bool room_set_pace(Room *room, PlayerId actor, bool paused, uint32_t speed_percent, int64_t now_us, GError **error) {
    // A key may be pressed just as the match ends.
    if (room->state.phase == ROOM_OPEN)
        return true;
    if (room->state.paused && room->state.pause_cause == PAUSE_BY_OPERATOR)
        return refuse(error, N_("The server's operator has paused this match."));
    if (others_play(room, actor))
        return speed_percent == NORMAL_SPEED_PERCENT
                   ? pause_among_others(room, actor, paused, now_us, error)
                   : refuse(error, N_("A match with other people in it cannot change speed."));
    if (!room_slot_of(&room->state, actor) && !check_host(room, actor, error))
        return false;
    if (!speed_is_valid(speed_percent) || speed_percent > room->limits.max_speed_percent)
        return refuse(error, N_("This server does not run matches at that speed."));
    set_pause(room, paused, PAUSE_BY_PLAYER, actor);
    room->state.speed_percent = speed_percent;
    return true;
}

bool room_hold(Room *room, bool paused, GError **error) {
    if (room->state.phase == ROOM_OPEN)
        return refuse(error, N_("No match is running."));
    set_pause(room, paused, PAUSE_BY_OPERATOR, NO_PLAYER);
    return true;
}

static bool awaits_anybody(const Room *room) {
    for (uint32_t i = 0; i < room->state.slot_count; i++)
        if (room_awaits(room, room->state.slots[i].player))
            return true;
    return false;
}

bool room_review_pause(Room *room, int64_t now_us) {
    const RoomState *state = &room->state;
    if (!state->paused)
        return false;
    const bool for_return = state->pause_cause == PAUSE_FOR_RETURN;
    // Those who have come back wait for the rest no longer than for any pause.
    if (for_return && room->pause_ends_us == 0 && room_people_present(room) > state->spectator_count)
        room->pause_ends_us = now_us + LONGEST_PAUSE_US;
    if (!(for_return && !awaits_anybody(room)) && (room->pause_ends_us == 0 || now_us < room->pause_ends_us))
        return false;
    set_pause(room, false, PAUSE_BY_PLAYER, NO_PLAYER);
    return true;
}
