#include "common/base/geometry.h"

#include "common/base/exact_math.h"

#define RADIANS_PER_STEP (2 * M_PI / FULL_TURN)

Angle point_angle(Point a) {
    return (Angle)lround(exact_atan2(a.y, a.x) / RADIANS_PER_STEP);
}

Point point_at_angle(Angle angle, int32_t length) {
    const double radians = angle * RADIANS_PER_STEP;
    return (Point){(int32_t)lround(exact_cos(radians) * length), (int32_t)lround(exact_sin(radians) * length)};
}
