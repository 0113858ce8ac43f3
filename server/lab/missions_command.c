// Plays each mission twice: with its reference solution, and with a player who does nothing.
#include "common/base/text.h"
#include "common/rules/amounts.h"
#include "missions/pack.h"
#include "server/lab/commands.h"
#include "server/lab/play.h"

#include <stdio.h>

enum { LONGEST_S = 30 * 60 }; // where the mission has no limit of its own

typedef struct {
    Stock *stock;
    const char *only; // a part of the names to play, or NULL
    bool traces;
    bool as_json;
    json_t *rows;
    size_t failures;
} Review;

typedef struct {
    bool won;
    int64_t ticks;
    int64_t score;
    uint64_t faults;
} Attempt;

static void trace(const Match *match, Bulletin *last) {
    static const char *const KINDS[POSTING_KIND_COUNT] = {
        [POSTING_OBJECTIVE] = "objective", [POSTING_HINT] = "hint", [POSTING_VERDICT] = "verdict"};
    static const char *const STATES[] = {"", ": done", ": failed"};
    const Bulletin *present = referee_bulletin(match_referee(match));
    if (present->revision == last->revision)
        return;
    for (const Posting *posting = present->postings; posting != present->postings + present->count; posting++) {
        const Posting *known = bulletin_find(last, posting->kind, posting->key);
        g_autofree char *key = text_printable(posting->key, false);
        if (KINDS[posting->kind] && (!known || known->state != posting->state))
            fprintf(stderr, "%7.1f s  %s %s%s\n", in_seconds(match_now(match)), KINDS[posting->kind], key,
                    STATES[posting->state]);
    }
    *last = *present;
}

static Attempt play(const Review *review, Match *match) {
    const MatchSetup *setup = match_setup(match);
    g_autofree Bulletin *traced = g_new0(Bulletin, 1);
    while (!match_over(match) && (setup->time_limit_s > 0 || match_now(match) < LONGEST_S * TICKS_PER_SECOND)) {
        match_tick(match);
        play_show_notices(match, review->traces);
        if (review->traces)
            trace(match, traced);
    }
    const World *world = match_world(match);
    Attempt attempt = {world_outcome(world).winner == (int32_t)world_side_of(world, 0), match_now(match),
                       referee_bulletin(match_referee(match))->score, referee_faults(match_referee(match))};
    for (size_t slot = 0; slot < setup->slot_count; slot++)
        attempt.faults += behaviour_totals(match_behaviour(match), slot).faults;
    return attempt;
}

// The solution is seated as a computer, so that its Main starts; the starter as a person, who gives no orders.
static bool try_mission(const Review *review, Bundle *files, bool with_solution, Attempt *attempt, GError **error) {
    g_auto(MatchSetup) setup = {.width_m = DEFAULT_SECTOR_SIDE_M,
                                .height_m = DEFAULT_SECTOR_SIDE_M,
                                .mission = mission_compile(review->stock, files, error)};
    if (!setup.mission)
        return false;
    g_autoptr(Bundle) own_files = with_solution ? mission_solution(files) : mission_subfolder(files, STARTER_FOLDER);
    g_autoptr(Colony) colony = colony_compile(setup.mission->stock, own_files, error);
    if (!colony)
        return false;
    if (with_solution && own_files->files->len > 0)
        g_clear_pointer(&setup.mission->entrants.colony, colony_unref);
    for (uint32_t slot = 0; slot < MAX(setup.mission->least_entrants, MIN(setup.mission->most_entrants, 1)); slot++) {
        setup.slots[slot] =
            (MatchSlot){.team = slot, .colour = slot, .is_person = !with_solution, .difficulty = DIFFICULTY_HARD};
        match_slot_seat(&setup.slots[setup.slot_count++], colony);
    }
    g_autoptr(Match) match = match_new(&setup, error);
    if (match)
        *attempt = play(review, match);
    return match != NULL;
}

