// Elo ratings: a lead of 100 points means scoring 64%.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { ELO_START = 1500 };

// From 0 to 1, for a player who leads by `lead` points.
double elo_expected_score(double lead);

// What one game adds to the rating of a player who leads by `lead` and scores 0, 0.5 or 1.
// A rating moves less once it rests on many `games`: luck would otherwise make up much of every lead.
int elo_change(double lead, double score, int64_t games);

typedef struct {
    double rating;
    double deviation; // one standard error, against the mean of the pool
} EloRating;

// The ratings that best explain all the games at once, whatever their order; their mean is ELO_START.
// points[i * count + j] is what player i scored against player j, a draw giving each a half.
void elo_fit(const double *points, size_t count, EloRating *ratings);
