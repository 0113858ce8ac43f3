#include "server/host/core/league.h"

#include "common/colony/packing.h"
#include "server/host/core/clients.h"
#include "server/host/core/rooms.h"
#include "server/host/store/entrants.h"

#include <sodium.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LEAGUE_TIME_LIMIT_S = 30 * 60, LOWEST_PRIORITY = 19 };

// It goes to the librarian to be drawn, to the referee to be played, and to the librarian again to be rated.
typedef struct {
    Job job;
    Database *database;
    Stock *stock;
    const atomic_bool *cancelled;
    Entrant pair[2];
    double score;
    GError *error;
} Fixture;

static void draw(Job *job) {
    Fixture *fixture = (Fixture *)job;
    entrants_draw_pair(fixture->database, LADDER_COLONIES, fixture->pair, &fixture->error);
}

static Colony *compile(Stock *stock, const Entrant *stored, GError **error) {
    if (!stored->archive && !stock_has_colony(stored->name)) {
        error_set(error, "%s is no longer a stock colony", stored->name);
        return NULL;
    }
    g_autoptr(Bundle) files =
        stored->archive ? packing_read_zip(stored->name, stored->archive, error) : colony_read(stored->name, error);
    return files ? colony_compile(stock, files, error) : NULL;
}

static void play(Job *job) {
    Fixture *fixture = (Fixture *)job;
    setpriority(PRIO_PROCESS, (id_t)gettid(), LOWEST_PRIORITY); // on Linux, of this thread alone
    g_auto(MatchSetup) setup = {.sector = randombytes_random(),
                                .width_m = DEFAULT_SECTOR_SIDE_M,
                                .height_m = DEFAULT_SECTOR_SIDE_M,
                                .unit_limit = DEFAULT_COLONY_UNITS,
                                .time_limit_s = LEAGUE_TIME_LIMIT_S};
    for (uint32_t i = 0; i < G_N_ELEMENTS(fixture->pair); i++) {
        Colony *colony = compile(fixture->stock, &fixture->pair[i], &fixture->error);
        if (!colony)
            return;
        setup.slots[setup.slot_count++] =
            (MatchSlot){.colony = colony, .team = i, .colour = i, .difficulty = DIFFICULTY_HARD};
        g_strlcpy(setup.slots[i].name, colony->name, NAME_SIZE);
    }
    g_autoptr(Match) match = match_new(&setup, &fixture->error);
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

static void advance(Job *job, Server *server, Client *nobody G_GNUC_UNUSED) {
    Fixture *fixture = (Fixture *)job;
    if (!fixture->error && !server->league.cancelled && job->work != rate) {
        job->work = job->work == draw ? play : rate;
        crew_add(job->work == play ? server->referee : server->librarian, job);
        return;
    }
    if (fixture->error)
        server_log(server, "a ladder match failed: %s", fixture->error->message);
    server->league.playing = false;
    server->league.due_us = g_get_monotonic_time() + server->config.ladder_interval_s * G_USEC_PER_SEC;
    for (size_t i = 0; i < G_N_ELEMENTS(fixture->pair); i++)
        g_clear_pointer(&fixture->pair[i].archive, g_bytes_unref);
    g_clear_error(&fixture->error);
    g_free(fixture);
}

void league_maintain(Server *server, int64_t now_us) {
    League *league = &server->league;
    if (server->config.ladder_interval_s == 0 || league->playing || now_us < league->due_us ||
        rooms_in_matches(server) > 0)
        return;
    league->playing = true;
    const Fixture fixture = {.job = {draw, advance, 0},
                             .database = server->database,
                             .stock = server->stock,
                             .cancelled = &league->cancelled};
    crew_add(server->librarian, JOB_COPY(fixture));
}
