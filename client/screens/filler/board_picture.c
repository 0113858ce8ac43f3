#include "client/screens/filler/board_picture.h"

#include "client/render/shapes.h"
#include "client/screens/filler/gems.h"

#define GREATEST_STRETCH 1.35F

// Diamond (x, y) has its centre at `origin` plus x and y steps, and its corners one step from that.
typedef struct {
    Vec2 origin, step;
} Lattice;

static Lattice lattice_in(Rect place) {
    const Vec2 most = {place.width / (FILLER_WIDTH + 2), place.height / (FILLER_HEIGHT + 2)};
    const Vec2 step = {fminf(most.x, most.y * GREATEST_STRETCH), fminf(most.y, most.x)};
    const Vec2 centre = rect_centre(place);
    return (Lattice){{centre.x - step.x * (FILLER_WIDTH - 1) / 2, centre.y - step.y * (FILLER_HEIGHT - 1) / 2}, step};
}

static Vec2 lattice_point(Lattice lattice, int x, int y) {
    return (Vec2){lattice.origin.x + (float)x * lattice.step.x, lattice.origin.y + (float)y * lattice.step.y};
}

// Clockwise from the top.
static void find_corners(Lattice lattice, Vec2 centre, float reach, Vec2 corners[4]) {
    corners[0] = (Vec2){centre.x, centre.y - reach * lattice.step.y};
    corners[1] = (Vec2){centre.x + reach * lattice.step.x, centre.y};
    corners[2] = (Vec2){centre.x, centre.y + reach * lattice.step.y};
    corners[3] = (Vec2){centre.x - reach * lattice.step.x, centre.y};
}

// Each colour has its shape too, for those who cannot tell them apart. Unclaimed gems are duller than the domains.
static void paint_gem(Ui *ui, Batch *batch, Lattice lattice, const Gem *gem) {
    const Vec2 centre = lattice_point(lattice, gem->x, gem->y + gem->side - 1);
    const Colour colour = colour_mix(team_colour(gem->colour), COLOUR_WELL, gem->seat < 0 ? 0.3F : 0);
    Vec2 corners[4];
    find_corners(lattice, centre, (float)gem->side - 0.08F, corners);
    shape_polygon_shaded(batch, corners, 4, colour_mix(colour, COLOUR_WHITE, 0.3F),
                         colour_mix(colour, COLOUR_INK, 0.45F));
    find_corners(lattice, centre, (float)gem->side - 0.3F, corners);
    shape_polygon(batch, corners, 4, colour);
    ui_draw_icon(ui, (Icon)(ICON_FIRST_TEAM_SHAPE + team_shape(gem->colour)), centre,
                 0.42F * (float)gem->side * lattice.step.y / ui_scale(ui),
                 colour_fade(team_is_dark(gem->colour) ? COLOUR_WHITE : COLOUR_INK, 0.3F));
}

static void paint_outline(Batch *batch, Lattice lattice, const Diamonds *diamonds, float width, Colour colour) {
    static const int STEPS[4][2] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}; // across the side after each corner
    for (int place = 0; place < FILLER_WIDTH * FILLER_HEIGHT; place += 2) {
        const int x = place % FILLER_WIDTH;
        const int y = place / FILLER_WIDTH;
        Vec2 corners[4];
        find_corners(lattice, lattice_point(lattice, x, y), 1, corners);
        for (int side = 0; side < 4 && diamonds_have(diamonds, x, y); side++)
            if (!diamonds_have(diamonds, x + STEPS[side][0], y + STEPS[side][1]))
                shape_line(batch, corners[side], corners[(side + 1) % 4], width, colour);
    }
}

void board_picture_paint(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const BoardPicture *picture = subject;
    const Lattice lattice = lattice_in(place);
    Gem gems[FILLER_DIAMONDS];
    const size_t count = gems_merge(&picture->board, gems);
    for (size_t i = 0; i < count; i++)
        paint_gem(ui, batch, lattice, &gems[i]);
    for (int seat = 0; seat < FILLER_SEATS; seat++)
        paint_outline(batch, lattice, &picture->board.domains[seat], 2.5F * ui_scale(ui), COLOUR_WHITE);
    paint_outline(batch, lattice, &picture->offered, 3.5F * ui_scale(ui), COLOUR_ACCENT);
}

uint32_t board_picture_colour_at(const FillerBoard *board, Rect place, Vec2 pixel) {
    const Lattice lattice = lattice_in(place);
    const float x = (pixel.x - lattice.origin.x) / lattice.step.x;
    const float y = (pixel.y - lattice.origin.y) / lattice.step.y;
    // Along the diagonals the diamonds are squares.
    const float down_right = roundf((x + y) / 2);
    const float down_left = roundf((y - x) / 2);
    uint32_t colour = 0;
    while (colour < FILLER_COLOURS &&
           !diamonds_have(&board->unclaimed[colour], (int)(down_right - down_left), (int)(down_right + down_left)))
        colour++;
    return colour;
}
