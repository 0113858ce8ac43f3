#include "client/screens/filler/gems.h"
#include "lobby/filler.h"
#include "tests/support/test.h"

TEST_LOOP(diamonds_of_one_colour_are_merged_in_fours_and_sixteens, 4) {
    static const int GEMS[] = {1, 1, 6, 1};
    static const int LARGEST[] = {1, 2, 2, 4};
    const int side = run + 1;
    FillerBoard board = {0};
    for (int i = 0; i < side * side; i++)
        board.unclaimed[5].rows[i / side + i % side] |= UINT64_C(1) << (20 + i / side - i % side);
    Gem gems[FILLER_DIAMONDS];
    ck_assert_uint_eq(gems_merge(&board, gems), GEMS[run]);
    ck_assert(gems[0].side == LARGEST[run] && gems[0].colour == 5 && gems[0].x == 20 && gems[0].y == 0);
}

TEST(gems_cover_each_diamond_once_all_through_a_game) {
    FillerBoard board = filler_deal(3, 0);
    while (!filler_has_won(&board, 1 - board.turn)) {
        filler_pick(&board, filler_choose_greedily(&board));
        Gem gems[FILLER_DIAMONDS];
        int covered = 0;
        for (size_t i = gems_merge(&board, gems); i-- > 0;)
            covered += gems[i].side * gems[i].side;
        ck_assert_int_eq(covered, FILLER_DIAMONDS);
    }
}
