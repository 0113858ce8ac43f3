// Points and rectangles on the screen: pixels, x to the right, y downwards.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, width, height;
} Rect;

// The point that is `share` of the way between the two.
static inline Vec2 vec2_along(Vec2 from, Vec2 to, float share) {
    return (Vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline Vec2 rect_centre(Rect rect) {
    return (Vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_around(Vec2 centre, float width, float height) {
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline bool rect_contains(Rect rect, Vec2 point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

// A negative margin grows the rectangle.
static inline Rect rect_inset(Rect rect, float margin) {
    return (Rect){rect.x + margin, rect.y + margin, rect.width - 2 * margin, rect.height - 2 * margin};
}

// Has no width or no height where the two do not meet.
static inline Rect rect_intersection(Rect a, Rect b) {
    const float left = fmaxf(a.x, b.x);
    const float top = fmaxf(a.y, b.y);
    return (Rect){left, top, fmaxf(0, fminf(a.x + a.width, b.x + b.width) - left),
                  fmaxf(0, fminf(a.y + a.height, b.y + b.height) - top)};
}

static inline bool rects_overlap(Rect a, Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}
