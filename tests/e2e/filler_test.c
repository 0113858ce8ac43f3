#include "lobby/filler.h"
#include "tests/e2e/support/stage.h"

static const FillerTable *table_of(const Player *player) {
    return session_filler(player->session);
}

static void pick(const Player *player, uint32_t colour) {
    session_play_filler(player->session, M44__FILLER_REQUEST__KIND__PICK, colour);
}

TEST(the_server_refuses_illegal_picks_and_referees_a_whole_game) {
    g_autoptr(Stage) stage = stage_new();
    Player *players[] = {stage_connect(stage, "Left", NULL), stage_connect(stage, "Right", NULL)};
    Player *watcher = stage_connect(stage, "Watcher", NULL);
    stage_host(stage, players[0]);
    session_play_filler(players[0]->session, M44__FILLER_REQUEST__KIND__OPEN, FILLER_OTHER_MEMBER);
    stage_join(stage, players[1], players[0]);
    session_play_filler(players[1]->session, M44__FILLER_REQUEST__KIND__JOIN, 0);
    stage_join(stage, watcher, players[0]);
    AWAIT(stage, table_of(watcher)->phase == FILLER_PLAYING && table_of(players[0])->phase == FILLER_PLAYING);

    const FillerBoard *board = &table_of(watcher)->board;
    const uint32_t illegal[] = {board->colours[0], board->colours[1], FILLER_COLOURS, UINT32_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(illegal); i++) {
        pick(players[0], illegal[i]);
        stage_expect_refusal(stage, players[0], "neither yours nor");
    }
    pick(players[1], filler_choose_greedily(board));
    stage_expect_refusal(stage, players[1], "not your turn");
    pick(watcher, filler_choose_greedily(board));
    stage_expect_refusal(stage, watcher, "not at the Filler table");

    for (uint32_t picks = 1; table_of(watcher)->phase == FILLER_PLAYING; picks++) {
        pick(players[board->turn], filler_choose_greedily(board));
        AWAIT(stage, table_of(watcher)->picks == picks && table_of(players[board->turn])->picks == picks);
    }
    ck_assert(filler_has_won(board, 1 - board->turn));
    ck_assert_uint_eq(table_of(watcher)->wins[1 - board->turn], 1);
}
