#include "common/base/random.h"
#include "lobby/room.h"
#include "tests/support/test.h"

enum { HOST = 1, GUEST, THIRD };

#define ASSERT_REFUSED(call, part) \
    do {                           \
        GError *error = NULL;      \
        ck_assert(!(call));        \
        ASSERT_ERROR(error, part); \
    } while (0)

static Person person(PlayerId id) {
    return (Person){id, "Someone", 0};
}

static bool join(Room *room, PlayerId player, bool spectate, GError **error) {
    return room_join(room, person(player), spectate, &(Password){""}, error);
}

static void agree(Room *room, PlayerId player) {
    room_set_ready(room, player, room->state.revision, true);
}

// The host, a guest who is ready, and a computer, in slots 1 to 3 of 4.
static Room ready_room(void) {
    RoomOptions options = room_default_options(44);
    options.slot_limit = 4;
    options.allow_spectators = true;
    Room room;
    uint32_t slot_id = 0;
    ck_assert(room_open(&room, 1, "Room", &options, (RoomLimits){MAX_MATCH_UNITS, 400}, NULL) &&
              join(&room, HOST, false, NULL) && join(&room, GUEST, false, NULL) &&
              room_add_computer(&room, HOST, person(NO_PLAYER), OWN_TEAM, ROOM_NORMAL, &slot_id, NULL));
    agree(&room, GUEST);
    ck_assert(room.state.slots[1].ready);
    return room;
}

static Room running_room(void) {
    Room room = ready_room();
    ck_assert(room_start(&room, HOST, NULL));
    room_run(&room);
    return room;
}

enum { CHANGE_COUNT = 7 };

static bool change_set_up(Room *room, int change, PlayerId actor, GError **error) {
    RoomOptions options = room->state.options;
    options.renewable_ore = !options.renewable_ore;
    uint32_t slot_id = 0;
    switch (change) {
    case 0:
        return room_set_options(room, actor, &options, error);
    case 1:
        return room_add_computer(room, actor, person(NO_PLAYER), 0, ROOM_EASY, &slot_id, error);
    case 2:
        return room_remove_slot(room, actor, room->last_slot_id, error);
    case 3:
        return room_configure_slot(room, actor, room->last_slot_id, &(SlotSettings){2, 2, ROOM_HARD}, error);
    case 4:
        return room_configure_slot(room, actor, 1, &(SlotSettings){5, 1, ROOM_NORMAL}, error);
    case 5:
        return room_choose_colony(room, actor, "Mine", error);
    default:
        return join(room, actor + THIRD, false, error);
    }
}

TEST_LOOP(any_change_clears_ready_marks_and_outdates_them, CHANGE_COUNT) {
    Room room = ready_room();
    const uint32_t agreed_to = room.state.revision;
    ck_assert(change_set_up(&room, run, HOST, NULL));
    ck_assert(!room.state.slots[1].ready);
    room_set_ready(&room, GUEST, agreed_to, true);
    ck_assert(!room.state.slots[1].ready);
    ASSERT_REFUSED(room_start(&room, HOST, &error), "Not everyone is ready");
}

TEST_LOOP(nothing_changes_once_the_match_has_begun, CHANGE_COUNT) {
    Room room = running_room();
    ASSERT_REFUSED(change_set_up(&room, run, HOST, &error), "already begun");
}

TEST(a_guest_changes_only_their_own_slot) {
    Room room = ready_room();
    for (int change = 0; change <= 4; change++)
        ASSERT_REFUSED(change_set_up(&room, change, GUEST, &error), "Only the room's host");
    ASSERT_REFUSED(room_start(&room, GUEST, &error), "Only the room's host");
    ck_assert(room_configure_slot(&room, GUEST, 2, &(SlotSettings){0, 0, ROOM_NORMAL}, NULL));
    ck_assert_uint_eq(room.state.slots[0].settings.colour, 1);
    ASSERT_REFUSED(room_configure_slot(&room, GUEST, 2, &(SlotSettings){MAX_COLONIES, 0, 0}, &error), "no such team");
}

TEST(a_start_needs_two_teams_and_fits_the_unit_cap) {
    Room room = ready_room();
    RoomOptions options = room.state.options;
    options.unit_limit = MAX_MATCH_UNITS / 2;
    ck_assert(room_set_options(&room, HOST, &options, NULL));
    agree(&room, GUEST);
    ASSERT_REFUSED(room_start(&room, HOST, &error), "cap for one match");

    room_leave(&room, GUEST);
    ck_assert(room_configure_slot(&room, HOST, 3, &(SlotSettings){0, 2, ROOM_HARD}, NULL));
    ASSERT_REFUSED(room_start(&room, HOST, &error), "two teams");
    ck_assert(room_configure_slot(&room, HOST, 3, &(SlotSettings){1, 2, ROOM_HARD}, NULL));
    ck_assert(room_start(&room, HOST, NULL));
}

