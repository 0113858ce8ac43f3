#include "protocol/codec/filler_codec.h"

#include "protocol/codec/envelope.h"

enum { UNCLAIMED_ROWS = FILLER_COLOURS * FILLER_HEIGHT, ROWS = UNCLAIMED_ROWS + FILLER_SEATS * FILLER_HEIGHT };

GBytes *filler_table_encode(const FillerTable *table) {
    FillerTable sent = *table;
    uint64_t rows[ROWS];
    memcpy(rows, sent.board.unclaimed, sizeof sent.board.unclaimed);
    memcpy(rows + UNCLAIMED_ROWS, sent.board.domains, sizeof sent.board.domains);
    M44__FillerTable message = {MESSAGE_OF(filler_table),
                                .phase = sent.phase,
                                .opponent = sent.opponent,
                                .n_players = FILLER_SEATS,
                                .players = sent.players,
                                .n_wins = FILLER_SEATS,
                                .wins = sent.wins,
                                .n_colours = FILLER_SEATS,
                                .colours = sent.board.colours,
                                .picks = sent.picks,
                                .turn = sent.board.turn,
                                .n_rows = ROWS,
                                .rows = rows};
    return SERVER_MESSAGE(FILLER, .filler = &message);
}

bool filler_table_decode(const M44__FillerTable *message, FillerTable *table) {
    if (message->phase >= FILLER_PHASE_COUNT || message->opponent >= FILLER_OPPONENT_COUNT ||
        message->turn >= FILLER_SEATS || message->n_rows != ROWS || message->n_players != FILLER_SEATS ||
        message->n_wins != FILLER_SEATS || message->n_colours != FILLER_SEATS ||
        MAX(message->colours[0], message->colours[1]) >= FILLER_COLOURS)
        return false;
    *table = (FillerTable){.phase = message->phase,
                           .opponent = message->opponent,
                           .players = {message->players[0], message->players[1]},
                           .wins = {message->wins[0], message->wins[1]},
                           .picks = message->picks,
                           .board = {.colours = {message->colours[0], message->colours[1]}, .turn = message->turn}};
    memcpy(table->board.unclaimed, message->rows, sizeof table->board.unclaimed);
    memcpy(table->board.domains, message->rows + UNCLAIMED_ROWS, sizeof table->board.domains);
    return true;
}
