#include "server/lab/tournament/tournament.h"

#include "common/base/compare.h"
#include "lobby/elo.h"

#define DEVIATIONS_IN_95_PERCENT 1.96

typedef struct {
    size_t entrant;
    EloRating elo;
    json_int_t wins, draws, losses, faults;
} Standing;

typedef struct {
    Standing *standings; // by entrant, and then by rank
    double *points;      // [entrant * count + opponent]
    json_int_t games, destroyed, ticks;
    json_int_t slot_wins[2];
} Tally;

static void count_game(Tally *tally, size_t entrant_count, const Game *game) {
    tally->games++;
    tally->destroyed += game->destroyed;
    tally->ticks += game->ticks;
    for (int slot = 0; slot < 2; slot++) {
        const bool won = game->winner == slot;
        const bool drawn = game->winner < 0;
        Standing *standing = &tally->standings[game->entrants[slot]];
        standing->wins += won;
        standing->draws += drawn;
        standing->losses += !won && !drawn;
        standing->faults += game->faults[slot];
        tally->slot_wins[slot] += won;
        tally->points[game->entrants[slot] * entrant_count + game->entrants[1 - slot]] += drawn ? 0.5 : won;
    }
}

static int by_rank(const void *a, const void *b) {
    const Standing *first = a;
    const Standing *second = b;
    const long lead = lround(first->elo.rating) - lround(second->elo.rating);
    return lead != 0 ? COMPARE(0, lead) : COMPARE(first->entrant, second->entrant);
}

static json_t *describe_standing(const Tournament *tournament, const Tally *tally, const Standing *standing) {
    const size_t count = tournament->entrant_count;
    json_t *scores = json_array();
    for (size_t rank = 0; rank < count; rank++) {
        const size_t opponent = tally->standings[rank].entrant;
        const double points = tally->points[standing->entrant * count + opponent];
        const double games = points + tally->points[opponent * count + standing->entrant];
        json_array_append_new(scores, games > 0 ? json_real(points / games) : json_null());
    }
    return json_pack("{ss si si sI sI sI sI so}", "name", tournament->entrants[standing->entrant].label, "elo",
                     (int)lround(standing->elo.rating), "elo_margin",
                     (int)lround(DEVIATIONS_IN_95_PERCENT * standing->elo.deviation), "wins", standing->wins, "draws",
                     standing->draws, "losses", standing->losses, "faults", standing->faults, "scores", scores);
}

json_t *tournament_standings(const Tournament *tournament) {
    const size_t count = tournament->entrant_count;
    g_auto(Arena) arena = {0};
    Tally tally = {.standings = ARENA_NEW(&arena, Standing, count), .points = ARENA_NEW(&arena, double, count *count)};
    for (size_t i = 0; i < tournament->game_count; i++) {
        if (tournament->games[i].played)
            count_game(&tally, count, &tournament->games[i]);
    }
    EloRating *ratings = ARENA_NEW(&arena, EloRating, count);
    elo_fit(tally.points, count, ratings);
    for (size_t i = 0; i < count; i++) {
        tally.standings[i].entrant = i;
        tally.standings[i].elo = ratings[i];
    }
    qsort(tally.standings, count, sizeof *tally.standings, by_rank);

    json_t *entrants = json_array();
    for (size_t rank = 0; rank < count; rank++)
        json_array_append_new(entrants, describe_standing(tournament, &tally, &tally.standings[rank]));
    return json_pack("{sI sI sI s[II] sI so}", "games", tally.games, "unplayed",
                     (json_int_t)tournament->game_count - tally.games, "destroyed", tally.destroyed, "slot_wins",
                     tally.slot_wins[0], tally.slot_wins[1], "ticks", tally.ticks, "entrants", entrants);
}

static int figure(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

void tournament_print_standings(const json_t *standings) {
    const json_t *entrants = json_object_get(standings, "entrants");
    printf("  #   Elo  +-95%%    won  drawn   lost  faults ");
    for (size_t rank = 0; rank < json_array_size(entrants); rank++)
        printf(" v %-3zu", rank + 1);
    printf(" entrant\n");
    for (size_t rank = 0; rank < json_array_size(entrants); rank++) {
        const json_t *entrant = json_array_get(entrants, rank);
        printf("%3zu %5d %6d %6d %6d %6d %7d ", rank + 1, figure(entrant, "elo"), figure(entrant, "elo_margin"),
               figure(entrant, "wins"), figure(entrant, "draws"), figure(entrant, "losses"), figure(entrant, "faults"));
        for (size_t opponent = 0; opponent < json_array_size(entrants); opponent++) {
            const json_t *score = json_array_get(json_object_get(entrant, "scores"), opponent);
            if (json_is_real(score))
                printf("%3.0f%%  ", 100 * json_real_value(score));
            else
                printf("   -  ");
        }
        printf(" %s\n", json_string_value(json_object_get(entrant, "name")));
    }
    const json_t *slot_wins = json_object_get(standings, "slot_wins");
    printf("\n%d games, of which %d ended in destruction. The first slot won %d, and the second %d.\n",
           figure(standings, "games"), figure(standings, "destroyed"),
           (int)json_integer_value(json_array_get(slot_wins, 0)),
           (int)json_integer_value(json_array_get(slot_wins, 1)));
    if (figure(standings, "unplayed") > 0)
        printf("%d games are left to other shards.\n", figure(standings, "unplayed"));
}
