#include "server/lab/tournament/tournament.h"

#include "common/base/file.h"
#include "common/base/text.h"
#include "common/colony/garage.h"

#include <pthread.h>

static void add_files(GChecksum *checksum, const Bundle *files) {
    for (guint i = 0; i < files->files->len; i++) {
        const BundleFile *file = bundle_file(files, i);
        g_checksum_update(checksum, (const guchar *)file->path, (gssize)strlen(file->path) + 1);
        g_checksum_update(checksum, (const guchar *)file->text, (gssize)strlen(file->text) + 1);
    }
}

static bool load_entrants(Tournament *tournament, char *const *names, size_t count, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    tournament->entrants = g_new0(Entrant, count);
    for (size_t i = 0; stock && i < count; i++) {
        const bool is_machine = garage_names_machine(names[i]) && !g_file_test(names[i], G_FILE_TEST_IS_DIR);
        Colony *colony = (is_machine ? garage_load : colony_load)(stock, names[i], error);
        if (!colony)
            return false;
        int namesakes = 0;
        for (size_t other = 0; other < i; other++)
            namesakes += g_str_equal(tournament->entrants[other].colony->name, colony->name);
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
        add_files(checksum, stock->files);
        add_files(checksum, colony->files);
        tournament->entrants[tournament->entrant_count++] = (Entrant){
            .colony = colony,
            .label = namesakes > 0 ? g_strdup_printf("%s (%d)", colony->name, namesakes + 1) : g_strdup(colony->name),
            .fingerprint = g_strdup(g_checksum_get_string(checksum)),
        };
    }
    return stock != NULL;
}

// Machines fight one round in each game, which the sector's number seeds.
static bool prepare_fights(Tournament *tournament, GError **error) {
    const Entrant *entrants = tournament->entrants;
    for (size_t i = 1; i < tournament->entrant_count; i++) {
        if ((entrants[i].colony->machine == NULL) != (entrants[0].colony->machine == NULL))
            return error_set(error,
                             "of %s and %s, one is a machine and one a colony; each kind has its own tournaments",
                             entrants[0].label, entrants[i].label);
    }
    for (size_t start = 0; entrants[0].colony->machine && start < G_N_ELEMENTS(tournament->fights); start++) {
        MatchSetup *fight = &tournament->fights[start];
        *fight = (MatchSetup){.time_limit_s = tournament->setup.time_limit_s, .slots[1].team = 1, .slot_count = 2};
        for (size_t slot = 0; slot < fight->slot_count; slot++)
            match_slot_seat(&fight->slots[slot], entrants[slot].colony);
        if (!fight_prepare(fight, (FightStart)start, error))
            return false;
    }
    if (!tournament->fights[0].mission && tournament->setup.time_limit_s == 0)
        tournament->setup.time_limit_s = LAB_TIME_LIMIT_S;
    return true;
}

static bool describe_conditions(Tournament *tournament, GError **error) {
    const char *map_path = tournament->options->map;
    g_autoptr(GBytes) map = map_path ? file_read(map_path, MAX_SAVE_BYTES, error) : g_bytes_new(NULL, 0);
    if (!map)
        return false;
    g_autofree char *map_fingerprint = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, map);
    if (tournament->fights[0].mission) {
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
        add_files(checksum, tournament->fights[0].mission->files);
        tournament->conditions = g_strdup_printf(MIRROR44_VERSION " fight %u %s", tournament->fights[0].time_limit_s,
                                                 g_checksum_get_string(checksum));
        return true;
    }
    const MatchSetup *setup = &tournament->setup;
    tournament->conditions = g_strdup_printf(
        MIRROR44_VERSION " %dx%d%s%s %d %u %d %d %s%s", setup->width_m, setup->height_m,
        setup->islands ? " islands" : "", setup->wraps ? " wrap" : "", setup->unit_limit, setup->time_limit_s,
        setup->renewable_ore, (int)setup->slots[0].difficulty, map_fingerprint, setup->supply_lines ? " supply" : "");
    return true;
}

bool tournament_prepare(Tournament *tournament, char *const *names, size_t name_count, uint64_t first_sector,
                        uint64_t sector_count, GError **error) {
    if (name_count > MAX_ENTRANTS)
        return error_set(error, "a tournament has %d entrants at most", MAX_ENTRANTS);
    const size_t pairings = name_count * (name_count - 1);
    if (sector_count > MAX_GAMES / pairings)
        return error_set(error, "a tournament has %d games at most; choose fewer sectors", MAX_GAMES);
    if (!load_entrants(tournament, names, name_count, error) || !prepare_fights(tournament, error) ||
        !describe_conditions(tournament, error))
        return false;
    tournament->games = g_new0(Game, pairings * sector_count);
    for (uint64_t sector = 0; sector < sector_count; sector++) {
        for (size_t pair = 0; pair < name_count * name_count; pair++) {
            if (pair / name_count != pair % name_count)
                tournament->games[tournament->game_count++] =
                    (Game){{pair / name_count, pair % name_count}, .sector = first_sector + sector};
        }
    }
    return true;
}

