#include "server/host/core/league.h"

#include "common/colony/garage.h"
#include "common/colony/packing.h"
#include "server/host/core/clients.h"
#include "server/host/core/rooms.h"
#include "server/match/fight.h"

#include <sodium.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LEAGUE_TIME_LIMIT_S = 30 * 60, LOWEST_PRIORITY = 19 };

// Trial fights wait for nothing; the other two come after each rest.
typedef enum { FIXTURE_TRIAL, FIXTURE_COLONIES, FIXTURE_MACHINES } FixtureKind;

// It goes to the librarian to be drawn, to the referee to be played, and to the librarian again to be rated.
typedef struct {
    Job job;
    FixtureKind kind;
    Database *database;
    Stock *stock;
    int64_t trial_fights;
    const atomic_bool *cancelled;
    Entrant pair[2];
    double score;
    GError *error;
} Fixture;

static void draw(Job *job) {
    Fixture *fixture = (Fixture *)job;
    if (fixture->kind == FIXTURE_TRIAL)
        entrants_draw_newcomer(fixture->database, LADDER_MACHINES, fixture->trial_fights, fixture->pair,
                               &fixture->error);
    else
        entrants_draw_pair(fixture->database, fixture->kind == FIXTURE_MACHINES ? LADDER_MACHINES : LADDER_COLONIES,
                           fixture->pair, &fixture->error);
}

Colony *league_compile(Stock *stock, const Entrant *entrant, GError **error) {
    if (entrant->archive) {
        g_autoptr(Bundle) files = packing_read_zip(entrant->name, entrant->archive, error);
        return files ? colony_compile(stock, files, error) : NULL;
    }
    if (entrant->ladder == LADDER_MACHINES && garage_names_machine(entrant->name))
        return garage_load(stock, entrant->name, error);
    if (entrant->ladder == LADDER_COLONIES && stock_has_colony(entrant->name))
        return colony_load(stock, entrant->name, error);
    error_set(error, "%s is no longer in the stock", entrant->name);
    return NULL;
}

static bool set_up(const Fixture *fixture, MatchSetup *setup, GError **error) {
    const bool is_fight = fixture->kind != FIXTURE_COLONIES;
    *setup = (MatchSetup){.sector = randombytes_random(),
                          .width_m = DEFAULT_SECTOR_SIDE_M,
                          .height_m = DEFAULT_SECTOR_SIDE_M,
                          .unit_limit = DEFAULT_COLONY_UNITS,
                          .time_limit_s = is_fight ? 0 : LEAGUE_TIME_LIMIT_S};
    for (uint32_t i = 0; i < G_N_ELEMENTS(fixture->pair); i++) {
        Colony *colony = league_compile(fixture->stock, &fixture->pair[i], error);
        if (!colony)
            return false;
        setup->slots[setup->slot_count++] =
            (MatchSlot){.colony = colony, .team = i, .colour = i, .difficulty = DIFFICULTY_HARD};
        g_strlcpy(setup->slots[i].name, colony->name, NAME_SIZE);
    }
    return !is_fight || fight_prepare(setup, randombytes_uniform(2) ? FIGHT_START_RANDOM : FIGHT_START_FACING, error);
}

static void play(Job *job) {
    Fixture *fixture = (Fixture *)job;
    setpriority(PRIO_PROCESS, (id_t)gettid(), LOWEST_PRIORITY); // on Linux, of this thread alone
    g_auto(MatchSetup) setup = {0};
    g_autoptr(Match) match = set_up(fixture, &setup, &fixture->error) ? match_new(&setup, &fixture->error) : NULL;
    if (!match)
        return;
    while (!match_over(match) && !*fixture->cancelled)
        match_tick(match);
    g_auto(Arena) arena = {0};
    const M44__MatchResult *result = match_result(match, &arena);
    fixture->score = result->has_winning_team ? result->winning_team == 0 : 0.5;
}

static void rate(Job *job) {
    Fixture *fixture = (Fixture *)job;
    entrants_rate(fixture->database, fixture->pair, fixture->score, &fixture->error);
}

// After a failure the trials wait for the next machine, or one that cannot fight would be drawn for ever.
static void conclude(Server *server, const Fixture *fixture) {
    League *league = &server->league;
    if (fixture->error)
        server_log(server, "a ladder match failed: %s", fixture->error->message);
    league->playing = false;
    if (fixture->kind == FIXTURE_TRIAL) {
        league->has_newcomers |= fixture->pair[0].id != 0 && !fixture->error;
        return;
    }
    league->machines_are_next = fixture->kind == FIXTURE_COLONIES;
    if (fixture->kind == FIXTURE_MACHINES)
        league->due_us = g_get_monotonic_time() + server->config.ladder_interval_s * G_USEC_PER_SEC;
}

static void advance(Job *job, Server *server, Client *nobody G_GNUC_UNUSED) {
    Fixture *fixture = (Fixture *)job;
    if (!fixture->error && !server->league.cancelled && job->work != rate && fixture->pair[0].id != 0) {
        job->work = job->work == draw ? play : rate;
        crew_add(job->work == play ? server->referee : server->librarian, job);
        return;
    }
    conclude(server, fixture);
    for (size_t i = 0; i < G_N_ELEMENTS(fixture->pair); i++)
        g_clear_pointer(&fixture->pair[i].archive, g_bytes_unref);
    g_clear_error(&fixture->error);
    g_free(fixture);
}

void league_maintain(Server *server, int64_t now_us) {
    League *league = &server->league;
    const bool is_due = server->config.ladder_interval_s > 0 && now_us >= league->due_us;
    if (league->playing || !(league->has_newcomers || (is_due && rooms_in_matches(server) == 0)))
        return;
    const FixtureKind regular = league->machines_are_next ? FIXTURE_MACHINES : FIXTURE_COLONIES;
    const Fixture fixture = {.job = {draw, advance, 0},
                             .kind = league->has_newcomers ? FIXTURE_TRIAL : regular,
                             .database = server->database,
                             .stock = server->stock,
                             .trial_fights = server->config.trial_fights,
                             .cancelled = &league->cancelled};
    league->playing = true;
    league->has_newcomers = false;
    crew_add(server->librarian, JOB_COPY(fixture));
}
