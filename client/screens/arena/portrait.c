#include "client/screens/arena/portrait.h"

#include "client/render/shapes.h"

#define MACHINE_SHARE 0.62F // of its box
#define ARM_ANGLE (-0.7F)

Portrait portrait_of(Wardrobe *wardrobe, const Hardware *hardware, const Parts *parts, unsigned colour) {
    const MachineFigures figures = hardware_figures(hardware, parts);
    int32_t weapons[WEAPON_SLOTS];
    for (int slot = 0; slot < WEAPON_SLOTS; slot++) {
        weapons[slot] = (int32_t)figures.weapons[slot]->type;
    }
    return (Portrait){wardrobe, wardrobe_machine_layout(wardrobe, figures.platform->type, weapons), .colour = colour};
}

void portrait_draw(const Portrait *portrait, Vec2 centre, float diameter, float heading) {
    const float turn = heading - (float)PORTRAIT_ANGLE;
    wardrobe_begin_frame(portrait->wardrobe);
    wardrobe_draw(portrait->wardrobe, (Figure){FIGURE_PORTRAIT, portrait->layout, .slot = portrait->colour, .gait = 1},
                  (Placing){centre, {cosf(turn), sinf(turn)}, {diameter, diameter}}, COLOUR_WHITE);
}

static void draw_weapon(const Portrait *portrait, Rect place) {
    const bool is_arm = portrait->weapon != WEAPON_NONE && portrait->weapon < WEAPON_MISSILE;
    const float side = place.width * 0.58F;
    const float setback = is_arm ? side * 0.4F : 0;
    const Vec2 facing = {cosf(ARM_ANGLE), sinf(ARM_ANGLE)};
    const Vec2 middle = rect_centre(place);
    wardrobe_begin_frame(portrait->wardrobe);
    wardrobe_draw(portrait->wardrobe, (Figure){FIGURE_ARMAMENT, .weapon = portrait->weapon, .slot = portrait->colour},
                  (Placing){{middle.x - facing.x * setback, middle.y - facing.y * setback}, facing, {side, side}},
                  COLOUR_WHITE);
}

static void paint_portrait(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Portrait *portrait = subject;
    shape_rounded(batch, place, 4 * ui_scale(ui), COLOUR_WELL);
    shape_disc(batch, rect_centre(place), place.width * 0.45F, colour_hex(0x122231));
    if (portrait->layout != NULL) {
        portrait_draw(portrait, rect_centre(place), place.width * MACHINE_SHARE, (float)PORTRAIT_ANGLE);
    } else {
        draw_weapon(portrait, place);
    }
}

void portrait_build(Ui *ui, Portrait portrait, float side) {
    UI_LEAF(ui, .width = side, .height = side, .paint = paint_portrait,
            .subject = ui_keep(ui, &portrait, sizeof portrait));
}
