#include "client/render/units/blocks.h"

#include "common/base/random.h"

#include <glib.h>

#define PAINT_VIOLET colour_hex(0xA9B8FF)

typedef void BlockPainter(const Brush *brush);

static void paint_reactor(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.52, 8, M_PI / 8), PAINT_MID, 0.08);
    brush_core(brush, 0, 0, 0.3, colour_hex(0xA8FFEC), colour_hex(0x1FB8A4));
    for (int spoke = 0; spoke < 6; spoke++) {
        const Corner way = {cos(spoke * M_PI / 3), sin(spoke * M_PI / 3)};
        pen_line(brush->cairo, POLYGON({0.2 * way.x, 0.2 * way.y}, {0.35 * way.x, 0.35 * way.y}), 0.06, PAINT_DARK);
    }
}

static void paint_accumulator(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 0.9, 0.85, 0.08), PAINT_DARK, 0.06);
    for (int cell = 0; cell < 3; cell++)
        pen_rect(brush->cairo, -0.3 + cell * 0.225, -0.25, 0.15, 0.5, colour_hex(0xD9AE5A));
}

static void paint_radar_mast(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.33, 8, 0), PAINT_DARK, 0.05);
}

static void paint_radar_dish(const Brush *brush) {
    brush_plate(brush, polygon_oval(0.04, 0, 0.38, 0.58, 16, 0), colour_hex(0xEEF1F5), 0.04);
    pen_polygon(brush->cairo, polygon_oval(0.06, 0, 0.29, 0.48, 16, 0), colour_hex(0x98A4B6));
    pen_polygon(brush->cairo, polygon_oval(0.11, 0, 0.23, 0.42, 16, 0), colour_hex(0xCFD7E2));
    for (int strut = -1; strut <= 1; strut++)
        pen_line(brush->cairo, POLYGON({0.02, strut * 0.45}, {0.42, 0}), 0.045, PAINT_DARK);
    pen_disc(brush->cairo, 0.42, 0, 0.12, COLOUR_INK);
    pen_disc(brush->cairo, 0.42, 0, 0.08, brush->team);
}

static void paint_analyser(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 0.94, 0.9, 0.2), PAINT_MID, 0.06);
    pen_disc(brush->cairo, 0, 0, 0.36, colour_hex(0x221A36));
    pen_ring(brush->cairo, 0, 0, 0.33, 0.04, COLOUR_ORE);
    pen_ring(brush->cairo, 0, 0, 0.21, 0.025, colour_fade(COLOUR_ORE, 0.6F));
    for (int probe = 0; probe < 4; probe++) {
        brush_enter(brush, 0, 0, M_PI / 4 + probe * M_PI / 2, 1);
        brush_plate(brush, polygon_box(0.42, 0, 0.24, 0.13, 0.02), PAINT_HULL, 0.02);
        cairo_restore(brush->cairo);
    }
    brush_lamp(brush, 0, 0, 0.09, COLOUR_ORE);
}

static void paint_shield(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.52, 6, 0), PAINT_HULL, 0.08);
    brush_core(brush, 0, 0, 0.27, COLOUR_SHIELD, colour_hex(0x2F6FC0));
}

static void paint_turret_ring(const Brush *brush) {
    pen_disc(brush->cairo, 0, 0, 0.53, colour_fade(COLOUR_INK, 0.55F));
    pen_ring(brush->cairo, 0, 0, 0.49, 0.05, PAINT_DARK);
}

static void paint_cannon(const Brush *brush) {
    brush_plate(brush, polygon_box(0.8, 0, 1.1, 0.17, 0.01), PAINT_MID, 0.04);
    brush_plate(brush, polygon_box(1.35, 0, 0.22, 0.25, 0.04), PAINT_DARK, 0.04);
    brush_plate(brush, polygon_box(0.5, 0, 0.36, 0.3, 0.04), PAINT_DARK, 0.05);
    brush_plate(brush,
                POLYGON({-0.48, -0.26}, {-0.3, -0.42}, {0.16, -0.42}, {0.46, -0.2}, {0.46, 0.2}, {0.16, 0.42},
                        {-0.3, 0.42}, {-0.48, 0.26}),
                PAINT_HULL, 0.09);
    pen_polygon(brush->cairo, polygon_box(-0.24, 0, 0.17, 0.56, 0.03), brush->team);
    if (!brush_shows_detail(brush))
        return;
    brush_vents(brush, 1.29, -0.08, 0.15, 0.16, 3);
    pen_rect(brush->cairo, 0.92, -0.08, 0.07, 0.16, brush->team);
    brush_plate(brush, polygon_regular(0.06, 0.1, 0.13, 10, 0), PAINT_MID, 0.025);
    brush_plate(brush, polygon_box(0.17, -0.17, 0.16, 0.1, 0.02), PAINT_DARK, 0.01);
    brush_lamp(brush, 0.2, -0.17, 0.022, COLOUR_ACCENT);
}

