#include "lobby/room.h"
#include "tests/support/test.h"

enum { HOST = 1 };

static Room open_arena(void) {
    Room room;
    const RoomOptions options = room_arena_options(1, ARENA_FACING);
    ck_assert(room_open(&room, 1, "Pit", &options, (RoomLimits){1000, NORMAL_SPEED_PERCENT}, NULL));
    ck_assert(room_join(&room, (Person){HOST, "Host", 0}, false, &(Password){0}, NULL));
    return room;
}

static bool add(Room *room, uint32_t team, GError **error) {
    uint32_t slot_id = 0;
    return room_add_computer(room, HOST, (Person){NO_PLAYER, "trainer", 0}, team, ROOM_NORMAL, &slot_id, error);
}

TEST(an_arena_has_two_sides_of_five_and_newcomers_join_the_smaller) {
    Room room = open_arena();
    ck_assert(!add(&room, 2, NULL));
    for (int i = 1; i < MAX_FIGHT_TEAM; i++)
        ck_assert(add(&room, 0, NULL));
    g_autoptr(GError) error = NULL;
    ck_assert(!add(&room, 0, &error));
    ASSERT_ERROR(error, "side is full");
    for (PlayerId guest = 2; guest < 2 + MAX_FIGHT_TEAM; guest++)
        ck_assert(room_join(&room, (Person){guest, "Guest", 0}, false, &(Password){0}, NULL));
    ck_assert_uint_eq(room_team_size(&room.state, 1), MAX_FIGHT_TEAM);
    ck_assert(!room_configure_slot(&room, HOST, room.state.slots[0].id, &(SlotSettings){.team = 1}, NULL));
    ck_assert(room_configure_slot(&room, HOST, room.state.slots[0].id, &(SlotSettings){.colour = 12}, NULL));
}

TEST(an_arena_changes_its_starts_but_takes_no_colonies_rating_or_mission) {
    Room room = open_arena();
    RoomOptions options = room_arena_options(2, ARENA_RANDOM);
    ck_assert(room_set_options(&room, HOST, &options, NULL));
    options.rated = true;
    ck_assert(!room_set_options(&room, HOST, &options, NULL));
    options = room_default_options(2);
    ck_assert(!room_set_options(&room, HOST, &options, NULL));
    ck_assert(!room_may_set_mission(&room, HOST, NULL));
}
