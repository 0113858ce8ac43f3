// The --size and --option arguments of the commands that set matches up.
#pragma once

#include "common/base/cli.h"
#include "server/match/match.h"

#define MATCH_OPTIONS_HELP                                                                                      \
    "Options for --option: units=N (for each colony), time_limit=SECONDS, renewable=on|off,\n"                  \
    "difficulty=easy|normal|hard, teams=1,1,2 (one for each colony), supply=on|off, map=FILE, islands=on|off, " \
    "wrap=on|off."

// Lab matches end here unless they are given another end.
enum { LAB_TIME_LIMIT_S = 30 * 60 };

typedef struct {
    char *size;      // as typed, or NULL
    char **settings; // likewise
    char *map;       // set by match_options_read
} MatchOptions;

// clang-format off
#define MATCH_OPTION_ENTRIES(options) \
    {"size", 0, 0, G_OPTION_ARG_STRING, &(options)->size, "The sector's size in metres (512)", "W[xH]"}, \
    {"option", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(options)->settings, "A rule of the match", "KEY=VALUE"}
// clang-format on

void match_options_clear(MatchOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchOptions, match_options_clear)

// Fills in the set-up for `slot_count` computer slots, all but the sector and the colonies. An error is one of usage.
bool match_options_read(MatchOptions *options, size_t slot_count, MatchSetup *setup, GError **error);

// Such as "1,1,2", for the set-up's slots.
bool match_options_read_teams(const char *text, MatchSetup *setup, GError **error);

// On the map, if the options name one.
Match *match_options_start(const MatchOptions *options, const MatchSetup *setup, GError **error);
