#include "tests/gui/company.h"

static void pump(void *stage) {
    stage_pump(stage);
}

TestWindow *window_open_beside(Stage *stage, const WindowOptions *options) {
    WindowOptions beside = *options;
    beside.work = pump;
    beside.work_context = stage;
    return window_open(&beside);
}

static const RoomSummary *only_room(const Player *player, uint32_t slot_count) {
    size_t count = 0;
    const RoomSummary *rooms = session_rooms(player->session, &count);
    return count == 1 && rooms[0].slot_count == slot_count ? rooms : NULL;
}

RoomSummary join_listed_room(Stage *stage, Player *guest, uint32_t slot_count) {
    AWAIT(stage, only_room(guest, slot_count) != NULL);
    const RoomSummary room = *only_room(guest, slot_count);
    session_join_room(guest->session, room.id, false);
    return room;
}

void resign_in_window(TestWindow *window) {
    window_click(window, "top/menu");
    window_click(window, "menu/resign");
    window_click(window, "resign/yes");
}
