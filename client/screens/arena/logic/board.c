#include "client/screens/arena/logic/board.h"

#include "client/render/shapes.h"
#include "client/screens/arena/logic/chip_words.h"
#include "client/ui/translate.h"

enum { ROUND_FAN_STEPS = 40 };

// Points.
enum { LARGEST_PITCH = 128, RULER = 16, LEAST_CAPTIONED_CHIP = 38, LEAST_TITLED_CHIP = 72, LEAST_RULED_PITCH = 44 };

// Shares of the distance between two cells.
#define CHIP_SIDE 0.76F
#define EXIT_RADIUS 0.115F

#define UNREACHED_OPACITY 0.4F

static const Vec2 WAYS[CHIP_EXIT_COUNT] = {
    [CHIP_EXIT_UP] = {0, -1}, [CHIP_EXIT_RIGHT] = {1, 0}, [CHIP_EXIT_DOWN] = {0, 1}, [CHIP_EXIT_LEFT] = {-1, 0}};

static Vec2 moved(Vec2 from, Vec2 way, float along, float across) {
    return (Vec2){from.x + way.x * along - way.y * across, from.y + way.y * along + way.x * across};
}

static Rect square_of(const Ui *ui, const ChipGrid *grid, Rect place) {
    const float room = fminf(place.width, place.height) - 2 * RULER * ui_scale(ui);
    const float side = floorf(CLAMP(room / (float)grid->side, 1, LARGEST_PITCH * ui_scale(ui))) * (float)grid->side;
    const Rect square = rect_around(rect_centre(place), side, side);
    return (Rect){roundf(square.x), roundf(square.y), side, side};
}

Rect board_chip_place(const Ui *ui, const ChipGrid *grid, Rect place, int32_t cell) {
    const Rect square = square_of(ui, grid, place);
    const float pitch = square.width / (float)grid->side;
    const div_t at = div(cell, grid->side);
    return rect_inset((Rect){square.x + (float)at.rem * pitch, square.y + (float)at.quot * pitch, pitch, pitch},
                      roundf(pitch * (1 - CHIP_SIDE) / 2));
}

int32_t board_cell_at(const Ui *ui, const ChipGrid *grid, Rect place, Vec2 point) {
    const Rect square = square_of(ui, grid, place);
    const float pitch = square.width / (float)grid->side;
    return rect_contains(square, point)
               ? (int32_t)((point.y - square.y) / pitch) * grid->side + (int32_t)((point.x - square.x) / pitch)
               : NO_CELL;
}

// Each keeps to its right, so that two chips can point at each other. One that points nowhere sits on a corner.
static Rect exit_place(const Chip *chip, Rect place, bool is_branch) {
    const float pitch = place.width / CHIP_SIDE;
    const float across = is_branch && chip->branch_exit == chip->exit ? 0.36F : 0.125F;
    const ChipExit exit = is_branch ? chip->branch_exit : chip->exit;
    const Vec2 lower_corner = {is_branch ? place.x + pitch * 0.02F : place.x + place.width - pitch * 0.02F,
                               place.y + place.height - pitch * 0.02F};
    return rect_around(exit == CHIP_EXIT_NONE ? lower_corner
                                              : moved(rect_centre(place), WAYS[exit], pitch * 0.465F, pitch * across),
                       2 * EXIT_RADIUS * pitch, 2 * EXIT_RADIUS * pitch);
}

static bool has_exit(const Chip *chip, bool is_branch) {
    return is_branch ? CHIP_TYPES[chip->kind].group == CHIP_GROUP_BRANCH : chip->kind != CHIP_EMPTY;
}

ExitHandle board_exit_at(const Ui *ui, const ChipGrid *grid, Rect place, Vec2 point) {
    for (int32_t i = 0; i < 2 * grid->side * grid->side; i++) {
        const ExitHandle handle = {i / 2, i % 2 == 1};
        const Chip *chip = &grid->chips[handle.cell];
        if (has_exit(chip, handle.is_branch) &&
            rect_contains(exit_place(chip, board_chip_place(ui, grid, place, handle.cell), handle.is_branch), point)) {
            return handle;
        }
    }
    return (ExitHandle){NO_CELL, false};
}

