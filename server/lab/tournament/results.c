#include "server/lab/tournament/tournament.h"

#include "common/base/file.h"

#include <inttypes.h>

enum { RESULT_VERSION = 1 };

static char *result_path(const Tournament *tournament, const char *folder, const Game *game) {
    g_autofree char *key = g_strdup_printf("%d %s %s %s", RESULT_VERSION, tournament->conditions,
                                           tournament->entrants[game->entrants[0]].fingerprint,
                                           tournament->entrants[game->entrants[1]].fingerprint);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_strdup_printf("%s/%.24s-%" PRIu64 ".json", folder, digest, game->sector);
}

// A file that is missing or damaged leaves the game to be played.
void tournament_read_result(const Tournament *tournament, const char *folder, Game *game) {
    g_autofree char *path = result_path(tournament, folder, game);
    json_auto_t *result = json_load_file(path, 0, NULL);
    int destroyed = 0;
    json_int_t ticks = 0;
    json_int_t faults[2] = {0};
    game->played = json_unpack(result, "{si sb sI s[II]}", "winner", &game->winner, "destroyed", &destroyed, "ticks",
                               &ticks, "faults", &faults[0], &faults[1]) == 0 &&
                   game->winner >= -1 && game->winner <= 1;
    game->destroyed = destroyed;
    game->ticks = ticks;
    game->faults[0] = faults[0];
    game->faults[1] = faults[1];
}

bool tournament_write_result(const Tournament *tournament, const char *folder, const Game *game, GError **error) {
    json_auto_t *result =
        json_pack("{si s[ss] si sb sI s[II]}", "version", RESULT_VERSION, "colonies",
                  tournament->entrants[game->entrants[0]].label, tournament->entrants[game->entrants[1]].label,
                  "winner", game->winner, "destroyed", game->destroyed, "ticks", (json_int_t)game->ticks, "faults",
                  (json_int_t)game->faults[0], (json_int_t)game->faults[1]);
    g_autofree char *text = json_dumps(result, 0);
    g_autofree char *path = result_path(tournament, folder, game);
    return file_write(path, text, strlen(text), error);
}

void tournament_remove_results(const Tournament *tournament, const char *folder) {
    for (size_t i = 0; i < tournament->game_count; i++) {
        g_autofree char *path = result_path(tournament, folder, &tournament->games[i]);
        remove(path);
    }
}
