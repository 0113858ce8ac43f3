// A convex outline reaches into a fan if its point nearest to the apex does, or else if one of the fan's sides meets
// it.
#include "server/sim/machines/fan.h"

#define ROUNDING 1e-9 // so that a full circle holds what lies straight behind

static Direction side_of(const Fan *fan, int sign) {
    return direction_turned(fan->middle, (Direction){fan->half.x, sign * fan->half.y});
}

bool fan_spans(const Fan *fan, double x, double y) {
    return x * fan->middle.x + y * fan->middle.y >= (fan->half.x - ROUNDING) * sqrt(x * x + y * y);
}

static bool side_meets_disc(Direction side, double reach, double x, double y, double radius) {
    const double along = CLAMP(x * side.x + y * side.y, 0, reach);
    const double gap_x = x - along * side.x;
    const double gap_y = y - along * side.y;
    return gap_x * gap_x + gap_y * gap_y <= radius * radius;
}

bool fan_touches_disc(const Fan *fan, Point centre, int32_t radius) {
    const double x = centre.x - fan->apex.x;
    const double y = centre.y - fan->apex.y;
    if (x * x + y * y > (fan->reach + radius) * (fan->reach + radius))
        return false;
    return fan_spans(fan, x, y) || side_meets_disc(side_of(fan, -1), fan->reach, x, y, radius) ||
           side_meets_disc(side_of(fan, 1), fan->reach, x, y, radius);
}

// Narrows the stretch of a side that lies between two lines across one axis.
static void clip(double rate, double low, double high, double *first, double *last) {
    if (rate == 0) {
        *last = low <= 0 && high >= 0 ? *last : -1;
        return;
    }
    *first = MAX(*first, (rate > 0 ? low : high) / rate);
    *last = MIN(*last, (rate > 0 ? high : low) / rate);
}

// The box is measured from the apex.
static bool side_meets_box(Direction side, double reach, FanBox box) {
    double first = 0;
    double last = reach;
    clip(side.x, box.left, box.right, &first, &last);
    clip(side.y, box.top, box.bottom, &first, &last);
    return first <= last;
}

bool fan_touches_box(const Fan *fan, FanBox box) {
    const Point apex = fan->apex;
    const FanBox near = {box.left - apex.x, box.top - apex.y, box.right - apex.x, box.bottom - apex.y};
    const double x = CLAMP(0, near.left, near.right);
    const double y = CLAMP(0, near.top, near.bottom);
    if (x * x + y * y > fan->reach * fan->reach)
        return false;
    return fan_spans(fan, x, y) || side_meets_box(side_of(fan, -1), fan->reach, near) ||
           side_meets_box(side_of(fan, 1), fan->reach, near);
}

// How far it extends along a direction, as a share of its reach.
static double extent_along(const Fan *fan, double x, double y) {
    if (x * fan->middle.x + y * fan->middle.y >= fan->half.x)
        return 1;
    const Direction one = side_of(fan, -1);
    const Direction other = side_of(fan, 1);
    const double farther = MAX(one.x * x + one.y * y, other.x * x + other.y * y);
    return MAX(farther, 0);
}

FanBox fan_bounds(const Fan *fan) {
    return (FanBox){
        fan->apex.x - fan->reach * extent_along(fan, -1, 0), fan->apex.y - fan->reach * extent_along(fan, 0, -1),
        fan->apex.x + fan->reach * extent_along(fan, 1, 0), fan->apex.y + fan->reach * extent_along(fan, 0, 1)};
}