void board_annotate(Ui *ui, const ChipGrid *grid, Rect place) {
    static const char *const WAY_NAMES[CHIP_EXIT_COUNT] = {"none", "up", "right", "down", "left"};
    for (int32_t cell = 0; ui_is_listing(ui) && cell < grid->side * grid->side; cell++) {
        const Chip *chip = &grid->chips[cell];
        const CellName name = chip_grid_cell_name(grid, cell);
        const Rect chip_place = board_chip_place(ui, grid, place, cell);
        ui_annotate(
            ui, ui_format(ui, "cell-%s", name.text),
            ui_format(ui, "%s %s", CHIP_TYPES[chip->kind].name, chip->kind != CHIP_EMPTY ? chip_caption(ui, chip) : ""),
            chip_place);
        if (has_exit(chip, false)) {
            ui_annotate(ui, ui_format(ui, "exit-%s", name.text), WAY_NAMES[chip->exit],
                        exit_place(chip, chip_place, false));
        }
        if (has_exit(chip, true)) {
            ui_annotate(ui, ui_format(ui, "yes-%s", name.text), WAY_NAMES[chip->branch_exit],
                        exit_place(chip, chip_place, true));
        }
    }
}

void fan_draw(Batch *batch, const Chip *chip, Vec2 apex, float heading, float radius, Colour fill, Colour rim) {
    const float width = (float)(chip->options[FAN_WIDTH] * M_PI / 180);
    const float from = heading + (float)(chip->options[FAN_BEARING] * M_PI / 180) - width / 2;
    const int steps = 2 * ((chip->options[FAN_WIDTH] * ROUND_FAN_STEPS / 2 + 359) / 360);
    Vec2 outline[ROUND_FAN_STEPS + 2] = {apex};
    for (int i = 0; i <= steps; i++) {
        const float angle = from + width * (float)i / (float)steps;
        outline[i + 1] = moved(apex, (Vec2){cosf(angle), sinf(angle)}, radius, 0);
    }
    for (int i = 1; i < steps && fill.a > 0; i += 2) {
        batch_quad(batch, (Vec2[]){apex, outline[i], outline[i + 1], outline[i + 2]}, fill);
    }
    shape_polyline(batch, outline + 1, steps + 1, 1.25F, rim);
    if (chip->options[FAN_WIDTH] < 360) {
        shape_line(batch, apex, outline[1], 1.25F, rim);
        shape_line(batch, apex, outline[steps + 1], 1.25F, rim);
    }
}

// A sensor shows what it looks for on the left, and where on the right.
static void draw_emblem(Ui *ui, Batch *batch, Vec2 middle, float side, const Chip *chip, Colour ink) {
    const float points = side / ui_scale(ui);
    if (!CHIP_TYPES[chip->kind].has_fan) {
        ui_draw_icon(ui, chip_icon(chip), middle, roundf(points * 0.36F), ink);
        return;
    }
    const Vec2 apex = {middle.x + side * 0.21F, middle.y};
    shape_disc(batch, apex, side * 0.2F, colour_fade(COLOUR_VOID, 0.55F * (float)ink.a / UINT8_MAX));
    fan_draw(batch, chip, apex, (float)-M_PI_2, side * 0.19F, colour_fade(ink, 0.55F), ink);
    ui_draw_icon(ui, chip_icon(chip), (Vec2){middle.x - side * 0.22F, middle.y}, roundf(points * 0.31F), ink);
}

