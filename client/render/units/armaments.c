#include "client/render/units/armaments.h"

#define PAINT_SHELL colour_hex(0xF5EFE2)
#define PAINT_BRASS colour_hex(0xD9AE5A)
#define PAINT_RAY colour_hex(0xFF6FA8)

typedef void ArmamentPainter(const Brush *brush);

static void paint_socket(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.3, 8, M_PI / 8), PAINT_DARK, 0.04);
    pen_disc(brush->cairo, 0, 0, 0.15, PAINT_CAVITY);
}

static void paint_housing(const Brush *brush, double length, double width) {
    brush_plate(brush, polygon_tapered(0.02, 0, length, width, 0.07, 0.11), PAINT_HULL, 0.05);
    pen_polygon(brush->cairo, polygon_box(-length / 5, 0, length / 4, width - 0.13, 0.02), brush->team);
    brush_bolt(brush, length / 6, 0);
}

static void paint_assault_gun(const Brush *brush) {
    brush_plate(brush, polygon_box(0.75, 0, 0.8, 0.1, 0.01), PAINT_MID, 0.025);
    brush_plate(brush, polygon_box(1.12, 0, 0.16, 0.16, 0.03), PAINT_DARK, 0.02);
    brush_plate(brush, polygon_box(0.52, 0, 0.4, 0.21, 0.04), PAINT_DARK, 0.03);
    brush_vents(brush, 0.44, -0.06, 0.26, 0.12, 4);
    paint_housing(brush, 0.78, 0.38);
}

static void paint_shotgun(const Brush *brush) {
    for (int side = -1; side <= 1; side += 2)
        brush_plate(brush, polygon_box(0.62, side * 0.09, 0.66, 0.16, 0.02), PAINT_MID, 0.035);
    brush_plate(brush, POLYGON({0.84, -0.18}, {1.02, -0.26}, {1.02, 0.26}, {0.84, 0.18}), PAINT_DARK, 0.03);
    brush_plate(brush, polygon_box(0.52, 0, 0.16, 0.42, 0.03), PAINT_COPPER, 0.03);
    paint_housing(brush, 0.72, 0.46);
}

static void paint_gatling(const Brush *brush) {
    static const double BARRELS[] = {-0.11, 0.11, 0};
    for (size_t i = 0; i < sizeof BARRELS / sizeof *BARRELS; i++)
        brush_plate(brush, polygon_box(0.78, BARRELS[i], 0.86, 0.085, 0.01), PAINT_MID, 0.02);
    for (int band = 0; band < 2; band++)
        brush_plate(brush, polygon_box(0.68 + band * 0.38, 0, 0.09, 0.37, 0.02), PAINT_DARK, 0.02);
    brush_plate(brush, polygon_box(-0.12, 0, 0.4, 0.68, 0.09), PAINT_BRASS, 0.04);
    paint_housing(brush, 0.8, 0.42);
}

static void paint_cannon(const Brush *brush) {
    brush_plate(brush, polygon_box(0.8, 0, 0.9, 0.19, 0.01), PAINT_MID, 0.045);
    brush_plate(brush, polygon_box(1.19, 0, 0.22, 0.3, 0.05), PAINT_DARK, 0.04);
    brush_vents(brush, 1.12, -0.1, 0.17, 0.2, 3);
    pen_rect(brush->cairo, 0.8, -0.09, 0.08, 0.18, brush->team);
    brush_plate(brush, polygon_box(0.5, 0, 0.3, 0.32, 0.04), PAINT_DARK, 0.04);
    paint_housing(brush, 0.9, 0.5);
}

static void paint_laser(const Brush *brush) {
    pen_line(brush->cairo, POLYGON({0.3, 0}, {1.05, 0}), 0.09, brush->is_wreck ? PAINT_DARK : PAINT_RAY);
    for (int side = -1; side <= 1; side += 2)
        brush_plate(brush, POLYGON({0.25, side * 0.07}, {0.3, side * 0.22}, {1.2, side * 0.13}, {1.2, side * 0.07}),
                    PAINT_SHELL, 0.02);
    for (int coil = 0; coil < 3; coil++)
        brush_plate(brush, polygon_box(0.5 + coil * 0.15, 0, 0.06, 0.44 - coil * 0.03, 0.01), PAINT_COPPER, 0.015);
    paint_housing(brush, 0.7, 0.4);
    brush_lamp(brush, 1.08, 0, 0.06, PAINT_RAY);
}

static void paint_claw(const Brush *brush) {
    for (int blade = -1; blade <= 1; blade++) {
        const double y = blade * 0.17;
        brush_plate(brush,
                    POLYGON({0.45, y - 0.06}, {0.85, y * 1.5 - 0.075}, {1.25 - 0.08 * blade * blade, y},
                            {0.85, y * 1.5 + 0.075}, {0.45, y + 0.06}),
                    colour_hex(0xE3E6EA), 0.03);
    }
    brush_plate(brush, polygon_tapered(0.44, 0, 0.28, 0.54, 0.1, 0.03), PAINT_DARK, 0.04);
    paint_housing(brush, 0.68, 0.36);
}

static void paint_tackle(const Brush *brush) {
    for (int side = -1; side <= 1; side += 2) {
        brush_plate(brush, polygon_box(0.45, side * 0.12, 0.4, 0.09, 0.01), PAINT_MID, 0.02);
        brush_plate(brush, POLYGON({0.8, side * 0.22 - 0.08}, {1.08, side * 0.22}, {0.8, side * 0.22 + 0.08}),
                    colour_hex(0xE3E6EA), 0.02);
    }
    brush_plate(brush, polygon_tapered(0.74, 0, 0.32, 0.92, 0.03, 0.17), PAINT_MID, 0.05);
    brush_enter(brush, 0.7, 0, M_PI / 2, 1);
    brush_hazard_stripes(brush, -0.34, -0.055, 0.68, 0.11);
    cairo_restore(brush->cairo);
    paint_housing(brush, 0.68, 0.42);
}

