// Every pair of entrants, on every sector, from both slots.
#pragma once

#include "server/lab/match_options.h"
#include "server/match/fight.h"

enum { MAX_ENTRANTS = 256, MAX_GAMES = 10 * 1000 * 1000 };

typedef struct {
    Colony *colony;
    char *label;       // its name, made unique
    char *fingerprint; // of its files and the stock's
} Entrant;

typedef struct {
    size_t entrants[2]; // by slot
    uint64_t sector;
    bool played;
    int winner; // a slot, or -1 for a draw
    bool destroyed;
    int64_t ticks;
    int64_t faults[2];
} Game;

typedef struct {
    const MatchOptions *options;
    MatchSetup setup;                          // of every game, but for the sector and the colonies
    MatchSetup fights[FIGHT_START_RANDOM + 1]; // in its place when the entrants are machines, for each kind of start
    char *conditions;                          // all else that a result depends on
    Entrant *entrants;
    size_t entrant_count;
    Game *games;
    size_t game_count;
} Tournament;

// ---- In games.c

// Loads the entrants and lists the games. `options` and `setup` must be set.
bool tournament_prepare(Tournament *tournament, char *const *names, size_t name_count, uint64_t first_sector,
                        uint64_t sector_count, GError **error);
void tournament_clear(Tournament *tournament);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tournament, tournament_clear)

// Reads the results that `folder` holds, then plays and stores the missing games whose index leaves the remainder
// `shard` when divided by `shard_count`.
bool tournament_play(Tournament *tournament, const char *folder, size_t shard, size_t shard_count, size_t jobs,
                     GError **error);

// ---- In results.c. A result's file is named by all that decides the game, so an edited colony reuses none.

void tournament_read_result(const Tournament *tournament, const char *folder, Game *game);
bool tournament_write_result(const Tournament *tournament, const char *folder, const Game *game, GError **error);
void tournament_remove_results(const Tournament *tournament, const char *folder);

// ---- In standings.c, of the games that have been played

json_t *tournament_standings(const Tournament *tournament);
void tournament_print_standings(const json_t *standings);
