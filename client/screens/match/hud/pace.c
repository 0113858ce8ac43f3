#include "client/screens/match/hud/pace.h"

static const RoomState *room_of(const Pace *pace) {
    return pace->session ? session_room(pace->session) : NULL;
}

void pace_seek(Pace *pace, int32_t tick) {
    pace->is_seeking = true;
    pace->sought_tick = CLAMP(tick, playback_first_tick(pace->playback), playback_last_tick(pace->playback));
}

int32_t pace_replay_tick(const Pace *pace) {
    return pace->is_seeking ? pace->sought_tick : playback_tick(pace->playback);
}

static bool has_played_out(const Pace *pace) {
    return pace->playback && pace_replay_tick(pace) == playback_last_tick(pace->playback);
}

bool pace_is_paused(const Pace *pace) {
    return room_of(pace) ? room_of(pace)->paused : pace->is_paused || has_played_out(pace);
}

uint32_t pace_percent(const Pace *pace) {
    return room_of(pace) ? room_of(pace)->speed_percent : pace->percent;
}

Pace pace_of(Session *session, Playback *playback) {
    Pace pace = {.session = playback ? NULL : session, .playback = playback, .percent = NORMAL_SPEED_PERCENT};
    pace.percent = pace_percent(&pace);
    return pace;
}

double pace_advance(Pace *pace, float elapsed_s) {
    const double ticks_per_second =
        pace_is_paused(pace) ? 0 : (double)TICKS_PER_SECOND * pace_percent(pace) / NORMAL_SPEED_PERCENT;
    pace->ticks_owed += elapsed_s * ticks_per_second;
    const int32_t ticks = (int32_t)pace->ticks_owed;
    pace->ticks_owed -= ticks;
    if (pace->playback && (ticks > 0 || pace->is_seeking))
        playback_go_to(pace->playback, pace_replay_tick(pace) + ticks);
    pace->is_seeking = false;
    return ticks_per_second;
}

bool pace_is_free(const Pace *pace) {
    const RoomState *room = room_of(pace);
    if (!room)
        return pace->playback != NULL;
    bool is_alone = room->host == session_server(pace->session)->player;
    for (uint32_t i = 0; is_alone && i < room->slot_count; i++)
        is_alone = room->slots[i].player == NO_PLAYER || room->slots[i].player == room->host;
    return is_alone;
}

void pace_set_paused(Pace *pace, bool paused) {
    if (pace->session)
        session_set_pace(pace->session, paused, pace->percent);
    else if (!paused && has_played_out(pace))
        pace_seek(pace, playback_first_tick(pace->playback));
    pace->is_paused = paused;
}

void pace_step(Pace *pace, int steps) {
    static const uint32_t SPEEDS[] = {MIN_SPEED_PERCENT, 50, NORMAL_SPEED_PERCENT, 150, 200, 400, 800,
                                      MAX_SPEED_PERCENT};
    const int last = (int)G_N_ELEMENTS(SPEEDS) - 1;
    // The room tells of a change only after a round trip, so quick presses count from what was last asked for.
    int present = 0;
    while (present < last && SPEEDS[present] < pace->percent)
        present++;
    if (!pace_is_free(pace))
        return;
    pace->percent = SPEEDS[CLAMP(present + steps, 0, last)];
    if (pace->session)
        session_set_pace(pace->session, pace_is_paused(pace), pace->percent);
}
