#include "lobby/elo.h"

#include <glib.h>
#include <math.h>

#define POINTS_PER_LOGIT (400 / M_LN10)
#define GREATEST_STEP 1.0 // logits
#define SETTLED_STEP 1e-9

enum { MAX_STEPS = 100, KNOWN_GAMES = 30, SETTLED_GAMES = 100 };

double elo_expected_score(double lead) {
    return 1 / (1 + exp(-lead / POINTS_PER_LOGIT));
}

int elo_change(double lead, double score, int64_t games) {
    const int greatest_change = games < KNOWN_GAMES ? 32 : games < SETTLED_GAMES ? 16 : 10;
    return (int)lround(greatest_change * (score - elo_expected_score(lead)));
}

// In place, by Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero.
static void invert(double *matrix, size_t count) {
    for (size_t pivot = 0; pivot < count; pivot++) {
        double *pivot_row = &matrix[pivot * count];
        const double reciprocal = 1 / pivot_row[pivot];
        pivot_row[pivot] = 1;
        for (size_t column = 0; column < count; column++)
            pivot_row[column] *= reciprocal;
        for (size_t index = 0; index < count; index++) {
            if (index == pivot)
                continue;
            double *row = &matrix[index * count];
            const double factor = row[pivot];
            row[pivot] = 0;
            for (size_t column = 0; column < count; column++)
                row[column] -= factor * pivot_row[column];
        }
    }
}

// The slope and the curvature of the log-likelihood. Everyone also has one draw against a rating of zero, which keeps
// the rating of a player who never lost finite.
static void measure(const double *points, size_t count, const EloRating *ratings, double *slope, double *curvature) {
    for (size_t i = 0; i < count; i++) {
        const double against_zero = elo_expected_score(ratings[i].rating);
        double own_curvature = against_zero * (1 - against_zero);
        slope[i] = 0.5 - against_zero;
        for (size_t j = 0; j < count; j++) {
            const double games = points[i * count + j] + points[j * count + i];
            const double expected = elo_expected_score(ratings[i].rating - ratings[j].rating);
            slope[i] += points[i * count + j] - games * expected;
            curvature[i * count + j] = -games * expected * (1 - expected);
            own_curvature -= curvature[i * count + j];
        }
        curvature[i * count + i] = own_curvature;
    }
}

static void centre(EloRating *ratings, size_t count, const double *covariance) {
    double mean_rating = 0;
    double mean_variance = 0;
    for (size_t i = 0; i < count; i++)
        mean_rating += ratings[i].rating / (double)count;
    for (size_t i = 0; i < count * count; i++)
        mean_variance += covariance[i] / (double)(count * count);
    for (size_t i = 0; i < count; i++) {
        double variance = covariance[i * count + i] + mean_variance;
        for (size_t j = 0; j < count; j++)
            variance -= 2 * covariance[i * count + j] / (double)count;
        ratings[i] =
            (EloRating){ELO_START + ratings[i].rating - mean_rating, POINTS_PER_LOGIT * sqrt(fmax(variance, 0))};
    }
}

// By Newton's method.
void elo_fit(const double *points, size_t count, EloRating *ratings) {
    g_autofree double *slope = g_new0(double, count);
    g_autofree double *covariance = g_new0(double, count *count);
    for (size_t i = 0; i < count; i++)
        ratings[i].rating = 0;
    double largest_step = INFINITY;
    for (int steps = 0; steps < MAX_STEPS && largest_step > SETTLED_STEP; steps++) {
        measure(points, count, ratings, slope, covariance);
        invert(covariance, count);
        largest_step = 0;
        for (size_t i = 0; i < count; i++) {
            double step = 0;
            for (size_t j = 0; j < count; j++)
                step += covariance[i * count + j] * slope[j];
            ratings[i].rating += POINTS_PER_LOGIT * CLAMP(step, -GREATEST_STEP, GREATEST_STEP);
            largest_step = fmax(largest_step, fabs(step));
        }
    }
    centre(ratings, count, covariance);
}
