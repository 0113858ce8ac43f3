// An edge is made smooth by a fringe one pixel wide, centred on it, which fades to nothing.
#include "client/render/shapes.h"

#include <glib.h>

enum { MOST_ARC_POINTS = 128, CORNER_POINTS = 5, ROUNDED_POINTS = 4 * CORNER_POINTS, MOST_DASHES = 1024 };

static const float full_turn = (float)(2 * G_PI);

// To the left of travel on the screen, so outwards from a clockwise outline.
static Vec2 normal_of(Vec2 from, Vec2 to) {
    const Vec2 along = {to.x - from.x, to.y - from.y};
    const float length = sqrtf(along.x * along.x + along.y * along.y);
    return length > 0 ? (Vec2){along.y / length, -along.x / length} : (Vec2){0, 0};
}

// The step from a corner that moves both of its edges by one pixel; shorter at a spike.
static Vec2 mitre_at(const Vec2 *points, int count, int index, bool is_closed) {
    Vec2 before = normal_of(points[(index + count - 1) % count], points[index]);
    Vec2 after = normal_of(points[index], points[(index + 1) % count]);
    if (!is_closed && index == 0) {
        before = after;
    } else if (!is_closed && index == count - 1) {
        after = before;
    }
    const float reach = 1 / fmaxf(0.4F, 1 + before.x * after.x + before.y * after.y);
    return (Vec2){(before.x + after.x) * reach, (before.y + after.y) * reach};
}

static SDL_Vertex vertex_beside(Vec2 point, Vec2 step, float distance, Colour colour) {
    return (SDL_Vertex){{point.x + step.x * distance, point.y + step.y * distance}, colour, {0, 0}};
}

// Joins the vertices `a` and `a + 1` to `b` and `b + 1`.
static int *join(int *indices, int a, int b) {
    const int corners[] = {a, a + 1, b + 1, a, b + 1, b};
    memcpy(indices, corners, sizeof corners);
    return indices + G_N_ELEMENTS(corners);
}

void shape_polygon_shaded(Batch *batch, const Vec2 *points, int count, Colour top, Colour bottom) {
    if (count < 3) {
        return;
    }
    float area = 0;
    float highest = points[0].y;
    float lowest = points[0].y;
    for (int i = 0; i < count; i++) {
        const Vec2 next = points[(i + 1) % count];
        area += points[i].x * next.y - next.x * points[i].y;
        highest = fminf(highest, next.y);
        lowest = fmaxf(lowest, next.y);
    }
    const float outwards = area > 0 ? 0.5F : -0.5F;
    const BatchRoom room = batch_reserve(batch, NULL, 2 * count, 6 * count + 3 * (count - 2));
    SDL_Vertex *vertex = room.vertices;
    int *index = room.indices;
    for (int i = 0; i < count; i++) {
        const Vec2 mitre = mitre_at(points, count, i, true);
        const Colour colour = colour_mix(top, bottom, (points[i].y - highest) / fmaxf(1, lowest - highest));
        *vertex++ = vertex_beside(points[i], mitre, -outwards, colour);
        *vertex++ = vertex_beside(points[i], mitre, outwards, colour_fade(colour, 0));
        index = join(index, room.first + 2 * i, room.first + 2 * ((i + 1) % count));
        if (i >= 2) {
            *index++ = room.first;
            *index++ = room.first + 2 * (i - 1);
            *index++ = room.first + 2 * i;
        }
    }
}

void shape_polygon(Batch *batch, const Vec2 *points, int count, Colour colour) {
    shape_polygon_shaded(batch, points, count, colour, colour);
}

