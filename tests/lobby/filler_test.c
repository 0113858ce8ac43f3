#include "lobby/filler_table.h"
#include "tests/support/test.h"

enum { HOST = 1, GUEST, THIRD };

static void add(Diamonds *diamonds, int x, int y) {
    diamonds->rows[y] |= UINT64_C(1) << x;
}

TEST_LOOP(a_board_has_eight_colours_and_a_diamond_in_each_of_two_opposite_corners, 5) {
    const FillerBoard board = filler_deal((uint64_t)run, 0);
    for (int place = 0; place < FILLER_WIDTH * FILLER_HEIGHT; place++) {
        const int x = place % FILLER_WIDTH;
        const int y = place / FILLER_WIDTH;
        int owners = diamonds_have(&board.domains[0], x, y) + diamonds_have(&board.domains[1], x, y);
        for (int colour = 0; colour < FILLER_COLOURS; colour++)
            owners += diamonds_have(&board.unclaimed[colour], x, y);
        g_assert_cmpint(owners, ==, (x + y) % 2 == 0);
    }
    ck_assert_int_eq(FILLER_COLOURS, 8);
    for (int colour = 0; colour < FILLER_COLOURS; colour++)
        ck_assert_int_gt(diamonds_count(&board.unclaimed[colour]), 30);
    ck_assert(diamonds_count(&board.domains[0]) == 1 && diamonds_have(&board.domains[0], 0, FILLER_HEIGHT - 1));
    ck_assert(diamonds_count(&board.domains[1]) == 1 && diamonds_have(&board.domains[1], FILLER_WIDTH - 1, 0));
}

TEST(a_pick_recolours_the_domain_and_absorbs_what_adjoins_it_by_a_side) {
    FillerBoard board = {.colours = {0, 1}};
    add(&board.domains[0], 10, 10);
    for (int side = 0; side < 4; side++)
        add(&board.unclaimed[2], 9 + side % 2 * 2, 9 + side / 2 * 2);
    add(&board.unclaimed[2], 12, 12); // by way of another
    add(&board.unclaimed[2], 14, 12); // meets that one only at a corner
    add(&board.unclaimed[3], 10, 8);
    filler_pick(&board, 2);
    ck_assert_int_eq(diamonds_count(&board.domains[0]), 6);
    ck_assert(diamonds_have(&board.unclaimed[2], 14, 12) && diamonds_have(&board.unclaimed[3], 10, 8));
    ck_assert(board.colours[0] == 2 && board.turn == 1);
    for (uint32_t colour = 0; colour <= FILLER_COLOURS; colour++)
        ck_assert_int_eq(filler_may_pick(&board, colour), colour != 1 && colour != 2 && colour < 8);
}

TEST(more_than_half_of_the_board_wins) {
    FillerBoard board = {0};
    for (int count = 1; count <= 282; count++) {
        ck_assert(!filler_has_won(&board, 0));
        add(&board.domains[0], 2 * count % FILLER_WIDTH, 2 * count / FILLER_WIDTH);
    }
    ck_assert(filler_has_won(&board, 0) && FILLER_DIAMONDS == 563);
}

TEST(the_easy_computer_takes_the_allowed_colour_that_gains_most) {
    FillerBoard board = filler_deal(7, 0);
    while (!filler_has_won(&board, 1 - board.turn)) {
        const uint32_t chosen = filler_choose_greedily(&board);
        const Diamonds taken = filler_gain(&board, chosen);
        ck_assert(filler_may_pick(&board, chosen));
        for (uint32_t colour = 0; colour < FILLER_COLOURS; colour++) {
            const Diamonds other = filler_gain(&board, colour);
            ck_assert(!filler_may_pick(&board, colour) || diamonds_count(&other) <= diamonds_count(&taken));
        }
        filler_pick(&board, chosen);
    }
}

TEST(the_hard_computer_beats_the_easy_one_on_three_boards_in_four) {
    enum { BOARDS = 200, MOST_PICKS = 400 };
    int wins = 0;
    for (uint32_t number = 0; number < BOARDS; number++) {
        FillerBoard board = filler_deal(1000 + number, number % 2);
        for (int picks = 0; !filler_has_won(&board, 1 - board.turn); picks++) {
            g_assert_cmpint(picks, <, MOST_PICKS);
            filler_pick(&board,
                        board.turn == 0 ? filler_choose_with_foresight(&board) : filler_choose_greedily(&board));
        }
        wins += filler_has_won(&board, 0);
    }
    ck_assert_int_ge(wins, BOARDS * 3 / 4);
}

static Room room_of_three(void) {
    Room room;
    const RoomOptions options = room_default_options(1);
    ck_assert(room_open(&room, 1, "room", &options, (RoomLimits){MAX_MATCH_UNITS, 100}, NULL));
    for (PlayerId player = HOST; player <= THIRD; player++)
        ck_assert(room_join(&room, (Person){player, "name", 0}, false, &(Password){0}, NULL));
    return room;
}

TEST(the_table_follows_who_comes_and_goes) {
    Room room = room_of_three();
    FillerTable table = {0};
    ck_assert(filler_table_open(&table, &room, GUEST, FILLER_OTHER_MEMBER, 1, NULL));
    ck_assert(!filler_table_open(&table, &room, THIRD, FILLER_EASY, 1, NULL));
    ck_assert(!filler_table_join(&table, GUEST, 1, NULL));
    ck_assert(filler_table_join(&table, THIRD, 1, NULL));
    ck_assert(!filler_table_review(&table, &room));
    room_leave(&room, GUEST);
    ck_assert(filler_table_review(&table, &room));
    ck_assert(table.phase == FILLER_WAITING && table.players[0] == THIRD);
    ck_assert(!filler_table_leave(&table, &room, GUEST, NULL));
    ck_assert(filler_table_leave(&table, &room, HOST, NULL));

    ck_assert(filler_table_open(&table, &room, THIRD, FILLER_HARD, 1, NULL));
    room.state.phase = ROOM_STARTING;
    ck_assert(filler_table_review(&table, &room));
    ck_assert_int_eq(table.phase, FILLER_EMPTY);
    ck_assert(!filler_table_open(&table, &room, THIRD, FILLER_HARD, 1, NULL));
}

TEST(a_second_click_on_an_older_board_picks_nothing) {
    const Room room = room_of_three();
    FillerTable table = {0};
    ck_assert(filler_table_open(&table, &room, HOST, FILLER_SAME_COMPUTER, 1, NULL));
    for (int click = 0; click < 2; click++)
        ck_assert(filler_table_pick(&table, HOST, 0, filler_choose_greedily(&table.board), NULL));
    ck_assert_uint_eq(table.picks, 1);
}
