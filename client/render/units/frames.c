#include "client/render/units/frames.h"

// `phase` goes once round in a stride.
typedef void FramePainter(const Brush *brush, double phase);

static void paint_track(const Brush *brush, double x, double y, double length, double width) {
    brush_plate(brush, polygon_box(x, y, length, width, 0.03), colour_hex(0x22262F), 0.005);
    const int links = (int)(length * (brush_shows_detail(brush) ? 22 : 9));
    for (int i = 0; i < links; i++)
        cairo_rectangle(brush->cairo, x - length / 2 + 0.025 + i * (length - 0.03) / links, y - width / 2 + 0.015,
                        length / links / 2, width - 0.03);
    pen_fill_path(brush->cairo, colour_hex(0x535B6A));
}

static void paint_chevrons(const Brush *brush, double x, double y) {
    for (int i = 0; i < 3; i++) {
        const double left = x + i * 0.045;
        pen_polygon(brush->cairo,
                    POLYGON({left, y - 0.05}, {left + 0.02, y - 0.05}, {left + 0.045, y}, {left + 0.02, y + 0.05},
                            {left, y + 0.05}, {left + 0.025, y}),
                    colour_fade(COLOUR_WHITE, 0.85F));
    }
}

static void paint_tracked(const Brush *brush, double phase G_GNUC_UNUSED) {
    const bool is_detailed = brush_shows_detail(brush);
    paint_track(brush, 0, -0.31, 1, 0.2);
    paint_track(brush, 0, 0.31, 1, 0.2);
    brush_plate(brush, polygon_tapered(0, 0, 0.88, 0.54, 0.05, 0.11), PAINT_MID, 0.03);
    if (is_detailed)
        pen_polygon(brush->cairo, polygon_box(-0.09, 0, 0.64, 0.41, 0.02), colour_hex(0x596476));
    brush_plate(brush, polygon_tapered(0.35, 0, 0.2, 0.38, 0.002, 0.085), PAINT_HULL, 0.02);
    for (int side = -1; side <= 1; side += 2) {
        brush_plate(brush, polygon_tapered(-0.03, side * 0.29, 0.62, 0.15, 0.025, 0.05), brush->team, 0.018);
        if (!is_detailed)
            continue;
        paint_chevrons(brush, -0.09, side * 0.29);
        brush_bolt(brush, -0.28, side * 0.29);
        brush_bolt(brush, 0.19, side * 0.29);
        brush_bolt(brush, 0.3, side * 0.14);
        brush_lamp(brush, 0.41, side * 0.185, 0.011, colour_hex(0xFFE9B8));
    }
}

static void paint_heavy(const Brush *brush, double phase G_GNUC_UNUSED) {
    for (int corner = 0; corner < 4; corner++)
        paint_track(brush, corner % 2 ? 0.27 : -0.27, corner < 2 ? 0.38 : -0.38, 0.4, 0.15);
    brush_plate(brush, polygon_box(0, 0, 0.98, 0.74, 0.08), PAINT_MID, 0.022);
    brush_plate(brush, polygon_box(0, 0, 0.9, 0.6, 0.05), PAINT_DARK, 0.008);
    for (int side = -1; side <= 1; side += 2) {
        brush_plate(brush, polygon_box(0, side * 0.36, 0.52, 0.115, 0.025), brush->team, 0.014);
        for (int stripe = -1; stripe <= 1; stripe++)
            pen_rect(brush->cairo, stripe * 0.04 - 0.009, side * 0.36 - 0.03, 0.018, 0.06,
                     colour_fade(COLOUR_WHITE, 0.8F));
        brush_bolt(brush, -0.21, side * 0.36);
        brush_bolt(brush, 0.21, side * 0.36);
        brush_lamp(brush, -0.4, side * 0.325, 0.009, brush->team);
        brush_lamp(brush, 0.4, side * 0.325, 0.009, brush->team);
    }
}

static void paint_wheeled(const Brush *brush, double phase G_GNUC_UNUSED) {
    for (int wheel = 0; wheel < 6; wheel++) {
        const double x = -0.32 + (wheel % 3) * 0.305;
        const double y = wheel < 3 ? -0.3 : 0.3;
        brush_plate(brush, polygon_box(x, y, 0.23, 0.16, 0.035), colour_hex(0x343A46), 0.02);
        if (brush_shows_detail(brush))
            brush_vents(brush, x - 0.085, y - 0.06, 0.19, 0.12, 5);
    }
    brush_plate(brush, polygon_tapered(0, 0, 0.96, 0.54, 0.05, 0.14), PAINT_HULL, 0.035);
    brush_plate(brush, polygon_tapered(0.335, 0, 0.27, 0.45, 0.002, 0.115), brush->team, 0.025);
    for (int side = -1; side <= 1; side += 2) {
        pen_rect(brush->cairo, -0.42, side * 0.228 - 0.035, 0.57, 0.07, brush->team);
        if (brush_shows_detail(brush))
            brush_lamp(brush, 0.43, side * 0.1, 0.012, colour_hex(0xFFE9B8));
    }
}