static void stroke(Batch *batch, const Vec2 *points, int count, bool is_closed, float width, Colour colour) {
    if (count < 2) {
        return;
    }
    const float core = fmaxf(0, width - 1) / 2;
    const Colour solid = colour_fade(colour, fminf(1, width));
    const Colour clear = colour_fade(colour, 0);
    const int segments = is_closed ? count : count - 1;
    const int band_step = core > 0 ? 1 : 2; // a hairline is all fringe
    const BatchRoom room = batch_reserve(batch, NULL, 4 * count, (core > 0 ? 18 : 12) * segments);
    SDL_Vertex *vertex = room.vertices;
    int *index = room.indices;
    for (int i = 0; i < count; i++) {
        const Vec2 mitre = mitre_at(points, count, i, is_closed);
        *vertex++ = vertex_beside(points[i], mitre, core + 1, clear);
        *vertex++ = vertex_beside(points[i], mitre, core, solid);
        *vertex++ = vertex_beside(points[i], mitre, -core, solid);
        *vertex++ = vertex_beside(points[i], mitre, -core - 1, clear);
        for (int band = 0; band < 3 && i < segments; band += band_step) {
            index = join(index, room.first + 4 * i + band, room.first + 4 * ((i + 1) % count) + band);
        }
    }
}

void shape_halo(Batch *batch, const Vec2 *points, int count, float reach, Vec2 shift, Colour colour) {
    const BatchRoom room = batch_reserve(batch, NULL, 2 * count, 6 * count);
    SDL_Vertex *vertex = room.vertices;
    int *index = room.indices;
    for (int i = 0; i < count; i++) {
        const Vec2 mitre = mitre_at(points, count, i, true);
        *vertex++ = vertex_beside(points[i], mitre, 0, colour);
        *vertex++ =
            vertex_beside((Vec2){points[i].x + shift.x, points[i].y + shift.y}, mitre, reach, colour_fade(colour, 0));
        index = join(index, room.first + 2 * i, room.first + 2 * ((i + 1) % count));
    }
}

void shape_polyline(Batch *batch, const Vec2 *points, int count, float width, Colour colour) {
    stroke(batch, points, count, false, width, colour);
}

void shape_outline(Batch *batch, const Vec2 *points, int count, float width, Colour colour) {
    stroke(batch, points, count, true, width, colour);
}

void shape_line(Batch *batch, Vec2 from, Vec2 to, float width, Colour colour) {
    shape_polyline(batch, (Vec2[]){from, to}, 2, width, colour);
}

static int dashes_along(float length, float dash) {
    return (int)CLAMP(roundf(length / (2 * dash)), 1, MOST_DASHES);
}

void shape_dashed_line(Batch *batch, Vec2 from, Vec2 to, float width, float dash, Colour colour) {
    const int count = dashes_along(hypotf(to.x - from.x, to.y - from.y), dash);
    const Vec2 step = {(to.x - from.x) / (float)count, (to.y - from.y) / (float)count};
    for (int i = 0; i < count; i++) {
        const Vec2 start = {from.x + step.x * (float)i, from.y + step.y * (float)i};
        shape_line(batch, start, (Vec2){start.x + step.x / 2, start.y + step.y / 2}, width, colour);
    }
}

// Enough that no chord strays a quarter of a pixel from the curve.
static int chords_for(float radius, float sweep) {
    return (int)CLAMP(ceilf(fabsf(sweep) * sqrtf(fmaxf(radius, 3) / 2)), 1, MOST_ARC_POINTS - 1);
}

// Writes one point more than there are chords.
static void trace_arc(Vec2 *points, int chords, Vec2 centre, float radius, float from, float to) {
    const float angle = (to - from) / (float)chords;
    const Vec2 turn = {cosf(angle), sinf(angle)};
    Vec2 spoke = {radius * cosf(from), radius * sinf(from)};
    for (int i = 0; i <= chords; i++) {
        points[i] = (Vec2){centre.x + spoke.x, centre.y + spoke.y};
        spoke = (Vec2){spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x};
    }
}

static int trace_circle(Vec2 points[MOST_ARC_POINTS], Vec2 centre, float radius) {
    const int chords = chords_for(radius, full_turn);
    trace_arc(points, chords, centre, radius, 0, full_turn);
    return chords;
}