static void paint_rocket_rack(const Brush *brush) {
    for (int tube = -1; tube <= 1; tube++) {
        const double y = tube * 0.28;
        brush_plate(brush, POLYGON({0.3, y - 0.1}, {0.58, y - 0.1}, {0.78, y}, {0.58, y + 0.1}, {0.3, y + 0.1}),
                    colour_hex(0xF5EFE2), 0.02);
    }
    brush_plate(brush, polygon_box(-0.04, 0, 0.92, 0.94, 0.08), PAINT_DARK, 0.07);
    for (int tube = -1; tube <= 1; tube++) {
        const double top = tube * 0.27 - 0.085;
        pen_rect(brush->cairo, -0.38, top, 0.62, 0.17, PAINT_MID);
        pen_rect(brush->cairo, 0.08, top, 0.18, 0.17, brush->team);
        pen_rect(brush->cairo, -0.38, top, 0.62, 0.04, colour_fade(COLOUR_WHITE, 0.25F));
    }
}

static void paint_discharger_base(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.5, 6, 0), PAINT_DARK, 0.08);
}

static void paint_discharger_prongs(const Brush *brush) {
    for (int side = -1; side <= 1; side += 2)
        brush_plate(brush, POLYGON({0.2, side * 0.14}, {0.25, side * 0.4}, {1.05, side * 0.21}, {1.05, side * 0.11}),
                    colour_hex(0xD9A066), 0.03);
    pen_ring(brush->cairo, 0, 0, 0.28, 0.1, colour_hex(0xD9A066));
    brush_lamp(brush, 0, 0, 0.17, PAINT_VIOLET);
}

static void paint_drill(const Brush *brush) {
    brush_plate(brush, POLYGON({-0.1, -0.42}, {0.85, 0}, {-0.1, 0.42}), colour_hex(0xE3E6EA), 0.07);
    for (int turn = 0; turn < 3; turn++) {
        const double x = 0.05 + turn * 0.22;
        const double half_width = 0.42 * (0.85 - x) / 0.95;
        pen_line(brush->cairo, POLYGON({x, -half_width}, {x + 0.12, half_width * 0.8}), 0.07, PAINT_DARK);
    }
    brush_plate(brush, polygon_box(-0.25, 0, 0.36, 0.92, 0.06), COLOUR_WARNING, 0.06);
    for (int stripe = 0; stripe < 3; stripe++)
        pen_line(brush->cairo, POLYGON({-0.36, stripe * 0.25 - 0.32}, {-0.14, stripe * 0.25 - 0.18}), 0.08, COLOUR_INK);
}

static void paint_hold(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 1, 0.88, 0.08), PAINT_MID, 0.07);
    pen_polygon(brush->cairo, polygon_box(0, 0, 0.8, 0.66, 0.04), colour_hex(0x262B36));
    brush_vents(brush, -0.3, -0.28, 0.68, 0.56, 4);
}

void block_paint_cargo(const Brush *brush, double fullness) {
    Random random = {4};
    for (int lump = 0; lump < (int)(fullness * 40); lump++) {
        const double x = (random_fraction(&random) - 0.5) * 0.6;
        const double y = (random_fraction(&random) - 0.5) * 0.46;
        pen_disc(brush->cairo, x + 0.015, y + 0.02, 0.1, colour_hex(0x555A63));
        pen_disc(brush->cairo, x, y, 0.08,
                 colour_mix(colour_hex(0x80868F), colour_hex(0xCDD1D7), (float)random_fraction(&random)));
    }
}

static void paint_repair(const Brush *brush) {
    brush_plate(brush, polygon_box(-0.05, 0, 0.86, 0.84, 0.12), PAINT_HULL, 0.07);
    for (int side = -1; side <= 1; side += 2) {
        const Polygon arm = POLYGON({0.2, side * 0.3}, {0.6, side * 0.44}, {0.92, side * 0.16});
        pen_line(brush->cairo, arm, 0.17, COLOUR_INK);
        pen_line(brush->cairo, arm, 0.1, COLOUR_WARNING);
        pen_disc(brush->cairo, 0.6, side * 0.44, 0.07, PAINT_DARK);
        brush_lamp(brush, 0.92, side * 0.16, 0.05, COLOUR_GOOD);
    }
    pen_disc(brush->cairo, -0.07, 0, 0.29, PAINT_CAVITY);
    pen_rect(brush->cairo, -0.27, -0.065, 0.4, 0.13, COLOUR_GOOD);
    pen_rect(brush->cairo, -0.135, -0.2, 0.13, 0.4, COLOUR_GOOD);
}

