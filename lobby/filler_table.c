#include "lobby/filler_table.h"

#include "lobby/room_private.h"

bool filler_table_seats(const FillerTable *table, PlayerId player) {
    return table->phase != FILLER_EMPTY && (table->players[0] == player || table->players[1] == player);
}

static void make_pick(FillerTable *table, uint32_t colour) {
    const uint32_t seat = table->board.turn;
    filler_pick(&table->board, colour);
    table->picks++;
    if (filler_has_won(&table->board, seat)) {
        table->phase = FILLER_OVER;
        table->wins[seat]++;
    }
}

static void let_computer_pick(FillerTable *table) {
    const FillerBoard *board = &table->board;
    if (table->phase == FILLER_PLAYING && table->players[board->turn] == NO_PLAYER)
        make_pick(table,
                  table->opponent == FILLER_HARD ? filler_choose_with_foresight(board) : filler_choose_greedily(board));
}

static void begin_game(FillerTable *table, uint64_t seed) {
    table->phase = FILLER_PLAYING;
    table->board = filler_deal(seed, (table->wins[0] + table->wins[1]) % FILLER_SEATS);
    let_computer_pick(table);
}

static FillerTable table_waiting(PlayerId player) {
    return (FillerTable){.phase = FILLER_WAITING, .opponent = FILLER_OTHER_MEMBER, .players = {player, NO_PLAYER}};
}

bool filler_table_open(FillerTable *table, const Room *room, PlayerId actor, FillerOpponent opponent, uint64_t seed,
                       GError **error) {
    if (room->state.phase != ROOM_OPEN)
        return refuse(error, N_("Filler is played while a room waits for its match."));
    if (table->phase != FILLER_EMPTY)
        return refuse(error, N_("The room's Filler table is taken."));
    if (opponent >= FILLER_OPPONENT_COUNT)
        return refuse(error, N_("There is no such opponent."));
    *table = table_waiting(actor);
    table->opponent = opponent;
    table->players[1] = opponent == FILLER_SAME_COMPUTER ? actor : NO_PLAYER;
    if (opponent != FILLER_OTHER_MEMBER)
        begin_game(table, seed);
    return true;
}

bool filler_table_join(FillerTable *table, PlayerId actor, uint64_t seed, GError **error) {
    if (table->phase != FILLER_WAITING || table->players[0] == actor)
        return refuse(error, N_("Nobody is waiting for an opponent."));
    table->players[1] = actor;
    begin_game(table, seed);
    return true;
}

static bool check_seated(const FillerTable *table, PlayerId actor, GError **error) {
    return filler_table_seats(table, actor) || refuse(error, N_("You are not at the Filler table."));
}

bool filler_table_play_again(FillerTable *table, PlayerId actor, uint64_t seed, GError **error) {
    if (!check_seated(table, actor, error))
        return false;
    // Both players may ask at once.
    if (table->phase == FILLER_OVER)
        begin_game(table, seed);
    return true;
}

bool filler_table_pick(FillerTable *table, PlayerId actor, uint32_t picks, uint32_t colour, GError **error) {
    if (!check_seated(table, actor, error))
        return false;
    if (picks != table->picks)
        return true;
    if (table->phase != FILLER_PLAYING || table->players[table->board.turn] != actor)
        return refuse(error, N_("It is not your turn."));
    if (!filler_may_pick(&table->board, colour))
        return refuse(error, N_("Pick a colour that is neither yours nor your opponent's."));
    make_pick(table, colour);
    let_computer_pick(table);
    return true;
}

static void unseat(FillerTable *table, PlayerId player) {
    const PlayerId other = table->players[table->players[0] == player];
    *table = other != NO_PLAYER && other != player ? table_waiting(other) : (FillerTable){0};
}

bool filler_table_leave(FillerTable *table, const Room *room, PlayerId actor, GError **error) {
    if (filler_table_seats(table, actor))
        unseat(table, actor);
    else if (check_host(room, actor, error))
        *table = (FillerTable){0};
    else
        return false;
    return true;
}

bool filler_table_review(FillerTable *table, const Room *room) {
    if (table->phase != FILLER_EMPTY && room->state.phase != ROOM_OPEN) {
        *table = (FillerTable){0};
        return true;
    }
    bool changed = false;
    for (int seat = FILLER_SEATS; seat-- > 0;) {
        if (table->players[seat] != NO_PLAYER && !room_has_member(room, table->players[seat])) {
            unseat(table, table->players[seat]);
            changed = true;
        }
    }
    return changed;
}
