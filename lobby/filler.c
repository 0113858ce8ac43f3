#include "lobby/filler.h"

#include "common/base/random.h"

enum { LAST_X = FILLER_WIDTH - 1, LAST_Y = FILLER_HEIGHT - 1, WINNING_WORTH = 8 * FILLER_DIAMONDS };

static uint32_t opposite_colour(uint32_t colour) {
    return (colour + FILLER_COLOURS / 2) % FILLER_COLOURS;
}

static void add_diamond(Diamonds *diamonds, int x, int y) {
    diamonds->rows[y] |= UINT64_C(1) << x;
}

FillerBoard filler_deal(uint64_t seed, uint32_t first_seat) {
    Random random = {seed};
    const uint32_t first_colour = (uint32_t)random_below(&random, FILLER_COLOURS);
    FillerBoard board = {.colours = {first_colour, opposite_colour(first_colour)}, .turn = first_seat};
    add_diamond(&board.domains[0], 0, LAST_Y);
    add_diamond(&board.domains[1], LAST_X, 0);
    // The lower half, from the middle diamond on; the upper half is its reflection.
    for (int place = FILLER_DIAMONDS - 1; place < 2 * FILLER_DIAMONDS; place += 2) {
        const int x = place % FILLER_WIDTH;
        const int y = place / FILLER_WIDTH;
        uint32_t colour = (uint32_t)random_below(&random, FILLER_COLOURS);
        // A corner has one neighbour, which must be there for the taking.
        while (x == 1 && y == LAST_Y - 1 && !filler_may_pick(&board, colour))
            colour = (uint32_t)random_below(&random, FILLER_COLOURS);
        if (diamonds_have(&board.domains[0], x, y))
            continue;
        add_diamond(&board.unclaimed[colour], x, y);
        if (place != FILLER_DIAMONDS - 1)
            add_diamond(&board.unclaimed[opposite_colour(colour)], LAST_X - x, LAST_Y - y);
    }
    return board;
}

bool filler_may_pick(const FillerBoard *board, uint32_t colour) {
    return colour < FILLER_COLOURS && colour != board->colours[0] && colour != board->colours[1];
}

// Those of `among` that are next to one of `diamonds`. Returns whether there are any.
static bool find_neighbours(const Diamonds *diamonds, const Diamonds *among, Diamonds *neighbours) {
    uint64_t any = 0;
    for (int y = 0; y < FILLER_HEIGHT; y++) {
        const uint64_t beside = (y > 0 ? diamonds->rows[y - 1] : 0) | (y < LAST_Y ? diamonds->rows[y + 1] : 0);
        neighbours->rows[y] = (beside << 1 | beside >> 1) & among->rows[y];
        any |= neighbours->rows[y];
    }
    return any != 0;
}

static void transfer(const Diamonds *moved, Diamonds *from, Diamonds *to) {
    for (int y = 0; y < FILLER_HEIGHT; y++) {
        from->rows[y] &= ~moved->rows[y];
        to->rows[y] |= moved->rows[y];
    }
}

Diamonds filler_gain(const FillerBoard *board, uint32_t colour) {
    Diamonds left = board->unclaimed[colour];
    Diamonds gain = {0};
    Diamonds reached;
    for (const Diamonds *from = &board->domains[board->turn]; find_neighbours(from, &left, &reached); from = &gain)
        transfer(&reached, &left, &gain);
    return gain;
}

void filler_pick(FillerBoard *board, uint32_t colour) {
    const Diamonds gain = filler_gain(board, colour);
    transfer(&gain, &board->unclaimed[colour], &board->domains[board->turn]);
    board->colours[board->turn] = colour;
    board->turn = 1 - board->turn;
}

int diamonds_count(const Diamonds *diamonds) {
    int count = 0;
    for (int y = 0; y < FILLER_HEIGHT; y++)
        count += __builtin_popcountll(diamonds->rows[y]);
    return count;
}

bool filler_has_won(const FillerBoard *board, uint32_t seat) {
    return 2 * diamonds_count(&board->domains[seat]) > FILLER_DIAMONDS;
}

// ---- The computers

typedef int Appraisal(const FillerBoard *board, uint32_t colour);

static uint32_t best_colour(const FillerBoard *board, Appraisal *appraise, int *best_worth) {
    uint32_t best = 0;
    *best_worth = INT32_MIN;
    for (uint32_t colour = 0; colour < FILLER_COLOURS; colour++) {
        const int worth = filler_may_pick(board, colour) ? appraise(board, colour) : INT32_MIN;
        if (worth > *best_worth) {
            *best_worth = worth;
            best = colour;
        }
    }
    return best;
}

static int count_gain(const FillerBoard *board, uint32_t colour) {
    const Diamonds gain = filler_gain(board, colour);
    return diamonds_count(&gain);
}

uint32_t filler_choose_greedily(const FillerBoard *board) {
    return best_colour(board, count_gain, &(int){0});
}

// What a seat would have if both domains spread evenly from now on, the other's first.
static int count_prospects(const FillerBoard *board, uint32_t seat) {
    Diamonds left = {0};
    for (int i = 0; i < FILLER_COLOURS * FILLER_HEIGHT; i++)
        left.rows[i % FILLER_HEIGHT] |= board->unclaimed[i / FILLER_HEIGHT].rows[i % FILLER_HEIGHT];
    Diamonds own = board->domains[seat];
    Diamonds others = board->domains[1 - seat];
    for (bool spreads = true; spreads;) {
        Diamonds reached;
        find_neighbours(&others, &left, &reached);
        transfer(&reached, &left, &others);
        spreads = find_neighbours(&own, &left, &reached);
        transfer(&reached, &left, &own);
    }
    return diamonds_count(&own);
}

// Each of these is the worth of a pick to whoever makes it. What is held counts too, or it would never be taken.
static int appraise_last_pick(const FillerBoard *board, uint32_t colour) {
    FillerBoard after = *board;
    filler_pick(&after, colour);
    if (filler_has_won(&after, board->turn))
        return WINNING_WORTH;
    return 4 * count_prospects(&after, board->turn) + diamonds_count(&after.domains[board->turn]) -
           diamonds_count(&after.domains[after.turn]);
}

static int appraise_against(const FillerBoard *board, uint32_t colour, Appraisal *appraise_reply, int winning_worth) {
    FillerBoard after = *board;
    filler_pick(&after, colour);
    if (filler_has_won(&after, board->turn))
        return winning_worth;
    int reply_worth = 0;
    best_colour(&after, appraise_reply, &reply_worth);
    return -reply_worth;
}

static int appraise_second_pick(const FillerBoard *board, uint32_t colour) {
    return appraise_against(board, colour, appraise_last_pick, 2 * WINNING_WORTH);
}

static int appraise_first_pick(const FillerBoard *board, uint32_t colour) {
    return appraise_against(board, colour, appraise_second_pick, 3 * WINNING_WORTH) + count_gain(board, colour) / 4;
}

uint32_t filler_choose_with_foresight(const FillerBoard *board) {
    return best_colour(board, appraise_first_pick, &(int){0});
}
