#include "client/render/units/layout.h"

#include "common/base/units.h"

#include <math.h>

#define HEAVY_MASS_G (260 * TONNE)
#define DECK_LENGTH 0.88F
#define DECK_WIDTH 0.64F
#define MOST_GROWTH 1.4F

// A place for a block, and the largest that fits there.
typedef struct {
    float x, y, size;
} Seat;

enum { SEATS = 5, MOST_IN_ROW = 4 };

// The first is the main seat.
static const Seat CHASSIS_SEATS[CHASSIS_COUNT][SEATS] = {
    [CHASSIS_WHEELED] =
        {{-0.06F, 0, 0.5F}, {-0.39F, -0.13F, 0.25F}, {-0.39F, 0.13F, 0.23F}, {0.33F, 0, 0.17F}, {0.1F, 0.27F, 0.15F}},
    [CHASSIS_TRACKED] = {{0.03F, 0, 0.5F},
                         {-0.33F, -0.14F, 0.24F},
                         {-0.33F, 0.14F, 0.23F},
                         {0.35F, 0.1F, 0.14F},
                         {0.35F, -0.1F, 0.14F}},
    [CHASSIS_BIPED] = {{0.04F, 0, 0.46F},
                       {-0.28F, -0.13F, 0.24F},
                       {-0.28F, 0.13F, 0.22F},
                       {-0.02F, 0.37F, 0.17F},
                       {-0.02F, -0.37F, 0.17F}},
    [CHASSIS_MULTILEG] = {{0.04F, 0, 0.42F},
                          {-0.22F, -0.14F, 0.2F},
                          {-0.22F, 0.14F, 0.2F},
                          {0.06F, 0.27F, 0.15F},
                          {0.06F, -0.27F, 0.15F}},
    [CHASSIS_ROTOR] = {{0.03F, 0, 0.3F}, {-0.25F, 0, 0.19F}, {0, 0.22F, 0.14F}, {0, -0.22F, 0.14F}, {0.27F, 0, 0.12F}},
    [CHASSIS_BOAT] =
        {{0.07F, 0, 0.29F}, {-0.19F, 0, 0.21F}, {-0.37F, -0.08F, 0.15F}, {-0.37F, 0.08F, 0.15F}, {0.32F, 0, 0.12F}},
};

// What a unit is for counts for more than what it weighs: weapons and supply blocks come first, and accumulators last.
static double prominence(const Block *block) {
    if (block_is_weapon(block->kind) || block->kind >= FIRST_SUPPLY_BLOCK)
        return (double)block->mass_g * 4;
    return (double)block->mass_g / (block->kind == BLOCK_ACCUMULATOR ? 20 : 1);
}

static int compare_blocks(const void *first, const void *second) {
    const Block *a = first;
    const Block *b = second;
    if (prominence(a) != prominence(b))
        return prominence(a) < prominence(b) ? 1 : -1;
    return (int)a->kind - (int)b->kind;
}

static void seat_light(Layout *layout, Chassis chassis) {
    Mount *mounts = layout->mounts;
    const bool has_twins = layout->mount_count >= 2 && mounts[0].kind == mounts[1].kind;
    layout->mount_count = MIN(layout->mount_count, has_twins ? SEATS + 1 : SEATS);
    for (int i = 0; i < layout->mount_count; i++) {
        Seat seat = CHASSIS_SEATS[chassis][has_twins ? MAX(0, i - 1) : i];
        if (has_twins && i < 2)
            seat = (Seat){seat.x, seat.size * (i == 0 ? -0.33F : 0.33F), seat.size * 0.66F};
        mounts[i] = (Mount){mounts[i].kind, seat.x, seat.y, CLAMP(mounts[i].size, seat.size * 0.8F, seat.size)};
    }
}

// How many blocks from `first` on stand side by side: those of one kind, or else two small ones.
static int row_length(const Layout *layout, int first) {
    const Mount *mounts = &layout->mounts[first];
    const int left = layout->mount_count - first;
    int count = 1;
    while (count < MIN(left, MOST_IN_ROW) && mounts[count].kind == mounts[0].kind)
        count++;
    const bool is_next_alone = left == 2 || (left > 2 && mounts[1].kind != mounts[2].kind);
    return count == 1 && is_next_alone && mounts[0].size < DECK_WIDTH / 2 ? 2 : count;
}

static float row_size(const Layout *layout, int first, float growth) {
    return MIN(layout->mounts[first].size * growth, DECK_WIDTH / (float)row_length(layout, first));
}

static float rows_length(const Layout *layout, float growth) {
    float length = 0;
    for (int i = 0; i < layout->mount_count; i += row_length(layout, i))
        length += row_size(layout, i, growth);
    return length;
}

// Rows across the deck from front to rear, as large as it has room for.
static void seat_heavy(Layout *layout) {
    float growth = MOST_GROWTH;
    while (rows_length(layout, growth) > DECK_LENGTH)
        growth *= 0.97F;
    float front = rows_length(layout, growth) / 2;
    for (int first = 0; first < layout->mount_count;) {
        const int count = row_length(layout, first);
        const float size = row_size(layout, first, growth);
        for (int i = 0; i < count; i++, first++) {
            const float y = ((float)i - (float)(count - 1) / 2) * size;
            layout->mounts[first] = (Mount){layout->mounts[first].kind, front - size / 2, y, size * 0.95F};
        }
        front -= size;
    }
}

Layout layout_of(const Design *design) {
    const int64_t mass_g = design_mass_g(design);
    const bool rolls = design->chassis == CHASSIS_TRACKED || design->chassis == CHASSIS_WHEELED;
    Layout layout = {.frame = rolls && mass_g >= HEAVY_MASS_G ? FRAME_HEAVY : (int)design->chassis};
    g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(Block));
    g_array_append_vals(blocks, design->blocks, (guint)design->block_count);
    g_array_sort(blocks, compare_blocks);
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = &g_array_index(blocks, Block, i);
        const float size = 0.9F * sqrtf((float)block->mass_g / (float)MAX(mass_g, 1));
        layout.has_drill |= block->kind == BLOCK_DRILL;
        layout.has_hold |= block->kind == BLOCK_HOLD;
        if (block->kind != BLOCK_DRILL && layout.mount_count < MOST_MOUNTS)
            layout.mounts[layout.mount_count++] = (Mount){block->kind, 0, 0, CLAMP(size, 0.14F, 0.62F)};
    }
    if (layout.frame == FRAME_HEAVY)
        seat_heavy(&layout);
    else
        seat_light(&layout, design->chassis);
    for (int i = 0; i < layout.mount_count / 2; i++) {
        const Mount lesser = layout.mounts[layout.mount_count - 1 - i];
        layout.mounts[layout.mount_count - 1 - i] = layout.mounts[i];
        layout.mounts[i] = lesser;
    }
    return layout;
}

Layout layout_of_machine(PlatformType platform, const int32_t weapons[WEAPON_SLOTS]) {
    static const int FRAMES[PLATFORM_TYPE_COUNT] = {
        [PLATFORM_BIPED] = CHASSIS_BIPED, [PLATFORM_MULTILEG] = CHASSIS_MULTILEG, [PLATFORM_TANK] = CHASSIS_TRACKED};
    Layout layout = {.frame = FRAMES[platform], .is_machine = true};
    for (int slot = 0; slot < WEAPON_SLOTS; slot++)
        layout.weapons[slot] = (WeaponType)weapons[slot];
    return layout;
}