static bool review_mission(Review *review, const char *name, Bundle *files, GError **error) {
    if (review->only && !strstr(name, review->only))
        return true;
    g_autofree char *shown = text_printable(name, false);
    Attempt solved;
    Attempt idle;
    cli_progress("%s", shown);
    if (!try_mission(review, files, true, &solved, error) || !try_mission(review, files, false, &idle, error))
        return false;
    cli_progress("%s", "");
    const uint64_t faults = solved.faults + idle.faults;
    const bool passes = solved.won && !idle.won && faults == 0;
    review->failures += !passes;
    json_array_append_new(review->rows, json_pack("{sssbsbsIsIsIsI}", "name", shown, "solution_wins", solved.won,
                                                  "idle_wins", idle.won, "solution_ticks", (json_int_t)solved.ticks,
                                                  "idle_ticks", (json_int_t)idle.ticks, "score",
                                                  (json_int_t)solved.score, "faults", (json_int_t)faults));
    if (!review->as_json)
        printf("%-7s %-32s the solution %s after %.0f s; doing nothing %s after %.0f s%s\n", passes ? "ok" : "FAILED",
               shown, solved.won ? "wins" : "has not won", in_seconds(solved.ticks), idle.won ? "wins" : "has not won",
               in_seconds(idle.ticks), faults > 0 ? "; a script faulted" : "");
    fflush(stdout);
    return true;
}

static bool review_pack(Review *review, const Pack *pack, GError **error) {
    if (pack->problem)
        return error_set(error, "%s", pack->problem);
    for (guint i = 0; i < pack->missions->len; i++) {
        const PackMission *mission = pack_mission(pack, i);
        g_autofree char *name = g_strjoin("/", pack->name, mission->name, NULL);
        if (!review_mission(review, name, mission->files, error))
            return false;
    }
    return true;
}

static bool review_operand(Review *review, const char *operand, GError **error) {
    if (mission_is_named_by(operand)) {
        g_autoptr(Bundle) files = mission_read(operand, error);
        return files && review_mission(review, operand, files, error);
    }
    g_autoptr(Pack) pack = pack_read(operand, error);
    return pack && review_pack(review, pack, error);
}

// One that is refused does not stop the others.
static void review_all(Review *review, int operand_count, char **operands) {
    g_autoptr(GPtrArray) packs = operand_count == 0 ? packs_list(NULL, NULL) : NULL;
    for (int i = 0; i < (packs ? (int)packs->len : operand_count); i++) {
        g_autoptr(GError) error = NULL;
        if (packs ? review_pack(review, g_ptr_array_index(packs, i), &error)
                  : review_operand(review, operands[i], &error))
            continue;
        cli_fail(error);
        review->failures++;
    }
}

ExitStatus missions_command(int argc, char **argv) {
    g_autofree char *only = NULL;
    gboolean traces = FALSE;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Play only the missions whose names contain this", "TEXT"},
        {"trace", 0, 0, G_OPTION_ARG_NONE, &traces, "Show objectives, hints and printed lines as they come", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
        G_OPTION_ENTRY_NULL};
    cli_parse(&(CommandLine){.name = "mirror44-lab missions",
                             .operands = "[PACK...]",
                             .options = options,
                             .max_operands = INT_MAX,
                             .summary = "Plays each mission with its reference solution, which must win, and idle, "
                                        "which must not.\nA PACK is a stock name, a folder, a .missions file, or one "
                                        "mission's folder. Without any, the stock packs."},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    if (!stock)
        return cli_fail(error);
    json_auto_t *rows = json_array();
    Review review = {.stock = stock, .only = only, .traces = traces, .as_json = as_json, .rows = rows};
    review_all(&review, argc - 1, argv + 1);
    if (json_array_size(rows) + review.failures == 0)
        return cli_usage_error("no mission has that in its name");
    if (as_json)
        cli_print_json(json_pack("{sO}", "missions", rows));
    return review.failures > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}