static void paint_missile_pod(const Brush *brush) {
    for (int side = -1; side <= 1; side += 2) {
        const double y = side * 0.2;
        brush_plate(brush, POLYGON({0.2, y - 0.13}, {0.55, y - 0.13}, {0.8, y}, {0.55, y + 0.13}, {0.2, y + 0.13}),
                    PAINT_SHELL, 0.03);
        pen_rect(brush->cairo, 0.44, y - 0.12, 0.09, 0.24, COLOUR_ERROR);
    }
    brush_plate(brush, polygon_box(-0.04, 0, 0.84, 0.86, 0.1), PAINT_DARK, 0.07);
    brush_vents(brush, -0.3, -0.25, 0.6, 0.5, 3);
}

static void paint_mine_rack(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 0.9, 0.86, 0.12), PAINT_DARK, 0.06);
    brush_plate(brush, polygon_regular(0, 0, 0.33, 8, M_PI / 8), COLOUR_WARNING, 0.06);
    pen_disc(brush->cairo, 0, 0, 0.16, COLOUR_INK);
    brush_lamp(brush, 0, 0, 0.07, COLOUR_ERROR);
}

static void paint_flare_rack(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 0.9, 0.86, 0.12), PAINT_MID, 0.06);
    for (int tube = 0; tube < 4; tube++)
        brush_core(brush, tube % 2 ? 0.18 : -0.18, tube < 2 ? 0.18 : -0.18, 0.12, colour_hex(0xFFD062),
                   colour_hex(0xFF8A2A));
}

static void paint_jammer(const Brush *brush) {
    for (int aerial = 0; aerial < 3; aerial++) {
        brush_enter(brush, 0, 0, aerial * 2 * M_PI / 3, 1);
        brush_plate(brush, polygon_box(0.36, 0, 0.28, 0.24, 0.03), PAINT_HULL, 0.03);
        cairo_restore(brush->cairo);
    }
    brush_plate(brush, polygon_regular(0, 0, 0.36, 6, M_PI / 6), PAINT_DARK, 0.05);
    brush_core(brush, 0, 0, 0.19, COLOUR_ORE, colour_hex(0x5A34B0));
}

void armament_paint(const Brush *brush, WeaponType weapon) {
    static ArmamentPainter *const PAINTERS[WEAPON_TYPE_COUNT] = {
        [WEAPON_NONE] = paint_socket,         [WEAPON_ASSAULT_GUN] = paint_assault_gun,
        [WEAPON_SHOTGUN] = paint_shotgun,     [WEAPON_GATLING] = paint_gatling,
        [WEAPON_CANNON] = paint_cannon,       [WEAPON_LASER] = paint_laser,
        [WEAPON_CLAW] = paint_claw,           [WEAPON_TACKLE] = paint_tackle,
        [WEAPON_MISSILE] = paint_missile_pod, [WEAPON_MINE] = paint_mine_rack,
        [WEAPON_FLARE] = paint_flare_rack,    [WEAPON_JAMMER] = paint_jammer,
    };
    PAINTERS[weapon](brush);
}

Mount armament_mount(int slot) {
    static const Mount MOUNTS[WEAPON_SLOTS] = {
        {.x = 0.12F, .y = 0.46F, .size = 0.46F}, {.x = 0.12F, .y = -0.46F, .size = 0.46F},
        {.x = -0.2F, .y = 0.23F, .size = 0.19F}, {.x = -0.2F, .y = -0.23F, .size = 0.19F},
        {.x = -0.37F, .y = 0.1F, .size = 0.17F}, {.x = -0.37F, .y = -0.1F, .size = 0.17F},
    };
    return MOUNTS[slot];
}

void armament_paint_torso(const Brush *brush, const Layout *layout) {
    brush_plate(brush, polygon_box(0.1, 0, 0.11, 0.84, 0.02), PAINT_DARK, 0.015);
    brush_plate(brush, polygon_tapered(-0.16, 0, 0.34, 0.3, 0.06, 0.02), PAINT_DARK, 0.02);
    brush_plate(brush, polygon_regular(-0.16, 0, 0.115, 8, M_PI / 8), PAINT_MID, 0.018);
    brush_core(brush, -0.16, 0, 0.065, colour_hex(0xA8FFEC), colour_hex(0x1FB8A4));
    brush_plate(brush,
                POLYGON({-0.03, -0.11}, {0.03, -0.17}, {0.2, -0.15}, {0.37, -0.06}, {0.37, 0.06}, {0.2, 0.15},
                        {0.03, 0.17}, {-0.03, 0.11}),
                colour_hex(0xDDE2E9), 0.03);
    pen_polygon(brush->cairo, polygon_box(0.075, 0, 0.09, 0.2, 0.015), brush->team);
    pen_polygon(brush->cairo, POLYGON({0.19, -0.095}, {0.315, -0.04}, {0.315, 0.04}, {0.19, 0.095}), PAINT_CAVITY);
    brush_lamp(brush, 0.26, 0, 0.02, COLOUR_ACCENT);
    for (int slot = WEAPON_SLOTS - 1; slot >= SLOT_FIRST_SUB_WEAPON; slot--) {
        if (layout->weapons[slot] == WEAPON_NONE)
            continue;
        const Mount mount = armament_mount(slot);
        brush_enter(brush, mount.x, mount.y, 0, mount.size);
        armament_paint(brush, layout->weapons[slot]);
        cairo_restore(brush->cairo);
    }
}
