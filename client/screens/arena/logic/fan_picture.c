#include "client/screens/arena/logic/fan_picture.h"

#include "client/render/shapes.h"
#include "client/screens/arena/logic/board.h"
#include "client/screens/arena/logic/chip_words.h"
#include "client/ui/translate.h"

#define UP ((float)-M_PI_2)
#define RADIANS_PER_DEGREE ((float)M_PI / 180)

enum { HANDLE_RADIUS = 6, MARGIN = 10, LEAST_HULL = 20, DEGREE_STEP = 5, LEAST_HEIGHT = 120 };

typedef struct {
    Chip chip;
    Chip arms; // their arc and range, as a fan
    Portrait machine;
    float hull_m, shown_m;
} Drawing;

static float pixels_per_metre(const Ui *ui, Rect place, float shown_m) {
    return fmaxf(1, fminf(place.width, place.height) / 2 - MARGIN * ui_scale(ui)) / shown_m;
}

// `edge` is -1 or 1 for the fan's two corners, and 0 for its tip.
static Vec2 handle_place(const Chip *chip, Vec2 apex, float zoom, int edge) {
    const float angle =
        UP + ((float)chip->options[FAN_BEARING] + (float)(edge * chip->options[FAN_WIDTH]) / 2) * RADIANS_PER_DEGREE;
    const float reach = (float)chip->options[FAN_REACH] * zoom;
    return (Vec2){apex.x + cosf(angle) * reach, apex.y + sinf(angle) * reach};
}

static void paint(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Drawing *drawing = subject;
    const float scale = ui_scale(ui);
    const Vec2 apex = rect_centre(place);
    const float zoom = pixels_per_metre(ui, place, drawing->shown_m);
    batch_push_clip(batch, rect_inset(place, scale));
    shape_disc(batch, apex, drawing->shown_m * zoom, colour_hex(0x0F1C29));
    shape_ring(batch, apex, drawing->shown_m * zoom, scale, COLOUR_LINE);
    shape_dashed_ring(batch, apex, drawing->shown_m * zoom / 2, scale, 4 * scale, COLOUR_LINE);
    const Colour arms = chip_colour(CHIP_MAIN_WEAPON);
    fan_draw(batch, &drawing->arms, apex, UP, fminf(drawing->shown_m, (float)drawing->arms.options[FAN_REACH]) * zoom,
             colour_fade(arms, 0.07F), colour_fade(arms, 0.4F));
    fan_draw(batch, &drawing->chip, apex, UP, (float)drawing->chip.options[FAN_REACH] * zoom,
             colour_fade(COLOUR_WARNING, 0.2F), COLOUR_WARNING);
    portrait_draw(&drawing->machine, apex, fmaxf(LEAST_HULL * scale, drawing->hull_m * zoom), UP);
    for (int edge = -1; edge <= 1; edge++) {
        const Vec2 handle = handle_place(&drawing->chip, apex, zoom, edge);
        const float radius = (edge == 0 ? HANDLE_RADIUS : HANDLE_RADIUS - 1.5F) * scale;
        shape_disc(batch, handle, radius + 1.5F * scale, COLOUR_VOID);
        shape_disc(batch, handle, radius, edge == 0 ? COLOUR_TEXT : COLOUR_WARNING);
    }
    const float bottom = place.y + place.height - MARGIN * scale;
    ui_draw_text(ui, _("Weapons"), FONT_SMALL, (Vec2){place.x + 6 * scale, bottom}, ALIGN_START,
                 colour_fade(arms, 0.7F));
    ui_draw_text(ui, ui_format(ui, _("%d m"), (int)drawing->shown_m), FONT_MONO_SMALL,
                 (Vec2){place.x + place.width - 6 * scale, bottom}, ALIGN_END, COLOUR_FAINT);
    batch_pop_clip(batch);
}

static void set_option(Chip *chip, int index, float value, int step) {
    const ChipOption *option = &CHIP_TYPES[chip->kind].options[index];
    const int32_t rounded = (int32_t)lroundf(value / (float)step) * step;
    chip->options[index] = CLAMP(rounded, option->least, option->greatest);
}

static float distance_between(Vec2 one, Vec2 other) {
    return hypotf(one.x - other.x, one.y - other.y);
}

static void follow_pointer(FanPicture *picture, const Ui *ui, Chip *chip, const UiResponse *response) {
    const Vec2 apex = rect_centre(response->place);
    const Vec2 pointer = response->pointer;
    const float zoom = pixels_per_metre(ui, response->place, picture->shown_m);
    if (response->pressed) {
        const float to_edge = fminf(distance_between(pointer, handle_place(chip, apex, zoom, -1)),
                                    distance_between(pointer, handle_place(chip, apex, zoom, 1)));
        const float to_tip = distance_between(pointer, handle_place(chip, apex, zoom, 0));
        picture->grip = to_edge < fminf(to_tip, 2 * HANDLE_RADIUS * ui_scale(ui)) ? FAN_GRIP_EDGE : FAN_GRIP_TIP;
    }
    const float bearing = atan2f(pointer.x - apex.x, apex.y - pointer.y) / RADIANS_PER_DEGREE;
    if (picture->grip == FAN_GRIP_TIP) {
        set_option(chip, FAN_BEARING, bearing, DEGREE_STEP);
        set_option(chip, FAN_REACH, distance_between(pointer, apex) / zoom, 1);
    } else if (picture->grip == FAN_GRIP_EDGE) {
        set_option(chip, FAN_WIDTH, 2 * fabsf(remainderf(bearing - (float)chip->options[FAN_BEARING], 360)),
                   DEGREE_STEP);
    }
    picture->grip = response->held ? picture->grip : FAN_GRIP_NONE;
}

static float scale_for(int32_t reach_m) {
    static const float SCALES_M[] = {12, 24, 50, 100, 150};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(SCALES_M) && SCALES_M[i] <= (float)reach_m) {
        i++;
    }
    return SCALES_M[i];
}

void fan_picture_build(FanPicture *picture, Ui *ui, Chip *chip, Portrait machine, const MachineFigures *figures) {
    UI_COLUMN (ui, .name = "fan", .look = LOOK_WELL, .grow = 1, .min_height = LEAST_HEIGHT, .clickable = true) {
        const UiResponse response = ui_response(ui);
        if (response.pressed || picture->grip != FAN_GRIP_NONE) {
            follow_pointer(picture, ui, chip, &response);
        }
        if (picture->grip == FAN_GRIP_NONE) {
            picture->shown_m = scale_for(chip->options[FAN_REACH]);
        }
        const double range_m =
            fmax(figures->weapons[SLOT_RIGHT_WEAPON]->range_m, figures->weapons[SLOT_LEFT_WEAPON]->range_m);
        const Drawing drawing = {
            *chip,
            {.options = {[FAN_WIDTH] = (int32_t)fmin(360, 2 * figures->platform->arc / RADIANS_PER_DEGREE),
                         [FAN_REACH] = (int32_t)range_m}},
            machine,
            2 * (float)figures->platform->radius_m,
            picture->shown_m};
        UI_LEAF(ui, .anchor = ANCHOR_FILL, .paint = paint, .subject = ui_keep(ui, &drawing, sizeof drawing));
    }
}