TEST(options_out_of_range_are_refused_by_name) {
    Room room = ready_room();
    RoomOptions options = room.state.options;
    options.height_m = MAX_SECTOR_SIDE_M + 1;
    ASSERT_REFUSED(room_set_options(&room, HOST, &options, &error), "64 to 65535");
    options = room.state.options;
    options.slot_limit = 2;
    ASSERT_REFUSED(room_set_options(&room, HOST, &options, &error), "remove some first");
    ck_assert(room.state.slots[1].ready);
}

TEST(a_wide_mission_leaves_a_wrapping_room_with_options_that_every_client_accepts) {
    Room room = ready_room();
    room.state.options.wraps = true;
    const RoomMission mission = {.title = "Wide", .most_slots = 4, .width_m = MAX_SECTOR_SIDE_M, .height_m = 64};
    ck_assert(room_set_mission(&room, HOST, &mission, NULL));
    ck_assert(room_options_check(&room.state.options, NULL) && room.state.options.width_m == MAX_SECTOR_SIDE_M);
}

TEST(joining_in_each_state_lets_in_or_says_why_not) {
    Room room = ready_room();
    ck_assert(join(&room, 10, false, NULL));
    ASSERT_REFUSED(join(&room, 11, false, &error), "full");
    ck_assert(join(&room, 11, true, NULL));
    agree(&room, GUEST);
    agree(&room, 10);
    ck_assert(room_start(&room, HOST, NULL));
    ASSERT_REFUSED(join(&room, 12, false, &error), "already begun");
    ck_assert(join(&room, 12, true, NULL));
    room_run(&room);
    room_leave(&room, 10);
    ASSERT_REFUSED(join(&room, 10, true, &error), "already taken part");
    room_finish(&room);
    ck_assert(join(&room, 10, false, NULL));
}

TEST(withdrawing_consent_puts_spectators_out) {
    Room room = ready_room();
    ck_assert(join(&room, THIRD, true, NULL));
    RoomOptions options = room.state.options;
    options.allow_spectators = false;
    ck_assert(room_set_options(&room, HOST, &options, NULL));
    ck_assert(!room_has_member(&room, THIRD) && room_has_member(&room, GUEST));
}

TEST(a_dropped_player_may_return_and_one_who_left_may_not) {
    Room room = running_room();
    room_drop(&room, HOST);
    room_leave(&room, GUEST);
    ck_assert(room_awaits(&room, HOST) && !room_awaits(&room, GUEST) && !room_is_deserted(&room));
    ck_assert(room.state.slot_count == 3 && room_people_present(&room) == 0);
    room_return(&room, HOST);
    room_finish(&room);
    ck_assert(room.state.slot_count == 2 && room.state.host == HOST && room.state.phase == ROOM_OPEN);
}

TEST(a_change_of_pace_that_comes_after_the_match_s_end_is_let_pass) {
    Room room = running_room();
    room_finish(&room);
    ck_assert(room_set_pace(&room, HOST, true, 400, 0, NULL));
    ck_assert(!room.state.paused && room.state.speed_percent == NORMAL_SPEED_PERCENT);
}

TEST(a_lone_player_sets_the_pace_unless_the_operator_has) {
    Room room = running_room();
    room_drop(&room, GUEST);
    ASSERT_REFUSED(room_set_pace(&room, HOST, false, 200, 0, &error), "other people");
    room_leave(&room, GUEST);
    ASSERT_REFUSED(room_set_pace(&room, HOST, false, 800, 0, &error), "that speed");
    ck_assert(room_set_pace(&room, HOST, true, 400, 0, NULL) && !room_review_pause(&room, INT64_MAX));
    ck_assert(room_hold(&room, true, NULL));
    ASSERT_REFUSED(room_set_pace(&room, HOST, false, 100, 0, &error), "operator");
}

TEST(pauses_among_people_are_few_and_short) {
    const int64_t longest_us = LONGEST_PAUSE_S * G_USEC_PER_SEC;
    Room room = running_room();
    for (int i = 0; i < PAUSES_PER_PLAYER; i++) {
        ck_assert(room_set_pace(&room, GUEST, true, 100, 0, NULL));
        ASSERT_REFUSED(room_set_pace(&room, HOST, false, 100, 0, &error), "whoever paused");
        ck_assert(!room_review_pause(&room, longest_us - 1) && room_review_pause(&room, longest_us) &&
                  !room.state.paused);
    }
    ASSERT_REFUSED(room_set_pace(&room, GUEST, true, 100, 0, &error), "no pauses left");
    ck_assert(room_set_pace(&room, HOST, true, 100, 0, NULL) && room_set_pace(&room, HOST, false, 100, 0, NULL));
    ck_assert(!room.state.paused);
}