static void paint_teleport(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.52, 12, M_PI / 12), PAINT_HULL, 0.04);
    brush_core(brush, 0, 0, 0.34, colour_hex(0xB79BFF), colour_hex(0x2A1C66));
    for (int pylon = 0; pylon < 6; pylon++) {
        brush_enter(brush, 0, 0, pylon * M_PI / 3, 1);
        cairo_arc(brush->cairo, 0.1, 0, 0.2, 0.2, 2.2);
        pen_stroke_path(brush->cairo, 0.018, colour_fade(COLOUR_WHITE, 0.35F));
        brush_plate(brush, polygon_tapered(0.43, 0, 0.2, 0.14, 0.05, 0.02), PAINT_DARK, 0.015);
        brush_lamp(brush, 0.42, 0, 0.025, PAINT_VIOLET);
        cairo_restore(brush->cairo);
    }
}

static void paint_refinery(const Brush *brush) {
    const Polygon pipe = POLYGON({-0.25, -0.27}, {0.22, -0.36}, {0.22, 0.36}, {-0.25, 0.27});
    pen_line(brush->cairo, pipe, 0.11, COLOUR_INK);
    pen_line(brush->cairo, pipe, 0.065, PAINT_COPPER);
    for (int side = -1; side <= 1; side += 2) {
        brush_plate(brush, polygon_regular(-0.25, side * 0.29, 0.24, 12, 0), PAINT_HULL, 0.06);
        pen_ring(brush->cairo, -0.25, side * 0.29, 0.1, 0.045, brush->team);
        pen_disc(brush->cairo, -0.25, side * 0.29, 0.04, PAINT_DARK);
    }
    brush_plate(brush, polygon_regular(0.2, 0, 0.32, 8, M_PI / 8), PAINT_MID, 0.05);
    brush_core(brush, 0.2, 0, 0.19, colour_hex(0xFFB13B), colour_hex(0xD8481B));
    for (int bar = -1; bar <= 1; bar++)
        pen_rect(brush->cairo, 0.01, bar * 0.09 - 0.012, 0.38, 0.024, colour_fade(COLOUR_INK, 0.8F));
}

static void paint_factory(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 1, 0.94, 0.06), PAINT_HULL, 0.04);
    pen_rect(brush->cairo, -0.36, -0.3, 0.86, 0.6, PAINT_CAVITY);
    for (int line = 0; line < 5; line++)
        pen_rect(brush->cairo, -0.3 + line * 0.17, -0.3, 0.012, 0.6, colour_fade(COLOUR_ACCENT, 0.2F));
    const Polygon cradle = polygon_box(0.1, 0, 0.54, 0.42, 0.04);
    pen_trace(brush->cairo, &cradle);
    pen_stroke_path(brush->cairo, 0.018, colour_fade(COLOUR_ACCENT, 0.8F));
    brush_hazard_stripes(brush, -0.36, -0.39, 0.84, 0.085);
    brush_hazard_stripes(brush, -0.36, 0.305, 0.84, 0.085);
    brush_plate(brush, polygon_box(-0.08, 0, 0.11, 0.9, 0.015), brush->team, 0.02);
    brush_lamp(brush, 0, 0.1, 0.03, colour_hex(0xFFE0A0));
}

static void paint_laboratory(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 0.96, 0.92, 0.16), PAINT_HULL, 0.05);
    brush_plate(brush, polygon_regular(0, 0, 0.4, 12, 0), colour_hex(0x1E3A5C), 0.04);
    for (int orbit = 0; orbit < 3; orbit++) {
        brush_enter(brush, 0, 0, orbit * M_PI / 3, 1);
        const Polygon path = polygon_oval(0, 0, 0.31, 0.115, POLYGON_MOST_CORNERS, 0);
        pen_trace(brush->cairo, &path);
        pen_stroke_path(brush->cairo, 0.028, COLOUR_SHIELD);
        cairo_restore(brush->cairo);
    }
    brush_lamp(brush, 0, 0, 0.06, COLOUR_SHIELD);
}

static void paint_depot(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 0.98, 0.94, 0.06), PAINT_DARK, 0.04);
    for (int crate = 0; crate < 6; crate++) {
        const Colour colour = crate % 3 == 1 ? brush->team : PAINT_COPPER;
        brush_plate(brush, polygon_box(crate % 2 ? 0.22 : -0.22, 0.28 * (crate % 3 - 1), 0.38, 0.22, 0.02), colour,
                    0.03);
    }
}