void tournament_clear(Tournament *tournament) {
    for (size_t i = 0; i < tournament->entrant_count; i++) {
        colony_unref(tournament->entrants[i].colony);
        g_free(tournament->entrants[i].label);
        g_free(tournament->entrants[i].fingerprint);
    }
    for (size_t start = 0; start < G_N_ELEMENTS(tournament->fights); start++)
        match_setup_clear(&tournament->fights[start]);
    g_free(tournament->entrants);
    g_free(tournament->games);
    g_free(tournament->conditions);
}

static bool play_game(const Tournament *tournament, Game *game, GError **error) {
    const MatchSetup *fight = &tournament->fights[game->sector % 2 ? FIGHT_START_FACING : FIGHT_START_RANDOM];
    g_auto(MatchSetup) setup = fight->mission ? *fight : tournament->setup;
    setup.mission = fight->mission ? mission_ref(fight->mission) : NULL;
    setup.sector = game->sector;
    for (size_t slot = 0; slot < 2; slot++)
        match_slot_seat(&setup.slots[slot], tournament->entrants[game->entrants[slot]].colony);
    g_autoptr(Match) match =
        setup.mission ? match_new(&setup, error) : match_options_start(tournament->options, &setup, error);
    if (!match)
        return false;
    while (!match_over(match))
        match_tick(match);

    g_auto(Arena) arena = {0};
    const M44__MatchResult *result = match_result(match, &arena);
    game->played = true;
    game->winner = -1;
    game->destroyed = result->end == M44__MATCH_RESULT__END__DESTROYED;
    game->ticks = result->ticks;
    for (int slot = 0; slot < 2; slot++) {
        game->faults[slot] = (int64_t)result->colonies[slot]->faults;
        game->destroyed |= setup.mission && result->colonies[slot]->alive == 0;
        if (result->colonies[slot]->won)
            game->winner = slot;
    }
    return true;
}

// What the workers share. The lock guards all from `started` on.
typedef struct {
    const Tournament *tournament;
    const char *folder;
    GPtrArray *games;
    int64_t start_us;
    pthread_mutex_t lock;
    guint started;
    guint finished;
    GError *failure;
} Schedule;

static void *work(void *context) {
    Schedule *schedule = context;
    pthread_mutex_lock(&schedule->lock);
    while (!schedule->failure && schedule->started < schedule->games->len) {
        Game *game = g_ptr_array_index(schedule->games, schedule->started++);
        pthread_mutex_unlock(&schedule->lock);

        g_autoptr(GError) error = NULL;
        const bool stored = play_game(schedule->tournament, game, &error) &&
                            tournament_write_result(schedule->tournament, schedule->folder, game, &error);

        pthread_mutex_lock(&schedule->lock);
        if (!stored && !schedule->failure)
            schedule->failure = g_steal_pointer(&error);
        const guint left = schedule->games->len - ++schedule->finished;
        const int64_t left_s =
            (g_get_monotonic_time() - schedule->start_us) / schedule->finished * left / G_USEC_PER_SEC;
        cli_progress("%u of %u games played; about %s left", schedule->finished, schedule->games->len,
                     text_duration((uint64_t)left_s).text);
    }
    pthread_mutex_unlock(&schedule->lock);
    return NULL;
}

bool tournament_play(Tournament *tournament, const char *folder, size_t shard, size_t shard_count, size_t jobs,
                     GError **error) {
    g_autoptr(GPtrArray) games = g_ptr_array_new();
    for (size_t i = 0; i < tournament->game_count; i++) {
        tournament_read_result(tournament, folder, &tournament->games[i]);
        if (!tournament->games[i].played && i % shard_count == shard)
            g_ptr_array_add(games, &tournament->games[i]);
    }
    Schedule schedule = {tournament, folder, games, g_get_monotonic_time(), .lock = PTHREAD_MUTEX_INITIALIZER};
    g_autofree pthread_t *threads = g_new(pthread_t, jobs);
    size_t thread_count = 0;
    // This thread is a worker too, so one that cannot be started only slows things down.
    while (thread_count + 1 < MIN(jobs, games->len) &&
           pthread_create(&threads[thread_count], NULL, work, &schedule) == 0)
        thread_count++;
    work(&schedule);
    while (thread_count > 0)
        pthread_join(threads[--thread_count], NULL);
    cli_progress("%s", "");
    if (schedule.failure)
        g_propagate_error(error, schedule.failure);
    return schedule.failure == NULL;
}
