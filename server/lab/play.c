#include "server/lab/play.h"

#include "common/base/clock.h"
#include "common/base/file.h"
#include "common/base/message_file.h"
#include "common/base/text.h"
#include "server/lab/match_options.h"
#include "server/match/recorder.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum { PROGRESS_TICKS = 30 * TICKS_PER_SECOND };

void play_options_clear(PlayOptions *options) {
    g_free(options->ticks);
    g_free(options->save);
    g_free(options->replay);
}

static DurationText describe_time(int64_t ticks) {
    return text_duration((uint64_t)ticks / TICKS_PER_SECOND);
}

void play_show_notices(const Match *match, bool with_prints) {
    const MatchSetup *setup = match_setup(match);
    const Referee *referee = match_referee(match);
    for (size_t colony = 0; colony < setup->slot_count + (referee != NULL); colony++) {
        const bool is_referee = colony == setup->slot_count;
        size_t count = 0;
        const ScriptNotice *notices =
            is_referee ? referee_notices(referee, &count) : behaviour_notices(match_behaviour(match), colony, &count);
        for (size_t i = 0; i < count; i++) {
            if (!with_prints && notices[i].kind == SCRIPT_NOTICE_PRINT)
                continue;
            const DurationText time = describe_time(match_now(match));
            g_autofree char *text = text_printable(notices[i].text, true);
            cli_progress("%s", "");
            // A fault begins with its place, where editors look for it.
            if (notices[i].kind == SCRIPT_NOTICE_FAULT)
                fprintf(stderr, "%s\n", text);
            else
                fprintf(stderr, "[%s %s] %s\n", time.text, is_referee ? "referee" : setup->slots[colony].name, text);
        }
    }
}

// `recorder` may be NULL.
static void play(Match *match, Recorder *recorder, int64_t last_tick) {
    while (!match_over(match) && match_now(match) < last_tick) {
        match_tick(match);
        if (recorder)
            recorder_observe(recorder);
        play_show_notices(match, true);
        if (match_now(match) % PROGRESS_TICKS == 0)
            cli_progress("playing: %s", describe_time(match_now(match)).text);
    }
    cli_progress("%s", "");
}

static json_t *describe_as_json(Match *match, const M44__MatchResult *result, const char *hash) {
    static const char *const ENDS[] = {
        [M44__MATCH_RESULT__END__STOPPED] = "stopped", [M44__MATCH_RESULT__END__DESTROYED] = "destroyed",
        [M44__MATCH_RESULT__END__TIME] = "time",       [M44__MATCH_RESULT__END__STALLED] = "time",
        [M44__MATCH_RESULT__END__JUDGED] = "judged",
    };
    json_t *colonies = json_array();
    json_t *winner = NULL;
    for (size_t i = 0; i < result->n_colonies; i++) {
        const M44__ColonyResult *colony = result->colonies[i];
        if (colony->won && !winner)
            winner = json_integer((json_int_t)i);
        json_array_append_new(colonies,
                              json_pack("{ss si sb sI sI sI sI sI sI}", "name", match_setup(match)->slots[i].name,
                                        "team", (int)colony->participant->team + 1, "won", colony->won, "mined",
                                        (json_int_t)colony->mined_t, "built", (json_int_t)colony->built, "lost",
                                        (json_int_t)colony->lost, "killed", (json_int_t)colony->killed, "alive",
                                        (json_int_t)colony->alive, "faults", (json_int_t)colony->faults));
    }
    return json_pack("{sI ss sb so? ss sf so}", "ticks", (json_int_t)result->ticks, "end", ENDS[result->end], "stalled",
                     result->end == M44__MATCH_RESULT__END__STALLED, "winner", winner, "hash", hash, "cpu_seconds",
                     clock_cpu_seconds(), "colonies", colonies);
}

