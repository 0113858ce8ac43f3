// Plays a match to its end and reports on it: what `match` and `resume` share.
#pragma once

#include "common/base/cli.h"
#include "server/match/match.h"

typedef struct {
    char *ticks; // as typed, or NULL
    char *save;
    char *replay;
    gboolean profile;
    gboolean as_json;
} PlayOptions;

// clang-format off
#define PLAY_OPTION_ENTRIES(options) \
    {"ticks", 0, 0, G_OPTION_ARG_STRING, &(options)->ticks, "Stop at this tick of the match, with no winner", "T"}, \
    {"save", 0, 0, G_OPTION_ARG_FILENAME, &(options)->save, "Save the match where it stops", "FILE"}, \
    {"replay", 0, 0, G_OPTION_ARG_FILENAME, &(options)->replay, "Record a replay", "FILE"}, \
    {"profile", 0, 0, G_OPTION_ARG_NONE, &(options)->profile, "Show each colony's fuel by function", NULL}, \
    {"json", 0, 0, G_OPTION_ARG_NONE, &(options)->as_json, "Print one JSON object", NULL}
// clang-format on

void play_options_clear(PlayOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayOptions, play_options_clear)

// The programs' faults in the last tick, and perhaps what they printed, to standard error.
void play_show_notices(const Match *match, bool with_prints);

// `earlier_replay` is the one that a save held, or NULL.
ExitStatus play_and_report(Match *match, GBytes *earlier_replay, const PlayOptions *options);
