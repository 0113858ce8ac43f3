// The pure operations, listed once for the machine, which runs them, and the compiler, which folds constants.
// A row is X(name, kind of result, when it does not fault, result); `a` and `b` point to the operands.
#pragma once

#include "common/base/exact_math.h"
#include "common/script/model/value.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Vec;

static inline Vec vec_at(const ScriptValue *slots) {
    return (Vec){slots[0].number, slots[1].number};
}

static inline Vec vec_sum(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_difference(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scaled(Vec a, double factor) {
    return (Vec){a.x * factor, a.y * factor};
}

static inline Vec vec_divided(Vec a, double divisor) {
    return (Vec){a.x / divisor, a.y / divisor};
}

static inline double vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec_length(Vec a) {
    return sqrt(vec_dot(a, a));
}

// The shortest way between two places, in a sector that wraps after `girth`; 0 if it does not.
static inline Vec vec_way(Vec from, Vec to, double girth) {
    const Vec way = vec_difference(to, from);
    return __builtin_expect(girth == 0, 1) ? way : (Vec){way.x - girth * floor(way.x / girth + 0.5), way.y};
}

static inline Vec vec_normalized(Vec a) {
    const double length = vec_length(a);
    return length == 0 ? a : vec_divided(a, length);
}

static inline Vec vec_rotated(Vec a, double radians) {
    const double cosine = exact_cos(radians);
    const double sine = exact_sin(radians);
    return (Vec){a.x * cosine - a.y * sine, a.x * sine + a.y * cosine};
}

// Sums and products go through `handle`, the unsigned view of a slot, so that they wrap.
static inline int64_t int_negated(int64_t value) {
    return (int64_t)(0 - (uint64_t)value);
}

static inline int64_t int_quotient(int64_t dividend, int64_t divisor) {
    if (divisor == -1)
        return int_negated(dividend);
    return dividend / divisor - (dividend % divisor != 0 && (dividend ^ divisor) < 0);
}

static inline int64_t int_remainder(int64_t dividend, int64_t divisor) {
    if (divisor == -1)
        return 0;
    const int64_t remainder = dividend % divisor;
    return remainder != 0 && (remainder ^ divisor) < 0 ? remainder + divisor : remainder;
}

// The work grows with the length of the quotient, so one that fuel could not pay for gives no number.
static inline double num_remainder(double dividend, double divisor) {
    if (fabs(dividend) > fabs(divisor) * 0x1p200)
        return NAN;
    const double remainder = exact_fmod(dividend, divisor);
    return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

static inline bool num_fits_int(double value) {
    return value >= -0x1p63 && value < 0x1p63;
}

static inline int64_t num_floor(double value) {
    const int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

static inline int64_t num_ceil(double value) {
    const int64_t whole = (int64_t)value;
    return whole + ((double)whole < value);
}

#define UNARY_OPERATIONS(X)                                                      \
    X(NEGATE_INT, int, true, int_negated(a->integer))                            \
    X(ABS_INT, int, true, a->integer < 0 ? int_negated(a->integer) : a->integer) \
    X(WIDEN, num, true, (double)a->integer)                                      \
    X(NEGATE_NUM, num, true, -a->number)                                         \
    X(ABS_NUM, num, true, fabs(a->number))                                       \
    X(FLOOR, int, num_fits_int(a->number), num_floor(a->number))                 \
    X(CEIL, int, num_fits_int(a->number), num_ceil(a->number))                   \
    X(ROUND, int, num_fits_int(a->number), (int64_t)round(a->number))            \
    X(SQRT, num, true, sqrt(a->number))                                          \
    X(SIN, num, true, exact_sin(a->number))                                      \
    X(COS, num, true, exact_cos(a->number))                                      \
    X(NEGATE_VEC, vec, true, vec_difference((Vec){0}, vec_at(a)))                \
    X(LENGTH, num, true, vec_length(vec_at(a)))                                  \
    X(ANGLE, num, true, exact_atan2(a[1].number, a[0].number))                   \
    X(NORMALIZED, vec, true, vec_normalized(vec_at(a)))

// Both operands are one slot, so either can be a constant in the instruction.
#define SCALAR_OPERATIONS(X)                                                                      \
    X(ADD_INT, int, true, (int64_t)(a->handle + b->handle))                                       \
    X(SUBTRACT_INT, int, true, (int64_t)(a->handle - b->handle))                                  \
    X(MULTIPLY_INT, int, true, (int64_t)(a->handle * b->handle))                                  \
    X(DIVIDE_INT, int, b->integer != 0, int_quotient(a->integer, b->integer))                     \
    X(REMAINDER_INT, int, b->integer != 0, int_remainder(a->integer, b->integer))                 \
    X(BIT_AND, int, true, a->integer & b->integer)                                                \
    X(BIT_OR, int, true, a->integer | b->integer)                                                 \
    X(BIT_XOR, int, true, a->integer ^ b->integer)                                                \
    X(SHIFT_LEFT, int, b->integer >= 0, b->integer < 64 ? (int64_t)(a->handle << b->integer) : 0) \
    X(SHIFT_RIGHT, int, b->integer >= 0, a->integer >> (b->integer < 64 ? b->integer : 63))       \
    X(MIN_INT, int, true, b->integer < a->integer ? b->integer : a->integer)                      \
    X(MAX_INT, int, true, b->integer > a->integer ? b->integer : a->integer)                      \
    X(ADD_NUM, num, true, a->number + b->number)                                                  \
    X(SUBTRACT_NUM, num, true, a->number - b->number)                                             \
    X(MULTIPLY_NUM, num, true, a->number * b->number)                                             \
    X(DIVIDE_NUM, num, true, a->number / b->number)                                               \
    X(REMAINDER_NUM, num, true, num_remainder(a->number, b->number))                              \
    X(MIN_NUM, num, true, b->number < a->number ? b->number : a->number)                          \
    X(MAX_NUM, num, true, b->number > a->number ? b->number : a->number)                          \
    X(ATAN2, num, true, exact_atan2(a->number, b->number))                                        \
    X(POW, num, true, exact_pow(a->number, b->number))

#define VECTOR_OPERATIONS(X)                                         \
    X(ADD_VEC, vec, true, vec_sum(vec_at(a), vec_at(b)))             \
    X(SUBTRACT_VEC, vec, true, vec_difference(vec_at(a), vec_at(b))) \
    X(MULTIPLY_VEC, vec, true, vec_scaled(vec_at(a), b->number))     \
    X(MULTIPLY_BY_VEC, vec, true, vec_scaled(vec_at(b), a->number))  \
    X(DIVIDE_VEC, vec, true, vec_divided(vec_at(a), b->number))      \
    X(DOT, num, true, vec_dot(vec_at(a), vec_at(b)))                 \
    X(ROTATED, vec, true, vec_rotated(vec_at(a), b->number))

// The machine has its own form of this one, which knows whether the sector wraps.
#define DISTANCE_OPERATION(X) X(DISTANCE, num, true, vec_length(vec_difference(vec_at(a), vec_at(b))))

#define COMPARISONS(X)                                        \
    X(EQUAL_WORD, int, true, a->integer == b->integer)        \
    X(LESS_INT, int, true, a->integer < b->integer)           \
    X(LESS_EQUAL_INT, int, true, a->integer <= b->integer)    \
    X(GREATER_INT, int, true, a->integer > b->integer)        \
    X(GREATER_EQUAL_INT, int, true, a->integer >= b->integer) \
    X(EQUAL_NUM, int, true, a->number == b->number)           \
    X(LESS_NUM, int, true, a->number < b->number)             \
    X(LESS_EQUAL_NUM, int, true, a->number <= b->number)      \
    X(GREATER_NUM, int, true, a->number > b->number)          \
    X(GREATER_EQUAL_NUM, int, true, a->number >= b->number)

#define PURE_OPERATIONS(X) \
    UNARY_OPERATIONS(X) SCALAR_OPERATIONS(X) VECTOR_OPERATIONS(X) DISTANCE_OPERATION(X) COMPARISONS(X)

static inline void store_int(ScriptValue *result, int64_t value) {
    result->integer = value;
}

static inline void store_num(ScriptValue *result, double value) {
    result->number = value;
}

static inline void store_vec(ScriptValue *result, Vec value) {
    result[0].number = value.x;
    result[1].number = value.y;
}

// operate_NAME is false for a fault. `result` may overlap the operands.
#define DEFINE_OPERATION(name, kind, is_defined, value)                                                  \
    static inline bool operate_##name(ScriptValue *result, const ScriptValue *a, const ScriptValue *b) { \
        (void)b;                                                                                         \
        if (!(is_defined))                                                                               \
            return false;                                                                                \
        store_##kind(result, value);                                                                     \
        return true;                                                                                     \
    }
PURE_OPERATIONS(DEFINE_OPERATION)
#undef DEFINE_OPERATION
