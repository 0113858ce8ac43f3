#include "common/base/exact_math.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// What the double M_PI_2 falls short of pi / 2.
#define HALF_PI_TAIL 6.123233995736766e-17

static const double ODD_RECIPROCALS[] = {1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                         1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};

// The series below are unrolled, which lets their divisions and constants be worked out side by side.
#define UNROLLED _Pragma("GCC unroll 16")

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };
#define LEADING_BIT (UINT64_C(1) << FRACTION_BITS)

static uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Of a normal number, whose magnitude is significand x 2^(exponent - FRACTION_BITS).
static int exponent_of(double value) {
    return (int)(bits_of(fabs(value)) >> FRACTION_BITS) - EXPONENT_BIAS;
}

static uint64_t significand_of(double value) {
    return bits_of(value) % LEADING_BIT | LEADING_BIT;
}

// As ldexp, with no call where the power of two is a normal number.
static double scaled(double value, int exponent) {
    if (exponent <= -EXPONENT_BIAS || exponent > EXPONENT_BIAS)
        return ldexp(value, exponent);
    const uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS;
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return value * power;
}

// As floor(value + 0.5), for a value that fits an int.
static int nearest_int(double value) {
    const int whole = (int)(value + 0.5);
    return whole - (whole > value + 0.5);
}

double exact_fmod(double dividend, double divisor) {
    enum { STEP_BITS = 64 - FRACTION_BITS - 1 };
    if (fabs(dividend) < fabs(divisor))
        return dividend;
    if (!isnormal(dividend) || !isnormal(divisor))
        return fmod(dividend, divisor);
    uint64_t rest = significand_of(dividend);
    int shift = exponent_of(dividend) - exponent_of(divisor);
    for (; shift > STEP_BITS; shift -= STEP_BITS)
        rest = (rest << STEP_BITS) % significand_of(divisor);
    rest = (rest << shift) % significand_of(divisor);
    return copysign(scaled((double)(int64_t)rest, exponent_of(divisor) - FRACTION_BITS), dividend);
}

// 1 + z/3 + z^2/5 + ..., for |z| < 0.04. With z = -x^2 it is atan(x) / x, and with z = x^2, atanh(x) / x.
static double odd_series(double z) {
    double sum = 0;
    UNROLLED
    for (size_t i = sizeof ODD_RECIPROCALS / sizeof *ODD_RECIPROCALS; i-- > 0;)
        sum = sum * z + ODD_RECIPROCALS[i];
    return sum;
}

// Taylor's series of cos(x), or with a first power of 1, of sin(x) / x.
static inline double trigonometric_series(double x, int first_power) {
    double sum = 1;
    UNROLLED
    for (int power = 16 + first_power; power > 1; power -= 2)
        sum = 1 - sum * (x * x / (power * (power - 1)));
    return sum;
}

// What a finite angle has beyond its nearest number of quarter turns.
static inline double beyond_quarter_turns(double radians, int *quarter_turns) {
    if (fabs(radians) > 0x1p60)
        radians = 0; // neighbouring doubles are many turns apart here
    const double within_turn = exact_fmod(radians, 2 * M_PI);
    const int nearest = nearest_int(within_turn * M_2_PI);
    *quarter_turns = nearest;
    return within_turn - nearest * M_PI_2 - nearest * HALF_PI_TAIL;
}

// sin(radians + quarter_turns x pi / 2), by the series about the nearest quarter turn.
static double shifted_sin(double radians, int quarter_turns) {
    if (!isfinite(radians))
        return NAN;
    int nearest = 0;
    const double x = beyond_quarter_turns(radians, &nearest);
    const int quadrant = (nearest + quarter_turns) & 3;
    const double value = quadrant % 2 == 0 ? trigonometric_series(x, 1) * x : trigonometric_series(x, 0);
    return quadrant < 2 ? value : -value;
}

void exact_sin_cos(double radians, double *sine, double *cosine) {
    if (!isfinite(radians)) {
        *sine = *cosine = NAN;
        return;
    }
    int nearest = 0;
    const double x = beyond_quarter_turns(radians, &nearest);
    const double odd = trigonometric_series(x, 1) * x;
    const double even = trigonometric_series(x, 0);
    const double by_quadrant[] = {odd, even, -odd, -even};
    *sine = by_quadrant[nearest & 3];
    *cosine = by_quadrant[(nearest + 1) & 3];
}

double exact_sin(double radians) {
    return shifted_sin(radians, 0);
}

double exact_cos(double radians) {
    return shifted_sin(radians, 1);
}

// For a ratio from 0 to 1. Subtracting the nearest of 0, 22.5 and 45 degrees leaves a small angle for the series.
static double octant_atan(double ratio) {
    static const double TANGENTS[] = {0, M_SQRT2 - 1, 1};
    const int nearest = (ratio > 0.1989) + (ratio > 0.6682);
    const double rest = (ratio - TANGENTS[nearest]) / (1 + ratio * TANGENTS[nearest]);
    return nearest * (M_PI / 8) + rest * odd_series(-rest * rest);
}

double exact_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    const double across = fabs(x);
    const double along = fabs(y);
    double angle = along == 0 ? 0 : M_PI_4;
    if (along < across)
        angle = octant_atan(along / across);
    else if (along > across)
        angle = M_PI_2 - octant_atan(across / along);
    if (x < 0)
        angle = M_PI - angle;
    return y < 0 ? -angle : angle;
}

// For a finite value above zero.
static double binary_log(double value) {
    int exponent = isnormal(value) ? exponent_of(value) + 1 : ilogb(value) + 1;
    double mantissa = scaled(value, -exponent);
    if (mantissa < M_SQRT1_2) {
        mantissa *= 2;
        exponent--;
    }
    const double x = (mantissa - 1) / (mantissa + 1);
    return exponent + 2 * M_LOG2E * x * odd_series(x * x);
}

static double binary_exp(double power) {
    if (fabs(power) > 1100)
        return power > 0 ? INFINITY : 0;
    const int whole = nearest_int(power);
    const double x = (power - whole) * M_LN2;
    double sum = 1;
    UNROLLED
    for (int term = 14; term > 0; term--)
        sum = 1 + sum * (x / term); // so that no division waits for the one before
    return scaled(sum, whole);
}

// By squaring, so that whole powers of whole numbers are exact.
static double whole_power(double base, uint64_t exponent) {
    double result = 1;
    for (; exponent > 0; exponent >>= 1) {
        if (exponent & 1)
            result *= base;
        base *= base;
    }
    return result;
}

double exact_pow(double base, double exponent) {
    if (fabs(exponent) >= 0x1p63 || (!isnan(exponent) && exponent == (double)(int64_t)exponent)) {
        // Past 2^63 every double is even, and every power has reached 0, 1 or infinity.
        const double power = whole_power(base, (uint64_t)(fabs(exponent) < 0x1p63 ? fabs(exponent) : 0x1p63));
        return exponent < 0 ? 1 / power : power;
    }
    if (isnan(base) || isnan(exponent) || base < 0)
        return NAN;
    if (base == 0 || isinf(base))
        return (base == 0) == (exponent > 0) ? 0 : INFINITY;
    return exponent == 0.5 ? sqrt(base) : binary_exp(exponent * binary_log(base));
}
