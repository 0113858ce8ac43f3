#include "client/screens/filler/gems.h"

// Takes the gem's diamonds out of the set, if all are in it.
static bool take_gem(Diamonds *left, const Gem *gem) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < gem->side * gem->side; i++) {
            const int x = gem->x + i / gem->side - i % gem->side;
            const int y = gem->y + i / gem->side + i % gem->side;
            if (!diamonds_have(left, x, y))
                return false;
            left->rows[y] &= ~((uint64_t)pass << x);
        }
    }
    return true;
}

static size_t merge_set(Diamonds left, Gem gem, Gem *gems, size_t count) {
    for (gem.side = 4; gem.side > 0; gem.side /= 2)
        for (gem.y = 0; gem.y < FILLER_HEIGHT; gem.y++)
            for (gem.x = gem.y % 2; gem.x < FILLER_WIDTH && count < FILLER_DIAMONDS; gem.x += 2)
                if (take_gem(&left, &gem))
                    gems[count++] = gem;
    return count;
}

size_t gems_merge(const FillerBoard *board, Gem gems[FILLER_DIAMONDS]) {
    size_t count = 0;
    for (uint32_t colour = 0; colour < FILLER_COLOURS; colour++)
        count = merge_set(board->unclaimed[colour], (Gem){.colour = colour, .seat = -1}, gems, count);
    for (int seat = 0; seat < FILLER_SEATS; seat++)
        count = merge_set(board->domains[seat], (Gem){.colour = board->colours[seat], .seat = seat}, gems, count);
    return count;
}