static void paint_grader(const Brush *brush) {
    brush_plate(brush, polygon_box(-0.22, 0, 0.36, 0.9, 0.08), PAINT_MID, 0.1);
    pen_line(brush->cairo, POLYGON({-0.2, 0}, {0.3, 0}), 0.14, PAINT_DARK);
    brush_enter(brush, 0.3, 0, 0.25, 1);
    brush_plate(brush, polygon_box(0, 0, 0.2, 1, 0.03), colour_hex(0xE8B931), 0.05);
    cairo_restore(brush->cairo);
}

static void paint_harbour(const Brush *brush) {
    brush_plate(brush, polygon_box(0, 0, 0.98, 0.94, 0.1), colour_hex(0x1E3A5C), 0.05);
    pen_line(brush->cairo, POLYGON({0, -0.2}, {0, 0.32}), 0.07, PAINT_HULL);
    pen_line(brush->cairo, POLYGON({-0.15, -0.1}, {0.15, -0.1}), 0.06, PAINT_HULL);
    pen_ring(brush->cairo, 0, -0.27, 0.07, 0.05, PAINT_HULL);
    cairo_arc(brush->cairo, 0, 0.04, 0.28, 0.15, M_PI - 0.15);
    pen_stroke_path(brush->cairo, 0.07, PAINT_HULL);
}

static void paint_airfield(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.53, 8, M_PI / 8), PAINT_CAVITY, 0.04);
    pen_ring(brush->cairo, 0, 0, 0.37, 0.035, brush->team);
    pen_rect(brush->cairo, -0.03, -0.14, 0.06, 0.28, PAINT_HULL);
    for (int side = -1; side <= 1; side += 2)
        pen_rect(brush->cairo, -0.2, side * 0.14 - 0.03, 0.4, 0.06, PAINT_HULL);
}

static void paint_beacon(const Brush *brush) {
    brush_plate(brush, polygon_regular(0, 0, 0.5, 12, 0), PAINT_HULL, 0.06);
    pen_ring(brush->cairo, 0, 0, 0.35, 0.09, brush->team);
    brush_core(brush, 0, 0, 0.2, colour_hex(0xFFF6C8), colour_hex(0xE8B931));
}

static const struct {
    BlockPainter *fixed, *turret;
    Rect turret_bounds;
} PAINTERS[BLOCK_KIND_COUNT] = {
    [BLOCK_REACTOR] = {.fixed = paint_reactor},
    [BLOCK_ACCUMULATOR] = {.fixed = paint_accumulator},
    [BLOCK_RADAR] = {paint_radar_mast, paint_radar_dish, {-0.46F, -0.7F, 1.06F, 1.4F}},
    [BLOCK_ANALYSER] = {.fixed = paint_analyser},
    [BLOCK_SHIELD] = {.fixed = paint_shield},
    [BLOCK_CANNON] = {paint_turret_ring, paint_cannon, {-0.6F, -0.55F, 2.15F, 1.1F}},
    [BLOCK_ROCKETS] = {paint_turret_ring, paint_rocket_rack, {-0.6F, -0.58F, 1.46F, 1.16F}},
    [BLOCK_DISCHARGER] = {paint_discharger_base, paint_discharger_prongs, {-0.5F, -0.5F, 1.64F, 1}},
    [BLOCK_DRILL] = {.fixed = paint_drill},
    [BLOCK_HOLD] = {.fixed = paint_hold},
    [BLOCK_REPAIR] = {.fixed = paint_repair},
    [BLOCK_TELEPORT] = {.fixed = paint_teleport},
    [BLOCK_REFINERY] = {.fixed = paint_refinery},
    [BLOCK_FACTORY] = {.fixed = paint_factory},
    [BLOCK_LABORATORY] = {.fixed = paint_laboratory},
    [BLOCK_DEPOT] = {.fixed = paint_depot},
    [BLOCK_GRADER] = {.fixed = paint_grader},
    [BLOCK_HARBOUR] = {.fixed = paint_harbour},
    [BLOCK_AIRFIELD] = {.fixed = paint_airfield},
    [BLOCK_BEACON] = {.fixed = paint_beacon},
};

void block_paint(const Brush *brush, BlockKind kind) {
    PAINTERS[kind].fixed(brush);
}

bool block_has_turret(BlockKind kind) {
    return PAINTERS[kind].turret != NULL;
}

Rect block_turret_bounds(BlockKind kind) {
    return PAINTERS[kind].turret_bounds;
}

void block_paint_turret(const Brush *brush, BlockKind kind) {
    PAINTERS[kind].turret(brush);
}