static void paint_biped(const Brush *brush, double phase) {
    for (int side = -1; side <= 1; side += 2)
        brush_plate(brush, polygon_tapered(0.04 + side * 0.2 * sin(phase), side * 0.2, 0.54, 0.2, 0.04, 0.07),
                    PAINT_DARK, 0.03);
    brush_plate(brush, polygon_tapered(-0.03, 0, 0.54, 0.56, 0.08, 0.14), PAINT_HULL, 0.04);
    for (int side = -1; side <= 1; side += 2) {
        const double x = -0.02 - side * 0.04 * sin(phase);
        brush_plate(brush, polygon_box(x, side * 0.37, 0.44, 0.25, 0.06), brush->team, 0.035);
        if (brush_shows_detail(brush))
            paint_chevrons(brush, x - 0.06, side * 0.37);
    }
}

static void paint_multileg(const Brush *brush, double phase) {
    for (int leg = 0; leg < 6; leg++) {
        const int side = leg < 3 ? -1 : 1;
        const double hip = side * (0.7 + (leg % 3) * 0.87 + (leg % 2 ? 0.2 : -0.2) * sin(phase));
        const double ankle = hip + side * (leg % 3 - 1) * 0.28;
        const Corner knee = {0.42 * cos(hip), 0.42 * sin(hip)};
        const Corner foot = {0.62 * cos(ankle), 0.62 * sin(ankle)};
        pen_line(brush->cairo, POLYGON({0, 0}, knee, foot), 0.095, COLOUR_INK);
        pen_line(brush->cairo, POLYGON(knee, foot), 0.05, colour_hex(0xA5AFBD));
        pen_disc(brush->cairo, foot.x, foot.y, 0.045, COLOUR_INK);
        brush_enter(brush, 0, 0, hip, 1);
        brush_plate(brush, polygon_box(0.35, 0, 0.26, 0.14, 0.035), brush->team, 0.018);
        cairo_restore(brush->cairo);
    }
    brush_plate(brush, polygon_regular(0, 0, 0.34, 6, 0), PAINT_HULL, 0.04);
}

static void paint_rotor(const Brush *brush, double phase) {
    for (int arm = 0; arm < 4; arm++) {
        const Corner hub = {arm % 2 ? 0.32 : -0.32, arm < 2 ? 0.32 : -0.32};
        const double blade = arm + (arm % 3 ? phase : -phase) / 2;
        const Corner tip = {0.16 * cos(blade), 0.16 * sin(blade)};
        pen_line(brush->cairo, POLYGON({0, 0}, hub), 0.13, COLOUR_INK);
        pen_line(brush->cairo, POLYGON({0, 0}, hub), 0.07, PAINT_MID);
        pen_disc(brush->cairo, hub.x, hub.y, 0.21, pen_tint(0xDDE6F0, 0.22));
        pen_ring(brush->cairo, hub.x, hub.y, 0.21, 0.095, COLOUR_INK);
        pen_ring(brush->cairo, hub.x, hub.y, 0.21, 0.055, brush->team);
        pen_line(brush->cairo, POLYGON({hub.x - tip.x, hub.y - tip.y}, {hub.x + tip.x, hub.y + tip.y}), 0.04,
                 colour_fade(COLOUR_WHITE, 0.7F));
    }
    brush_plate(brush, polygon_tapered(0, 0, 0.74, 0.3, 0.06, 0.11), PAINT_HULL, 0.035);
    brush_plate(brush, polygon_tapered(0.22, 0, 0.22, 0.17, 0.03, 0.05), brush->team, 0.01);
}

static void paint_boat(const Brush *brush, double phase G_GNUC_UNUSED) {
    brush_plate(brush,
                POLYGON({-0.5, -0.18}, {-0.42, -0.25}, {0.1, -0.25}, {0.36, -0.16}, {0.58, 0}, {0.36, 0.16},
                        {0.1, 0.25}, {-0.42, 0.25}, {-0.5, 0.18}),
                brush->team, 0.025);
    brush_plate(
        brush,
        POLYGON({-0.44, -0.16}, {0.1, -0.17}, {0.33, -0.09}, {0.44, 0}, {0.33, 0.09}, {0.1, 0.17}, {-0.44, 0.16}),
        PAINT_HULL, 0.02);
}

bool frame_is_animated(int frame) {
    return frame == CHASSIS_BIPED || frame == CHASSIS_MULTILEG || frame == CHASSIS_ROTOR;
}

void frame_paint(const Brush *brush, int frame, int gait) {
    static FramePainter *const PAINTERS[FRAME_COUNT] = {
        [CHASSIS_WHEELED] = paint_wheeled,   [CHASSIS_TRACKED] = paint_tracked, [CHASSIS_BIPED] = paint_biped,
        [CHASSIS_MULTILEG] = paint_multileg, [CHASSIS_ROTOR] = paint_rotor,     [CHASSIS_BOAT] = paint_boat,
        [FRAME_HEAVY] = paint_heavy,
    };
    PAINTERS[frame](brush, 2 * M_PI * gait / GAITS);
}