void shape_disc(Batch *batch, Vec2 centre, float radius, Colour colour) {
    Vec2 points[MOST_ARC_POINTS];
    shape_polygon(batch, points, trace_circle(points, centre, radius), colour);
}

void shape_ring(Batch *batch, Vec2 centre, float radius, float width, Colour colour) {
    Vec2 points[MOST_ARC_POINTS];
    shape_outline(batch, points, trace_circle(points, centre, radius), width, colour);
}

void shape_arc(Batch *batch, Vec2 centre, float radius, float from, float to, float width, Colour colour) {
    Vec2 points[MOST_ARC_POINTS];
    const int chords = chords_for(radius, to - from);
    trace_arc(points, chords, centre, radius, from, to);
    shape_polyline(batch, points, chords + 1, width, colour);
}

void shape_dashed_ring(Batch *batch, Vec2 centre, float radius, float width, float dash, Colour colour) {
    const int count = dashes_along(full_turn * radius, dash);
    const float step = full_turn / (float)count;
    for (int i = 0; i < count; i++) {
        shape_arc(batch, centre, radius, step * (float)i, step * ((float)i + 0.5F), width, colour);
    }
}

// Corners that met would leave an edge with no direction.
static float fitted_radius(Rect rect, float radius) {
    return MAX(0.01F, MIN(radius, MIN(rect.width, rect.height) / 2 - 0.01F));
}

// Clockwise from the top right. Returns how many points each corner has.
static int trace_rounded(Vec2 points[ROUNDED_POINTS], Rect rect, float radius) {
    const float corner = fitted_radius(rect, radius);
    const Rect inner = rect_inset(rect, corner);
    const int chords = MIN(CORNER_POINTS - 1, chords_for(corner, full_turn / 4 - 0.2F));
    trace_arc(points, chords, (Vec2){0, 0}, corner, -full_turn / 4, 0);
    for (int i = 0; i <= chords; i++) {
        Vec2 spoke = points[i];
        for (int side = 0; side < 4; side++) {
            points[side * (chords + 1) + i] = (Vec2){inner.x + (side < 2 ? inner.width : 0) + spoke.x,
                                                     inner.y + (side == 1 || side == 2 ? inner.height : 0) + spoke.y};
            spoke = (Vec2){-spoke.y, spoke.x};
        }
    }
    return chords + 1;
}

void shape_rounded(Batch *batch, Rect rect, float radius, Colour colour) {
    Vec2 points[ROUNDED_POINTS];
    shape_polygon(batch, points, 4 * trace_rounded(points, rect, radius), colour);
}

static bool is_whole(float pixels) {
    return pixels == (float)(int)pixels;
}

void shape_rounded_outline(Batch *batch, Rect rect, float radius, float width, Colour colour) {
    Vec2 points[ROUNDED_POINTS];
    const int count = trace_rounded(points, rect_inset(rect, width / 2), radius - width / 2);
    if (!is_whole(rect.x) || !is_whole(rect.y) || !is_whole(rect.width) || !is_whole(rect.height) || !is_whole(width) ||
        !is_whole(radius) || radius < width || fitted_radius(rect, radius) < radius) {
        shape_outline(batch, points, 4 * count, width, colour);
        return;
    }
    // Sides that lie on whole pixels need no fringe, and long thin triangles are the slowest with no GPU.
    const Rect inner = rect_inset(rect, radius);
    batch_rect(batch, (Rect){inner.x, rect.y, inner.width, width}, colour);
    batch_rect(batch, (Rect){inner.x, rect.y + rect.height - width, inner.width, width}, colour);
    batch_rect(batch, (Rect){rect.x, inner.y, width, inner.height}, colour);
    batch_rect(batch, (Rect){rect.x + rect.width - width, inner.y, width, inner.height}, colour);
    for (int first = 0; first < 4 * count; first += count) {
        shape_polyline(batch, points + first, count, width, colour);
    }
}