static void print_table(const Match *match, const M44__MatchResult *result, const char *hash) {
    static const char *const ENDS[] = {
        [M44__MATCH_RESULT__END__STOPPED] = "Stopped",
        [M44__MATCH_RESULT__END__DESTROYED] = "Ended in destruction",
        [M44__MATCH_RESULT__END__TIME] = "Ended by the time limit",
        [M44__MATCH_RESULT__END__STALLED] = "Ended for want of damage or production",
        [M44__MATCH_RESULT__END__JUDGED] = "Ended by the referee",
    };
    const DurationText time = describe_time(result->ticks);
    const bool drawn = result->end != M44__MATCH_RESULT__END__STOPPED && !result->has_winning_team;
    printf("%s at %s (tick %u)%s.\n\n", ENDS[result->end], time.text, result->ticks, drawn ? ", in a draw" : "");
    printf("      mined t    built     lost    alive   faults  colony\n");
    for (size_t i = 0; i < result->n_colonies; i++) {
        const M44__ColonyResult *colony = result->colonies[i];
        printf("%-4s %8" PRIu64 " %8" PRIu64 " %8" PRIu64 " %8" PRIu64 " %8" PRIu64 "  %s\n", colony->won ? "won" : "",
               colony->mined_t, colony->built, colony->lost, colony->alive, colony->faults,
               match_setup(match)->slots[i].name);
    }
    printf("\nHash %s; %.2f CPU seconds.\n", hash, clock_cpu_seconds());
}

static void print_profiles(const Match *match, FILE *output) {
    const MatchSetup *setup = match_setup(match);
    for (size_t i = 0; i < setup->slot_count; i++) {
        g_autofree char *profile = behaviour_describe_profile(match_behaviour(match), i);
        g_autofree char *printable = text_printable(g_strchomp(profile), true);
        fprintf(output, "\nFuel of %s:\n%s\n", setup->slots[i].name, printable);
    }
}

static void report(Match *match, const PlayOptions *options) {
    g_auto(Arena) arena = {0};
    const M44__MatchResult *result = match_result(match, &arena);
    const char *hash = arena_printf(&arena, "%016" PRIx64, match_hash(match));
    if (options->as_json)
        cli_print_json(describe_as_json(match, result, hash));
    else
        print_table(match, result, hash);
    if (options->profile)
        print_profiles(match, options->as_json ? stderr : stdout);
}

static bool write_save(Match *match, const GByteArray *replay, const char *path, GError **error) {
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(match_save(match));
    g_byte_array_append(file, replay->data, replay->len);
    return file_write(path, file->data, file->len, error);
}

// Before the match, which may be long. The path may be NULL.
static bool check_destination(const char *path, GError **error) {
    if (!path)
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return error_at(error, path, 0, 0, "cannot write it: this is a folder");
    return access(folder, W_OK) == 0 || error_at(error, path, 0, 0, "cannot write it: %s", g_strerror(errno));
}

ExitStatus play_and_report(Match *match, GBytes *earlier_replay, const PlayOptions *options) {
    g_autoptr(GError) error = NULL;
    uint64_t last_tick = INT32_MAX;
    if (options->ticks && !cli_number("--ticks", options->ticks, match_now(match), INT32_MAX, &last_tick, &error))
        return cli_usage_error("%s", error->message);
    if (options->save && g_strcmp0(options->save, options->replay) == 0)
        return cli_usage_error("--save and --replay need a file each");
    if (!check_destination(options->save, &error) || !check_destination(options->replay, &error))
        return cli_fail(error);
    // A save that is already past the lab's limit plays on to the next multiple of it.
    if (!options->ticks && match_setup(match)->time_limit_s == 0)
        match_set_time_limit(match,
                             (uint32_t)(match_now(match) / TICKS_PER_SECOND / LAB_TIME_LIMIT_S + 1) * LAB_TIME_LIMIT_S);
    if (options->profile)
        behaviour_start_profile(match_behaviour(match));
    g_autoptr(GByteArray) replay = g_byte_array_new();
    if (earlier_replay)
        message_file_append_frames(replay, g_bytes_ref(earlier_replay));
    g_autoptr(Recorder) recorder =
        options->replay || (options->save && replay->len > 0) ? recorder_new(match, replay->len) : NULL;

    play(match, recorder, (int64_t)last_tick);
    report(match, options);

    if (recorder)
        message_file_append_frames(replay, match_over(match) ? recorder_finish(recorder) : recorder_flush(recorder));
    if ((options->save && !write_save(match, replay, options->save, &error)) ||
        (options->replay && !file_write(options->replay, replay->data, replay->len, &error)))
        return cli_fail(error);
    return EXIT_DONE;
}
