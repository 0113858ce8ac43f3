// Integer plane geometry, the same on every machine. x grows to the east, and y to the south.
#pragma once

#include "common/base/units.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

// A position or a displacement, in steps of 1/1024 m.
typedef struct {
    int32_t x, y;
} Point;

// A 1 m square of the sector.
typedef struct {
    int32_t x, y;
} Cell;

// 65536 to a turn, from +x towards +y.
typedef uint16_t Angle;
enum { FULL_TURN = 1 << 16 };

// The floor of the square root of a value below 2^62.
static inline int64_t integer_sqrt(int64_t value) {
    const int64_t root = (int64_t)sqrt((double)value); // too large by 1 at most
    return root * root > value ? root - 1 : root;
}

static inline int64_t square(int64_t value) {
    return value * value;
}

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline bool point_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool point_is_zero(Point a) {
    return a.x == 0 && a.y == 0;
}

static inline int64_t point_dot(Point a, Point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int64_t point_cross(Point a, Point b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int32_t point_length(Point a) {
    return (int32_t)integer_sqrt(point_dot(a, a));
}

static inline int64_t point_distance_squared(Point a, Point b) {
    const Point between = point_sub(a, b);
    return point_dot(between, between);
}

static inline int32_t point_distance(Point a, Point b) {
    return point_length(point_sub(a, b));
}

// Rounds towards zero, so no direction is favoured.
static inline Point point_scale(Point a, int64_t numerator, int64_t denominator) {
    return (Point){(int32_t)(a.x * numerator / denominator), (int32_t)(a.y * numerator / denominator)};
}

// The zero vector stays zero.
static inline Point point_with_length(Point a, int32_t length) {
    const int32_t present = point_length(a);
    return present == 0 ? a : point_scale(a, length, present);
}

// The nearest point of the box with those corners, which belong to it.
static inline Point point_clamp(Point a, Point low, Point high) {
    return (Point){CLAMP(a.x, low.x, high.x), CLAMP(a.y, low.y, high.y)};
}

static inline Cell cell_of(Point a) {
    return (Cell){a.x >> METRE_SHIFT, a.y >> METRE_SHIFT};
}

static inline Point cell_centre(Cell cell) {
    return (Point){cell.x * METRE + METRE / 2, cell.y * METRE + METRE / 2};
}

// From 0 up to `divisor`, for negative values too.
static inline int32_t floor_modulo(int32_t value, int32_t divisor) {
    const int32_t rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

// The way round a sector whose east edge joins its west, in steps of 1/1024 m; 0 for one that has edges. In the first,
// each place has an image every girth to the east and west, and things are kept at the image within the sector.
typedef int32_t Girth;

static inline Point point_wrapped(Point point, Girth girth) {
    return __builtin_expect(girth == 0, 1) ? point : (Point){floor_modulo(point.x, girth), point.y};
}

// The image of `point` that is nearest to `origin`.
static inline Point point_image_near(Point point, Point origin, Girth girth) {
    if (__builtin_expect(girth == 0, 1))
        return point;
    return (Point){origin.x + floor_modulo(point.x - origin.x + girth / 2, girth) - girth / 2, point.y};
}

// The shortest way from one place to another.
static inline Point point_way(Point from, Point to, Girth girth) {
    return point_sub(point_image_near(to, from, girth), from);
}

enum { MAX_DISC_IMAGES = 3 };

// The centres of the images of a disc that reach into the sector, its own first. Returns how many there are.
static inline size_t disc_images(Point centre, int32_t radius, Girth girth, Point images[MAX_DISC_IMAGES]) {
    size_t count = 0;
    images[count++] = centre;
    if (girth != 0 && centre.x < radius)
        images[count++] = (Point){centre.x + girth, centre.y};
    if (girth != 0 && centre.x + radius >= girth)
        images[count++] = (Point){centre.x - girth, centre.y};
    return count;
}

Angle point_angle(Point a);
Point point_at_angle(Angle angle, int32_t length);