void chip_draw(Ui *ui, Batch *batch, Rect place, const Chip *chip, float opacity, float glow) {
    const float scale = ui_scale(ui);
    const Colour colour = chip_colour(chip->kind);
    const float radius = place.width * (CHIP_TYPES[chip->kind].group == CHIP_GROUP_BRANCH ? 0.2F : 0.07F);
    shape_rounded(batch, place, radius, colour_fade(colour_mix(COLOUR_CARD, colour, 0.13F + 0.4F * glow), opacity));
    shape_rounded_outline(batch, place, radius, (1.25F + glow) * scale,
                          colour_fade(colour_mix(colour, COLOUR_WHITE, glow * 0.7F), opacity * (0.6F + 0.4F * glow)));
    const Vec2 middle = rect_centre(place);
    const Colour ink = colour_fade(colour_mix(colour, COLOUR_WHITE, glow * 0.8F), opacity);
    if (place.width < LEAST_CAPTIONED_CHIP * scale) {
        ui_draw_icon(ui, chip_icon(chip), middle, roundf(place.width / scale * 0.55F), ink);
        return;
    }
    const char *caption = chip_caption(ui, chip);
    const bool has_title = place.width >= LEAST_TITLED_CHIP * scale && !g_str_equal(caption, chip_title(chip));
    draw_emblem(ui, batch, (Vec2){middle.x, middle.y - place.height * (has_title ? 0.19F : 0.14F)}, place.width, chip,
                ink);
    if (has_title) {
        ui_draw_text(ui, chip_title(chip), FONT_TAG, (Vec2){middle.x, middle.y + place.height * 0.14F}, ALIGN_CENTRE,
                     colour_fade(COLOUR_TEXT, opacity));
    }
    if (ui_text_width(ui, caption, FONT_SMALL) * scale <= place.width) {
        ui_draw_text(ui, caption, FONT_SMALL, (Vec2){middle.x, middle.y + place.height * (has_title ? 0.33F : 0.28F)},
                     ALIGN_CENTRE, colour_fade(has_title ? COLOUR_DIM : COLOUR_TEXT, opacity));
    }
}

// One that leads back to the start is hollow.
static void draw_exit(Ui *ui, Batch *batch, const ChipGrid *grid, ExitHandle handle, Rect chip_place, float opacity) {
    const Chip *chip = &grid->chips[handle.cell];
    if (!has_exit(chip, handle.is_branch)) {
        return;
    }
    const ChipExit exit = handle.is_branch ? chip->branch_exit : chip->exit;
    const Rect place = exit_place(chip, chip_place, handle.is_branch);
    const Vec2 middle = rect_centre(place);
    const Vec2 way = WAYS[exit];
    const float size = place.width / 2;
    const Vec2 arrow[] = {moved(middle, way, -size, -size * 0.8F), moved(middle, way, size * 0.3F, -size * 0.8F),
                          moved(middle, way, size * 1.3F, 0), moved(middle, way, size * 0.3F, size * 0.8F),
                          moved(middle, way, -size, size * 0.8F)};
    const bool asks = CHIP_TYPES[chip->kind].group == CHIP_GROUP_BRANCH;
    const bool restarts = chip_grid_follow(grid, handle.cell, exit) == 0;
    const Colour answer = handle.is_branch ? COLOUR_GOOD : COLOUR_ERROR;
    const Colour colour = colour_mix(COLOUR_WELL, asks ? answer : COLOUR_CARGO, opacity);
    if (exit == CHIP_EXIT_NONE) {
        shape_disc(batch, middle, size * 0.85F, COLOUR_WELL);
        shape_ring(batch, middle, size * 0.85F, ui_scale(ui), colour);
    } else {
        shape_polygon(batch, arrow, G_N_ELEMENTS(arrow), restarts ? COLOUR_WELL : colour);
        shape_outline(batch, arrow, G_N_ELEMENTS(arrow), ui_scale(ui), restarts ? colour : COLOUR_INK);
    }
    if (asks || restarts) {
        ui_draw_icon(ui,
                     !asks              ? ICON_REPEAT
                     : handle.is_branch ? ICON_CHECK
                                        : ICON_CLOSE,
                     moved(middle, way, -size * 0.1F, 0), roundf(size * 1.2F / ui_scale(ui)),
                     restarts ? colour : COLOUR_INK);
    }
}

