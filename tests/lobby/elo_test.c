#include "lobby/elo.h"
#include "tests/support/test.h"

#include <math.h>

TEST(a_lead_of_a_hundred_points_scores_sixty_four_percent) {
    ck_assert_double_eq_tol(elo_expected_score(100), 0.64, 0.001);
}

TEST(many_games_give_back_the_true_ratings) {
    static const double TRUTH[] = {1300, 1550, 1650};
    double points[3][3] = {0};
    for (size_t i = 0; i < 3; i++) {
        for (size_t j = 0; j < 3; j++)
            points[i][j] = i == j ? 0 : 10000 * elo_expected_score(TRUTH[i] - TRUTH[j]);
    }
    EloRating ratings[3];
    elo_fit((const double *)points, 3, ratings);
    for (size_t i = 0; i < 3; i++)
        ck_assert_double_eq_tol(ratings[i].rating, TRUTH[i], 0.5);
}

TEST(the_deviation_of_an_even_pair_is_the_binomial_one) {
    EloRating ratings[2];
    elo_fit((const double[]){0, 200, 200, 0}, 2, ratings);
    // The lead's error is 1 / sqrt(400 x 0.25) logits, and each is half the lead from the mean.
    ck_assert_double_eq_tol(ratings[0].deviation, 400 / M_LN10 * 0.1 / 2, 0.05);
}

TEST(a_perfect_score_gives_a_finite_rating) {
    EloRating ratings[2];
    elo_fit((const double[]){0, 100, 0, 0}, 2, ratings);
    ck_assert(ratings[0].rating > 1800 && ratings[0].rating < 2100);
    ck_assert_double_eq_tol(ratings[0].rating + ratings[1].rating, 2 * ELO_START, 1e-6);
}