TEST_LOOP(a_recovered_room_waits_for_its_players_but_not_for_ever, 2) {
    const Room before = running_room();
    Room room = room_recover(&before.state, before.resigned, &before.password, before.limits);
    ck_assert(!room_review_pause(&room, INT32_MAX) && room.state.paused);
    room_return(&room, GUEST);
    ck_assert(!room_review_pause(&room, 0));
    if (run == 0)
        room_return(&room, HOST);
    ck_assert(room_review_pause(&room, run == 0 ? 1 : LONGEST_PAUSE_S * G_USEC_PER_SEC));
}

TEST(a_password_and_a_kick_keep_people_out) {
    Room room = ready_room();
    const Password password = {"digest"};
    ASSERT_REFUSED(room_set_password(&room, GUEST, &password, &error), "Only the room's host");
    ck_assert(room_set_password(&room, HOST, &password, NULL) && room_summary(&room).locked);
    ASSERT_REFUSED(join(&room, THIRD, true, &error), "password");
    ck_assert(room_join(&room, person(THIRD), false, &password, NULL));

    ck_assert(room_hand_over(&room, HOST, GUEST, NULL));
    ASSERT_REFUSED(room_kick(&room, HOST, THIRD, &error), "Only the room's host");
    ck_assert(room_kick(&room, GUEST, THIRD, NULL));
    ASSERT_REFUSED(room_join(&room, person(THIRD), false, &password, &error), "barred");

    room = running_room();
    ASSERT_REFUSED(room_kick(&room, HOST, GUEST, &error), "already begun");
}

TEST(a_rated_match_is_between_people_in_an_unknown_sector) {
    Room room = ready_room();
    RoomOptions options = room.state.options;
    options.rated = true;
    ck_assert(room_set_options(&room, HOST, &options, NULL));
    agree(&room, GUEST);
    ASSERT_REFUSED(room_start(&room, HOST, &error), "no computers");
    ck_assert(room_remove_slot(&room, HOST, 3, NULL));
    agree(&room, GUEST);
    ck_assert(room_start(&room, HOST, NULL) && room_hides_sector(&room.state));
}

static void act_at_random(Room *room, Random *random) {
    const PlayerId actor = 1 + random_below(random, 2 * THIRD);
    switch (random_below(random, 8)) {
    case 0:
        join(room, actor, random_below(random, 2), NULL);
        break;
    case 1:
        room_leave(room, actor);
        break;
    case 2:
        room_drop(room, actor);
        break;
    case 3:
        change_set_up(room, (int)random_below(random, CHANGE_COUNT - 1), actor, NULL);
        break;
    case 4:
        for (uint32_t i = 0; i < room->state.slot_count; i++)
            agree(room, room->state.slots[i].player);
        room_start(room, actor, NULL);
        break;
    case 5:
        room_finish(room);
        break;
    default:
        if (room_awaits(room, actor))
            room_return(room, actor);
    }
}

static void assert_whole(const RoomState *state) {
    bool host_is_here = room_slot_of(state, state->host) != NULL;
    for (uint32_t i = 0; i < state->spectator_count; i++) {
        host_is_here = host_is_here || state->spectators[i].player == state->host;
        ck_assert_ptr_null(room_slot_of(state, state->spectators[i].player));
    }
    ck_assert(host_is_here && state->slot_count <= state->options.slot_limit);
    uint32_t colours = 0;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        colours |= 1U << state->slots[i].settings.colour;
        ck_assert(state->phase != ROOM_OPEN || state->slots[i].connected);
    }
    ck_assert_int_eq(__builtin_popcount(colours), state->slot_count);
}

TEST_LOOP(no_sequence_of_requests_breaks_a_room, 4) {
    Random random = {(uint64_t)run};
    Room room = ready_room();
    for (int step = 0; step < 3000; step++) {
        const RoomState before = room.state;
        act_at_random(&room, &random);
        if (before.phase != ROOM_OPEN && room.state.phase != ROOM_OPEN)
            ck_assert_uint_eq(room.state.slot_count, before.slot_count);
        if (room_is_deserted(&room))
            room = ready_room();
        assert_whole(&room.state);
    }
}
