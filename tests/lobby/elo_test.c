#include "common/base/random.h"
#include "lobby/elo.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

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

TEST(a_rating_moves_less_as_its_games_add_up) {
    ck_assert_int_eq(elo_change(0, 1, 29), 16);
    ck_assert_int_eq(elo_change(0, 1, 30), 8);
    ck_assert_int_eq(elo_change(0, 0, 100), -5);
}

// The ladder sees only results. Each game goes to whoever performs better on the day: their strength, plus luck.
TEST(in_a_pool_of_known_strengths_a_lead_of_a_hundred_points_scores_sixty_four_percent) {
    enum { PLAYERS = 81, STRENGTH_STEP = 10, WARM_UP_GAMES = 20000, GAMES = 1000000, LEAD = 100, LEAD_MARGIN = 5 };
    const double luck_deviation = 200;
    int ratings[PLAYERS];
    int played[PLAYERS] = {0};
    for (size_t i = 0; i < PLAYERS; i++)
        ratings[i] = ELO_START;
    Random random = {9};
    int games = 0;
    int wins = 0;
    for (int game = 0; game < GAMES; game++) {
        const int32_t first = random_between(&random, 0, PLAYERS - 1);
        const int32_t second = (first + random_between(&random, 1, PLAYERS - 1)) % PLAYERS;
        const double luck_between =
            2 * luck_deviation * sqrt(-log(1 - random_fraction(&random))) * cos(2 * M_PI * random_fraction(&random));
        const bool has_won = (first - second) * STRENGTH_STEP + luck_between > 0;
        const int lead = ratings[first] - ratings[second];
        if (game >= WARM_UP_GAMES && abs(abs(lead) - LEAD) <= LEAD_MARGIN) {
            games++;
            wins += has_won == (lead > 0);
        }
        ratings[first] += elo_change(lead, has_won, played[first]++);
        ratings[second] -= elo_change(lead, has_won, played[second]++);
    }
    ck_assert_int_gt(games, 4000);
    ck_assert_double_eq_tol((double)wins / games, 0.64, 0.03);
}
