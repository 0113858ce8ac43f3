#include "client/screens/match/hud/pace.h"

bool pace_is_adjustable(const Session *session) {
    const RoomState *room = session_room(session);
    bool adjustable = room && room->host == session_server(session)->player;
    for (uint32_t i = 0; adjustable && i < room->slot_count; i++)
        adjustable = room->slots[i].player == NO_PLAYER || room->slots[i].player == room->host;
    return adjustable;
}

bool pace_is_paused(const Session *session) {
    return session_room(session) && session_room(session)->paused;
}

uint32_t pace_percent(const Session *session) {
    return session_room(session) ? session_room(session)->speed_percent : NORMAL_SPEED_PERCENT;
}

void pace_set_paused(Session *session, bool paused) {
    if (pace_is_adjustable(session))
        session_set_pace(session, paused, pace_percent(session));
}

void pace_step(Session *session, int steps) {
    static const uint32_t SPEEDS[] = {MIN_SPEED_PERCENT, 50, NORMAL_SPEED_PERCENT, 150, 200, 400, 800,
                                      MAX_SPEED_PERCENT};
    const int last = (int)G_N_ELEMENTS(SPEEDS) - 1;
    int present = 0;
    while (present < last && SPEEDS[present] < pace_percent(session))
        present++;
    if (pace_is_adjustable(session))
        session_set_pace(session, pace_is_paused(session), SPEEDS[CLAMP(present + steps, 0, last)]);
}
