#include "common/base/exact_math.h"
#include "common/base/geometry.h"
#include "common/base/random.h"
#include "tests/support/test.h"

TEST(elementary_functions_agree_with_the_c_library) {
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const double x = (random_fraction(&random) - 0.5) * 100;
        const double y = (random_fraction(&random) - 0.5) * 10;
        ck_assert_double_eq_tol(exact_sin(x), sin(x), 1e-14);
        ck_assert_double_eq_tol(exact_cos(x), cos(x), 1e-14);
        double sine = 0;
        double cosine = 0;
        exact_sin_cos(x, &sine, &cosine);
        ck_assert(sine == exact_sin(x) && cosine == exact_cos(x));
        ck_assert_double_eq_tol(exact_atan2(y, x), atan2(y, x), 1e-14);
        ck_assert_double_eq_tol(exact_atan2(x, y), atan2(x, y), 1e-14);
        ck_assert_double_eq_tol(exact_pow(fabs(x), y) / pow(fabs(x), y), 1, 5e-16);
    }
}

TEST(remainders_have_the_bits_of_the_c_librarys) {
    Random random = {2};
    for (int i = 0; i < 20000; i++) {
        const int exponent = random_between(&random, -1074, 1023);
        const double divisor = ldexp(random_fraction(&random) - 0.5, exponent);
        const double dividend = ldexp(random_fraction(&random) - 0.5, exponent + random_between(&random, -3, 70));
        const double results[] = {exact_fmod(dividend, divisor), fmod(dividend, divisor)};
        ck_assert((isnan(results[0]) && isnan(results[1])) ||
                  (results[0] == results[1] && !signbit(results[0]) == !signbit(results[1])));
    }
}

TEST(a_fractional_power_that_is_a_whole_number_comes_out_exactly) {
    for (int root = 2; root < 500; root++) {
        const double square = root * root;
        ck_assert_double_eq(exact_pow(square, 1.5), square * root);
        ck_assert_double_eq(exact_pow(square, 2.5), square * square * root);
        ck_assert_double_eq(exact_pow(square * square, 0.25), root);
        ck_assert_double_eq(exact_pow(square * square, 0.75), square * root);
    }
}

TEST(fractional_powers_hold_over_the_whole_range_of_doubles) {
    Random random = {4};
    for (int i = 0; i < 20000; i++) {
        const double base = ldexp(1 + random_fraction(&random), random_between(&random, -1074, 1022));
        const double exponent = (random_fraction(&random) - 0.5) * 1.8;
        ck_assert_double_eq_tol(exact_pow(base, exponent) / pow(base, exponent), 1, 5e-16);
    }
    ck_assert_double_eq(exact_pow(10, 400.5), INFINITY);
    ck_assert_double_eq(exact_pow(10, -400.5), 0);
    ck_assert_double_eq_tol(exact_pow(1 - 1e-9, 1e9 + 0.5), pow(1 - 1e-9, 1e9 + 0.5), 1e-15);
}

static uint64_t digest_with(uint64_t digest, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return random_derive(digest, bits);
}

// Saves and replays depend on every bit.
TEST(elementary_functions_keep_their_released_bits) {
    Random random = {3};
    uint64_t angles = 0;
    uint64_t whole_powers = 0;
    uint64_t fractional_powers = 0;
    for (int i = 0; i < 100000; i++) {
        const double x = ldexp(random_fraction(&random) - 0.5, i % 4 ? i % 13 : i / 4 % 2100 - 1076);
        const double y = i % 5 ? (random_fraction(&random) - 0.5) * 9 : round(random_fraction(&random) * 20);
        angles = digest_with(digest_with(digest_with(angles, exact_sin(x)), exact_cos(x)), exact_atan2(y, x));
        whole_powers = digest_with(digest_with(whole_powers, exact_pow(x, round(y))), exact_pow(fabs(x), 0.5));
        fractional_powers = digest_with(digest_with(fractional_powers, exact_pow(fabs(x), y)), exact_pow(fabs(y), x));
    }
    ck_assert_uint_eq(angles, UINT64_C(6201253770888351203));
    ck_assert_uint_eq(whole_powers, UINT64_C(17020193116016080367));
    ck_assert_uint_eq(fractional_powers, UINT64_C(5615281514881626542));
}

TEST(edge_cases_have_their_usual_values) {
    ck_assert_double_eq(exact_sin(0), 0);
    ck_assert_double_eq(exact_cos(0), 1);
    ck_assert_double_nan(exact_sin(INFINITY));
    ck_assert_double_eq(exact_atan2(0, 0), 0);
    ck_assert_double_eq(exact_atan2(0, -1), M_PI);
    ck_assert_double_eq(exact_pow(-3, 3), -27);
    ck_assert_double_eq(exact_pow(2, -2), 0.25);
    ck_assert_double_eq(exact_pow(0, 0.3), 0);
    ck_assert_double_eq(exact_pow(0.5, INFINITY), 0);
    ck_assert_double_nan(exact_pow(-8, 0.5));
    ck_assert_double_nan(exact_pow(1, NAN));
}

TEST(square_roots_round_down_even_past_a_doubles_precision) {
    const int64_t root = 2000000011;
    ck_assert_int_eq(integer_sqrt(root * root), root);
    ck_assert_int_eq(integer_sqrt(root * root - 1), root - 1);
}

TEST(angles_survive_a_round_trip) {
    for (int angle = 0; angle < FULL_TURN; angle += 97)
        ck_assert_int_eq(point_angle(point_at_angle((Angle)angle, 1000 * METRE)), angle);
    ck_assert_int_eq(point_angle((Point){0, 5}), FULL_TURN / 4);
}

TEST(an_angle_is_the_nearest_step_to_the_exact_one) {
    Random random = {4};
    for (int i = 0; i < 300000; i++) {
        const int32_t reach = 1 << i % 28;
        const Point point = {random_between(&random, -reach, reach), random_between(&random, -reach, reach)};
        if (point_angle(point) != (Angle)lround(exact_atan2(point.y, point.x) / (2 * M_PI / FULL_TURN)))
            ck_abort_msg("%d, %d", point.x, point.y);
    }
}

TEST(scaling_survives_a_product_past_64_bits) {
    ck_assert_int_eq(scale(INT64_C(3) << 50, INT64_C(1) << 40, INT64_C(1) << 41), INT64_C(3) << 49);
}

TEST(random_ranges_include_both_ends_and_nothing_else) {
    Random random = {7};
    int seen = 0;
    for (int i = 0; i < 100; i++)
        seen |= 1 << (random_between(&random, -1, 1) + 2);
    ck_assert_int_eq(seen, 0xE);
}