static void draw_rulers(Ui *ui, const ChipGrid *grid, Rect place) {
    const Rect square = square_of(ui, grid, place);
    const float margin = RULER * ui_scale(ui) / 2;
    for (int32_t i = 0; i < grid->side; i++) {
        const int32_t diagonal = i * grid->side + i;
        const Vec2 middle = rect_centre(board_chip_place(ui, grid, place, diagonal));
        const CellName name = chip_grid_cell_name(grid, diagonal);
        ui_draw_text(ui, (char[]){name.text[0], '\0'}, FONT_MONO_SMALL, (Vec2){middle.x, square.y - margin},
                     ALIGN_CENTRE, COLOUR_DISABLED);
        ui_draw_text(ui, name.text + 1, FONT_MONO_SMALL, (Vec2){square.x - margin, middle.y}, ALIGN_CENTRE,
                     COLOUR_DISABLED);
    }
}

static void draw_start(Ui *ui, Batch *batch, const ChipGrid *grid, Rect place) {
    const Rect first = board_chip_place(ui, grid, place, 0);
    const float radius = CLAMP(first.width * 0.16F, 5 * ui_scale(ui), 10 * ui_scale(ui));
    if (grid->chips[0].kind == CHIP_EMPTY && first.width >= LEAST_CAPTIONED_CHIP * ui_scale(ui)) {
        ui_draw_text(ui, C_("chip", "Start"), FONT_TAG, rect_centre(first), ALIGN_CENTRE, COLOUR_ACCENT);
    }
    shape_disc(batch, (Vec2){first.x, first.y}, radius, COLOUR_ACCENT);
    ui_draw_icon(ui, ICON_PLAY, (Vec2){first.x + radius / 8, first.y}, roundf(radius / ui_scale(ui)), COLOUR_ON_ACCENT);
}

void board_paint(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Board *board = subject;
    const ChipGrid *grid = &board->grid;
    const Cells lit = chip_grid_reachable(grid) & ~board->lifted;
    const float scale = ui_scale(ui);
    if (square_of(ui, grid, place).width >= (float)grid->side * LEAST_RULED_PITCH * scale) {
        draw_rulers(ui, grid, place);
    }
    for (int32_t cell = 0; cell < grid->side * grid->side; cell++) {
        const Rect chip = board_chip_place(ui, grid, place, cell);
        const float radius = chip.width * 0.1F;
        if (grid->chips[cell].kind == CHIP_EMPTY) {
            shape_rounded_outline(batch, chip, radius, scale, COLOUR_RAISED);
            shape_disc(batch, rect_centre(chip), cell > 0 ? 1.5F * scale : 0, COLOUR_LINE);
        } else {
            chip_draw(ui, batch, chip, &grid->chips[cell], lit & cells_of(cell) ? 1 : UNREACHED_OPACITY,
                      board->glow[cell]);
        }
        if (board->targets & cells_of(cell)) {
            shape_rounded(batch, chip, radius, colour_fade(COLOUR_ACCENT, 0.25F));
        }
        if ((board->selected | board->targets) & cells_of(cell)) {
            shape_rounded_outline(batch, rect_inset(chip, -3 * scale), radius + 3 * scale, 2 * scale, COLOUR_ACCENT);
        }
    }
    for (int32_t i = 0; i < 2 * grid->side * grid->side; i++) {
        draw_exit(ui, batch, grid, (ExitHandle){i / 2, i % 2 == 1}, board_chip_place(ui, grid, place, i / 2),
                  lit & cells_of(i / 2) ? 1 : UNREACHED_OPACITY);
    }
    draw_start(ui, batch, grid, place);
}
