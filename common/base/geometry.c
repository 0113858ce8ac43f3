#include "common/base/geometry.h"

#include "common/base/exact_math.h"

#define RADIANS_PER_STEP (2 * M_PI / FULL_TURN)

// In steps from 0 to FULL_TURN, and within 2e-4 of the truth. It has no branch, and few operations wait on others.
static double rough_angle(Point a) {
    const double across = fabs((double)a.x);
    const double along = fabs((double)a.y);
    const double longer = across > along ? across : along;
    const double shorter = across < along ? across : along;
    const double eighths = shorter > longer * (M_SQRT2 - 1);
    const double t = (shorter - eighths * longer) / (longer + eighths * shorter);
    const double z = t * t;
    const double zz = z * z;
    const double series = (1 - z * (1.0 / 3)) + zz * (1.0 / 5 - z * (1.0 / 7)) +
                          zz * zz * ((1.0 / 9 - z * (1.0 / 11)) + zz * (1.0 / 13 - z * (1.0 / 15)));
    const double in_octant = eighths * (FULL_TURN / 8.0) + t * series * (1 / RADIANS_PER_STEP);
    const double in_quadrant = FULL_TURN / 8.0 + copysign(FULL_TURN / 8.0 - in_octant, along - across);
    const double in_half = FULL_TURN / 4.0 - copysign(FULL_TURN / 4.0 - in_quadrant, a.x);
    return FULL_TURN / 2.0 - copysign(FULL_TURN / 2.0 - in_half, a.y);
}

// Views take two for every unit in every frame. The rough angle settles all but those nearly halfway between steps.
Angle point_angle(Point a) {
    const double doubt = 1e-3;
    if (point_is_zero(a))
        return 0;
    const double rough = rough_angle(a) + 0.5;
    if ((int32_t)(rough - doubt) == (int32_t)(rough + doubt))
        return (Angle)(int32_t)rough;
    return (Angle)lround(exact_atan2(a.y, a.x) / RADIANS_PER_STEP);
}

Point point_at_angle(Angle angle, int32_t length) {
    const double radians = angle * RADIANS_PER_STEP;
    return (Point){(int32_t)lround(exact_cos(radians) * length), (int32_t)lround(exact_sin(radians) * length)};
}
