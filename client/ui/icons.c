#include "client/ui/icons.h"

#include "client/render/theme.h"

#include <glib.h>

// A drawing is a list of strokes on a square from -10 to 10, each a word and its numbers:
//     line, loop, fill  X Y ...          an open line, a closed one, a filled polygon
//     arc               X Y R FROM TO    degrees, clockwise from the right
//     disc, hole        X Y R            a hole erases
//     box               X Y WIDTH HEIGHT RADIUS
//     slit, gap         X Y ...          a line and a polygon that erase
// NOLINTBEGIN(bugprone-suspicious-missing-comma): long drawings go on in a second literal
static const char *const drawings[ICON_FIRST_TEAM_SHAPE] = {
    [ICON_NONE] = "",
    [ICON_DOWN] = "line -6 -3 0 3 6 -3",
    [ICON_UP] = "line -6 3 0 -3 6 3",
    [ICON_LEFT] = "line 3 -6 -3 0 3 6",
    [ICON_RIGHT] = "line -3 -6 3 0 -3 6",
    [ICON_CHECK] = "line -7 0 -2 5 7 -5",
    [ICON_CLOSE] = "line -5 -5 5 5, line 5 -5 -5 5",
    [ICON_PLUS] = "line -6 0 6 0, line 0 -6 0 6",
    [ICON_MINUS] = "line -6 0 6 0",
    [ICON_MENU] = "line -7 -5 7 -5, line -7 0 7 0, line -7 5 7 5",
    [ICON_LOCK] = "box -7 -1 14 10 2, arc 0 -4 4 180 360, line -4 -4 -4 0, line 4 -4 4 0",
    [ICON_PLAY] = "fill -5 -8 8 0 -5 8",
    [ICON_PAUSE] = "box -6 -7 4 14 0, box 2 -7 4 14 0",
    [ICON_FASTER] = "fill 0 -7 10 0 0 7, fill -9 -7 1 0 -9 7",
    [ICON_SLOWER] = "fill 0 -7 -10 0 0 7, fill 9 -7 -1 0 9 7",
    [ICON_REPEAT] = "arc 0 0 7.5 20 325, line 7.5 -9 7 -3.5 1.5 -4",
    [ICON_WARNING] = "fill 0 -9 10 8 -10 8, slit 0 -3 0 2, hole 0 5.3 1.2",
    [ICON_INFO] = "disc 0 0 9, slit 0 0 0 5, hole 0 -4.3 1.4",
    [ICON_USER] = "disc 0 -4.5 4, fill -8 9 -7.4 5.9 -5.7 3.3 -3.1 1.6 0 1 3.1 1.6 5.7 3.3 7.4 5.9 8 9",
    [ICON_SEARCH] = "arc -2 -2 6 0 360, line 3 3 8 8",
    [ICON_DIE] =
        "box -9 -9 18 18 4, hole 0 0 1.7, hole 4.4 4.4 1.7, hole -4.4 4.4 1.7, hole 4.4 -4.4 1.7, hole -4.4 -4.4 1.7",
    [ICON_EYE] = "arc 0 6.2 11 214 326, arc 0 -6.2 11 34 146, disc 0 0 2.6",
    [ICON_SIGNAL] = "box -9 4 3.4 4 0, box -4 0 3.4 8 0, box 1 -4 3.4 12 0, box 6 -8 3.4 16 0",
    [ICON_GEAR] = "box -2 -9.5 4 19 1, fill -9.2 -3 -7.2 -6.5 9.2 3 7.2 6.5, fill 9.2 -3 7.2 -6.5 -9.2 3 -7.2 6.5, "
                  "disc 0 0 6.8, hole 0 0 3",
    [ICON_FOLDER] = "loop -9 -7 -3 -7 -1 -4 9 -4 9 7 -9 7",
    [ICON_FILE] = "loop -6.5 -9 2 -9 6.5 -4.5 6.5 9 -6.5 9, line 1.5 -9 1.5 -4 6.5 -4",
    [ICON_SAVE] = "loop -8 -8 5 -8 8 -5 8 8 -8 8, box -4.5 1 9 7 0, line -4 -8 -4 -4 2 -4",
    [ICON_CHAT] = "loop -9 -7 9 -7 9 4 -1 4 -6 9 -6 4 -9 4",
    [ICON_GLOBE] = "arc 0 0 8.5 0 360, line -8.5 0 8.5 0, arc 7 0 11 130 230, arc -7 0 11 -50 50",
    [ICON_EXIT] = "line 0 -8 -8 -8 -8 8 0 8, line -2 0 9 0, line 5 -4 9 0 5 4",
    [ICON_TROPHY] = "fill -6 -9 6 -9 5 -1 1.3 2.5 1.3 6 5 7 5 9 -5 9 -5 7 -1.3 6 -1.3 2.5 -5 -1, arc 5.5 -4.5 3 -90 "
                    "90, arc -5.5 -4.5 3 90 270",
    [ICON_CLOCK] = "arc 0 0 8.5 0 360, line 0 -4.5 0 0 3.5 2.5",
    [ICON_HOME] = "line -9.5 0 0 -8.5 9.5 0, line -6.5 -2 -6.5 8 6.5 8 6.5 -2, box -2 2 4 6 0",
    [ICON_IDLE] = "line -8 -1 0 -1 -8 8 0 8, line 3 -8 8.5 -8 3 -2 8.5 -2",
    [ICON_STAR] = "fill 0 -9.5 2.8 -3.2 9.6 -2.5 4.5 2.1 5.9 8.8 0 5.4 -5.9 8.8 -4.5 2.1 -9.6 -2.5 -2.8 -3.2",
    [ICON_MORE] = "disc -7 0 2, disc 0 0 2, disc 7 0 2",
    [ICON_KEYBOARD] =
        "loop -9.5 -6 9.5 -6 9.5 6 -9.5 6, disc -5 -2 1.2, disc 0 -2 1.2, disc 5 -2 1.2, line -4 2.5 4 2.5",
    [ICON_LOGO] =
        "fill -1.4 -8 -1.4 8 -10 3.2 -10 -3.2, fill 1.4 -8 1.4 8 10 3.2 10 -3.2, gap 2.7 -5.8 2.7 5.8 8.7 2.4 8.7 -2.4",
    [ICON_BUG] = "box -5 -3.5 10 12.5 5, disc 0 -5.5 3.2, slit -6 -3 6 -3, line -9 2.5 9 2.5, line -8.5 -4 -5 -1, "
                 "line 8.5 -4 5 -1, line -8.5 8.5 -4 5.5, line 8.5 8.5 4 5.5, slit 0 -1 0 9",
    [ICON_BREAKPOINT] = "disc 0 0 6.5",
    [ICON_STEP_OVER] = "arc 0 2 8 195 345, line 8.5 -6 8 0 2.5 -1, disc 0 5.5 2.3",
    [ICON_STEP_INTO] = "line 0 -9 0 2, line -4.5 -2.5 0 2 4.5 -2.5, disc 0 7.5 2.3",
    [ICON_STEP_OUT] = "line 0 2 0 -9, line -4.5 -4.5 0 -9 4.5 -4.5, disc 0 7.5 2.3",
    [ICON_TO_PREVIOUS] = "box -8 -7 3 14 0, fill 8 -7 -4 0 8 7",
    [ICON_TO_NEXT] = "box 5 -7 3 14 0, fill -8 -7 4 0 -8 7",
    [ICON_UNDO] = "line -4 -7 -8.5 -2.5 -4 2, line -8.5 -2.5 3 -2.5, arc 3 2.5 5 -90 90, line 3 7.5 -1 7.5",
    [ICON_REDO] = "line 4 -7 8.5 -2.5 4 2, line 8.5 -2.5 -3 -2.5, arc -3 2.5 5 90 270, line -3 7.5 1 7.5",
    [ICON_COPY] = "loop -3 -3 8.5 -3 8.5 8.5 -3 8.5, line -7 3.5 -8.5 3.5 -8.5 -8.5 3.5 -8.5 3.5 -7",
    [ICON_TRASH] = "line -8 -5 8 -5, line -3 -5 -3 -8.5 3 -8.5 3 -5, line -6 -5 -5 8.5 5 8.5 6 -5, line -1.8 -1 -1.8 "
                   "5, line 1.8 -1 1.8 5",
    [ICON_EDIT] = "loop -8 8 -7 3 4 -8 8 -4 -3 7, line 1.5 -5.5 5.5 -1.5",
    [ICON_METAL] = "fill -10 7 -8 1 -2.5 1 -0.7 7, fill 0.7 7 2.5 1 8 1 10 7, fill -5 -0.7 -3 -7 3 -7 5 -0.7",
    [ICON_CONCENTRATE] = "disc -6 5 3, disc 1 5 3, disc 7.5 5.5 2.4, disc -2.5 -1 3, disc 4.3 -0.5 2.6, disc 1 -6 2.3",
    [ICON_UNITS] = "fill 0 -9 5 0 0 -2 -5 0, fill -5.5 1 -1 9 -5.5 7 -10 9, fill 5.5 1 10 9 5.5 7 1 9",
    [ICON_CPU] = "loop -6 -6 6 -6 6 6 -6 6, box -2.5 -2.5 5 5 0, line -3 -9 -3 -6, line 3 -9 3 -6, line -3 9 -3 6, "
                 "line 3 9 3 6, line -9 -3 -6 -3, line -9 3 -6 3, line 9 -3 6 -3, line 9 3 6 3",
    [ICON_ARMOUR] =
        "loop 7.8 4.5 0 9 -7.8 4.5 -7.8 -4.5 0 -9 7.8 -4.5, fill 3.9 2.3 0 4.5 -3.9 2.3 -3.9 -2.3 0 -4.5 3.9 -2.3",
    [ICON_SHIELD] = "loop 0 -9 8 -6 7 3 0 9 -7 3 -8 -6, fill 0 -5 4.5 -3.4 4 1.6 0 5",
    [ICON_BOLT] = "fill 3 -10 -7 2 -1 2 -3 10 7 -2.5 1 -2.5",
    [ICON_CARGO] = "loop 0 -9 8 -4.5 8 4.5 0 9 -8 4.5 -8 -4.5, line -8 -4.5 0 0 8 -4.5, line 0 0 0 9",
    [ICON_MOVE] = "line -7 7 7 -7, line -2 -7 7 -7 7 2",
    [ICON_STOP] = "box -6.5 -6.5 13 13 2",
    [ICON_HOLD] = "line 0 -5 0 8, arc 0 -7 2.2 0 360, arc 0 0 8 14 166, line -4 -1.5 4 -1.5",
    [ICON_ATTACK] = "arc 0 0 6.5 0 360, disc 0 0 1.8, line 0 -10 0 -5, line 0 10 0 5, line -10 0 -5 0, line 10 0 5 0",
    [ICON_PATROL] = "line -8 0 -8 -4.5 7 -4.5, line 4 -8 7.5 -4.5 4 -1, line 8 1.5 8 5 -7 5, line -4 1.5 -7.5 5 -4 8.5",
    [ICON_FOLLOW] = "line -8 -6 -2 0 -8 6, line 1 -6 7 0 1 6",
    [ICON_BACK] = "line -3 -8 -8 -3 -3 2, line -8 -3 2 -3, arc 2 2.5 5.5 -90 90, line 2 8 -3 8",
    [ICON_ROCKET] = "fill 9 -9 7 -1 0 5 -5 0 1 -7, fill -4 -3 -9 -1 -6 1, fill 3 4 1 9 -1 6, line -5 5 -8 8",
    [ICON_DIG] = "line -8 8 4 -4, arc -4.5 4.5 13 -87 -3",
    [ICON_CODE] = "line -5 -5 -10 0 -5 5, line 5 -5 10 0 5 5, line 2 -7 -2 7",
    [ICON_RADAR] = "arc 0 0 8.5 0 360, arc 0 0 4 11 264, line 0 0 6 -6, disc 0 0 1.6",
    [ICON_FLAG] = "line -6 9 -6 -9, fill -6 -9 9 -4 -6 2",
    [ICON_FACTORY] = "fill -9 8 -9 -3 -3 1 -3 -3 3 1 3 -8 9 -8 9 8",
    [ICON_LOAD] = "line -8 1 -8 8 8 8 8 1, line 0 -9 0 3, line -4 -1 0 3 4 -1",
    [ICON_UNLOAD] = "line -8 1 -8 8 8 8 8 1, line 0 -9 0 3, line -4 -5 0 -9 4 -5",
    [ICON_REPAIR] = "disc 3.5 -3.5 6, fill -9 6 0 -3 3 0 -6 9, gap 1.5 -4.5 7.5 -10.5 10.5 -7.5 4.5 -1.5",
    [ICON_RESEARCH] =
        "line -2.5 -8.5 -2.5 -2.5 -8 8 8 8 2.5 -2.5 2.5 -8.5, line -4.5 -8.5 4.5 -8.5, fill -5 2.5 5 2.5 8 8 -8 8",
    [ICON_TELEPORT] =
        "arc 0 0 8.5 -60 60, arc 0 0 8.5 120 240, fill 0 -7 1.5 -1.5 5 0 1.5 1.5 0 7 -1.5 1.5 -5 0 -1.5 -1.5",
    [ICON_FORM] = "loop 0 -6 7 6 -7 6, disc 0 -6 3.2, disc 7 6 3.2, disc -7 6 3.2",
    [ICON_DISBAND] = "disc 0 -7 3, disc 7 6 3, disc -7 6 3, line -2.5 -1 2.5 4, line 2.5 -1 -2.5 4",
    [ICON_ROAD] = "line -8.5 8.5 -4 -8.5, line 8.5 8.5 4 -8.5, line 0 -8 0 -6, line 0 -2 0 1, line 0 5 0 8.5",
    [ICON_RAILWAY] = "line -6 9 -3 -9, line 6 9 3 -9, line -6.5 -5.5 6.5 -5.5, line -7.5 0 7.5 0, line -9 5.5 9 5.5",
    [ICON_NETWORK] = "line -6.5 -6 0 1 7 -4, line 0 1 -3 7, disc -6.5 -6 3, disc 7 -4 3, disc -3.5 7 2.8, disc 0 1 2.4",
    [ICON_TREATY] = "loop -7 -9 7 -9 7 9 -7 9, line -3.5 -4.5 3.5 -4.5, line -3.5 -0.5 1 -0.5, disc 2.5 4.5 2.3",
    [ICON_SELL] = "fill -9 -9 0 -9 9.5 0.5 0.5 9.5 -9 0, hole -4.5 -4.5 2",
    [ICON_BOAT] = "fill -10 2 10 2 6 8 -7.5 8, box -5 -4 9 4.5 0, box -2.5 -8.5 3 5 0",
    [ICON_WAVES] = "line -9 -3 -4.5 -6 0 -3 4.5 -6 9 -3, line -9 6 -4.5 3 0 6 4.5 3 9 6",
    [ICON_AIRCRAFT] = "line 0 -9 0 7, fill 0 -5 9.5 3 0 1 -9.5 3, fill 0 5 4.5 9.5 -4.5 9.5",
    [ICON_LIGHTHOUSE] = "fill -2.5 -2 2.5 -2 4.5 9 -4.5 9, disc 0 -6 2.6, line -9 -8 -5.5 -6.5, line 9 -8 5.5 -6.5",
    [ICON_GIRDER] = "box -8 -8 16 4 0, box -8 4 16 4 0, box -2.2 -5 4.4 10 0",
    [ICON_CRYSTAL] = "fill 0 -10 6 -4 6 4 0 10 -6 4 -6 -4, slit 0 -10 0 10",
    [ICON_TREFOIL] = "fill 0 0 -9.5 0 -8.2 -4.8 -4.8 -8.2, fill 0 0 9.5 0 8.2 -4.8 4.8 -8.2, "
                     "fill 0 0 4.8 8.2 0 9.5 -4.8 8.2, hole 0 0 3.2, disc 0 0 1.8",
    [ICON_GO_FORWARD] = "fill 0 -9.5 7.5 -1 2.6 -1 2.6 9 -2.6 9 -2.6 -1 -7.5 -1",
    [ICON_GO_BACK] = "fill 0 9.5 7.5 1 2.6 1 2.6 -9 -2.6 -9 -2.6 1 -7.5 1",
    [ICON_GO_LEFT] = "fill -9.5 0 -1 7.5 -1 2.6 9 2.6 9 -2.6 -1 -2.6 -1 -7.5",
    [ICON_GO_RIGHT] = "fill 9.5 0 1 7.5 1 2.6 -9 2.6 -9 -2.6 1 -2.6 1 -7.5",
    [ICON_JUMP_FORWARD] = "fill 0 -9.5 7.5 -1 -7.5 -1, line -5.5 4.5 0 1.5 5.5 4.5, line -5.5 9 0 6 5.5 9",
    [ICON_JUMP_BACK] = "fill 0 9.5 7.5 1 -7.5 1, line -5.5 -4.5 0 -1.5 5.5 -4.5, line -5.5 -9 0 -6 5.5 -9",
    [ICON_JUMP_LEFT] = "fill -9.5 0 -1 7.5 -1 -7.5, line 4.5 -5.5 1.5 0 4.5 5.5, line 9 -5.5 6 0 9 5.5",
    [ICON_JUMP_RIGHT] = "fill 9.5 0 1 7.5 1 -7.5, line -4.5 -5.5 -1.5 0 -4.5 5.5, line -9 -5.5 -6 0 -9 5.5",
    [ICON_TURN_LEFT] = "arc -2 5 9 -90 20, fill -9.5 -4 -1.5 -9.5 -1.5 1.5",
    [ICON_TURN_RIGHT] = "arc 2 5 9 160 270, fill 9.5 -4 1.5 -9.5 1.5 1.5",
    [ICON_BULLETS] =
        "fill -5 -9 -2 -4 -2 5 -8 5 -8 -4, box -8 6.5 6 2.5 0, fill 5 -9 8 -4 8 5 2 5 2 -4, box 2 6.5 6 2.5 0",
    [ICON_SHOT] = "disc -4 4 4.5, line 1 -1 8.5 -8.5, line -3 -4 1 -8, line 4 3 8 -1",
    [ICON_OBSTACLE] = "fill -9.5 8 -7 -2 -2 -8 4 -6 9.5 3 8 8, slit -2 -8 -0.5 0 6 8, slit -0.5 0 -7 4",
    [ICON_MINE] =
        "disc 0 0 6, line 0 -9 0 9, line -9 0 9 0, line -6.4 -6.4 6.4 6.4, line -6.4 6.4 6.4 -6.4, hole 0 0 2.2",
    [ICON_GAUGE] = "arc 0 3 9 160 380, line 0 3 4.5 -2.5, disc 0 3 2.2",
    [ICON_HOURGLASS] = "loop -6 -8.5 6 -8.5 -6 8.5 6 8.5, fill 0 3 4 8.5 -4 8.5",
    [ICON_COUNTER] = "line -2 -8 -4.5 8, line 4.5 -8 2 8, line -7 -3 8 -3, line -8 3 7 3",
    [ICON_FUEL] = "fill 0 -9.5 5.6 0 -5.6 0, disc 0 3 6.3",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

enum { MOST_NUMBERS = 32 };

Icon icon_of_team(unsigned slot) {
    return (Icon)(ICON_FIRST_TEAM_SHAPE + (unsigned)team_shape(slot));
}

static void trace_box(cairo_t *cairo, const double *numbers) {
    const double radius = numbers[4];
    for (int i = 0; i < 4; i++) {
        cairo_arc(cairo, numbers[0] + (i < 2 ? numbers[2] - radius : radius),
                  numbers[1] + (i == 1 || i == 2 ? numbers[3] - radius : radius), radius, (i - 1) * G_PI_2, i * G_PI_2);
    }
}

static void paint_stroke(cairo_t *cairo, const char *stroke) {
    g_auto(GStrv) words = g_strsplit(stroke, " ", MOST_NUMBERS);
    const char *kind = words[0];
    double numbers[MOST_NUMBERS] = {0};
    size_t count = 0;
    for (; words[count + 1] != NULL; count++) {
        numbers[count] = g_ascii_strtod(words[count + 1], NULL);
    }

    if (g_str_equal(kind, "arc")) {
        cairo_arc(cairo, numbers[0], numbers[1], numbers[2], numbers[3] * G_PI / 180, numbers[4] * G_PI / 180);
    } else if (g_str_equal(kind, "disc") || g_str_equal(kind, "hole")) {
        cairo_arc(cairo, numbers[0], numbers[1], numbers[2], 0, 2 * G_PI);
    } else if (g_str_equal(kind, "box")) {
        trace_box(cairo, numbers);
    } else {
        for (size_t i = 0; i + 1 < count; i += 2) {
            cairo_line_to(cairo, numbers[i], numbers[i + 1]);
        }
    }
    if (g_str_equal(kind, "loop")) {
        cairo_close_path(cairo);
    }
    cairo_set_operator(cairo, strstr("hole slit gap", kind) != NULL ? CAIRO_OPERATOR_CLEAR : CAIRO_OPERATOR_OVER);
    if (strstr("line loop arc slit", kind) != NULL) {
        cairo_stroke(cairo);
    } else {
        cairo_fill(cairo);
    }
}

void icon_paint(cairo_t *cairo, Icon icon, double size) {
    const double side = 22; // the drawing, and room for the ends of its lines
    cairo_translate(cairo, size / 2, size / 2);
    cairo_scale(cairo, size / side, size / side);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    if (icon >= ICON_FIRST_TEAM_SHAPE) {
        cairo_scale(cairo, 10, 10);
        team_shape_paint(cairo, (TeamShape)(icon - ICON_FIRST_TEAM_SHAPE));
        return;
    }
    cairo_set_line_width(cairo, fmax(1.8, 1.35 * side / size));
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    g_auto(GStrv) strokes = g_strsplit(drawings[icon], ", ", 0);
    for (char **stroke = strokes; *stroke != NULL; stroke++) {
        paint_stroke(cairo, *stroke);
    }
}
