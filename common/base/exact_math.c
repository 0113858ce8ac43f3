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

static double double_of(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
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
    return value * double_of((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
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

// 1 + z/3 + z^2/5 + ..., for |z| < 0.04. With z = -x^2 it is atan(x) / x.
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

// Powers go by way of the nearest of 32 steps in an octave, which leaves short series. Whatever must be known beyond
// a double's precision is kept as a sum of two.
enum { STEPS = 32 };

typedef struct {
    double head;
    double tail;
} Sum;

// 2^(i / STEPS)
static const Sum STEP_POWERS[STEPS + 1] = {{1.0, 0},
                                           {1.0218971486541166, 5.1092e-17},
                                           {1.0442737824274138, 8.5519e-17},
                                           {1.0671404006768237, -7.8999e-17},
                                           {1.0905077326652577, -3.0468e-17},
                                           {1.1143867425958924, 1.0410e-16},
                                           {1.1387886347566916, 8.9128e-17},
                                           {1.1637248587775775, 3.8292e-17},
                                           {1.189207115002721, 3.9820e-17},
                                           {1.215247359980469, -7.7126e-17},
                                           {1.241857812073484, 4.6580e-17},
                                           {1.2690509571917332, 2.6679e-18},
                                           {1.2968395546510096, 2.5383e-17},
                                           {1.3252366431597413, -2.8587e-17},
                                           {1.3542555469368927, 7.7009e-17},
                                           {1.383909881963832, -6.7705e-17},
                                           {1.4142135623730951, -9.6673e-17},
                                           {1.4451808069770467, -3.0238e-17},
                                           {1.4768261459394993, -3.4840e-17},
                                           {1.5091644275934228, -1.0165e-16},
                                           {1.5422108254079407, 7.9498e-17},
                                           {1.5759808451078865, -1.0137e-17},
                                           {1.6104903319492543, 2.4707e-17},
                                           {1.645755478153965, -1.0126e-16},
                                           {1.681792830507429, 8.1990e-17},
                                           {1.718619298122478, -1.8514e-17},
                                           {1.7562521603732995, 2.9601e-17},
                                           {1.7947090750031072, 1.8227e-17},
                                           {1.8340080864093424, 3.2831e-17},
                                           {1.8741676341103, -6.1228e-17},
                                           {1.9152065613971474, -1.0620e-16},
                                           {1.9571441241754002, 8.9608e-17},
                                           {2.0, 0}};

// exponent x log2(base), for a finite base above zero. The head is exact.
static Sum scaled_binary_log(double base, double exponent) {
    int octave = exponent_of(base);
    if (octave == -EXPONENT_BIAS) {
        base *= LEADING_BIT;
        octave = exponent_of(base) - FRACTION_BITS;
    }
    const uint64_t fraction = bits_of(base) % LEADING_BIT;
    // For f from 0 to 1, 32 log2(1 + f) is within 0.25 of f (43 - 11 f). Here f is in 256ths.
    const uint64_t f = fraction >> (FRACTION_BITS - 8);
    const uint64_t step = (f * (43 * 256 - 11 * f) + (1 << 15)) >> 16;
    const double mantissa = double_of(bits_of(1) | fraction);
    const double inverse = STEP_POWERS[STEPS - step].head / 2;
    const double r = (mantissa - STEP_POWERS[step].head - STEP_POWERS[step].tail) * inverse;
    // Taylor's series of ln(1 + r) / r - 1, in pairs of terms that need not wait for each other.
    const double r2 = r * r;
    const double rest = (r * (-1.0 / 2) + r2 * (1.0 / 3 + r * (-1.0 / 4))) +
                        r2 * r2 * ((1.0 / 5 + r * (-1.0 / 6)) + r2 * (1.0 / 7 + r * (-1.0 / 8)));
    const double first_term = exponent * M_LOG2E * r;
    // This has 16 bits at most, so its product with the exponent is exact once that has lost as many.
    const double whole_steps = (octave * STEPS + (int)step) * (1.0 / STEPS);
    const double coarse = double_of(bits_of(exponent) >> 16 << 16);
    return (Sum){coarse * whole_steps, ((exponent - coarse) * whole_steps + first_term) + first_term * rest};
}

static double binary_exp(Sum power) {
    const double rough = power.head + power.tail;
    if (fabs(rough) > 1100)
        return rough > 0 ? INFINITY : 0;
    // A double of this size holds whole steps and nothing finer, so adding it rounds to one.
    const double rounder = 0x1.8p52 / STEPS;
    const double rounded = rough + rounder;
    const int steps = (int)(int64_t)(bits_of(rounded) - bits_of(rounder));
    const double x = (power.head - (rounded - rounder) + power.tail) * M_LN2;
    // Taylor's series of exp(x) - 1, in pairs likewise.
    const double x2 = x * x;
    const double growth =
        (x + x2 * (1.0 / 2 + x * (1.0 / 6))) + x2 * x2 * ((1.0 / 24 + x * (1.0 / 120)) + x2 * (1.0 / 720));
    const int step = steps & (STEPS - 1);
    const Sum near = STEP_POWERS[step];
    return scaled(near.head + (near.head * growth + near.tail), (steps - step) / STEPS);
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
    if (!(fabs(exponent) < 0x1p63) || exponent == (double)(int64_t)exponent) {
        if (isnan(exponent))
            return NAN;
        // Past 2^63 every double is even, and every power has reached 0, 1 or infinity.
        const double power = whole_power(base, (uint64_t)(fabs(exponent) < 0x1p63 ? fabs(exponent) : 0x1p63));
        return exponent < 0 ? 1 / power : power;
    }
    if (base > 0 && base < INFINITY)
        return exponent == 0.5 ? sqrt(base) : binary_exp(scaled_binary_log(base, exponent));
    if (isnan(base) || base < 0)
        return NAN;
    return (base == 0) == (exponent > 0) ? 0 : INFINITY;
}
