// Reading one figure of the rules file.
#pragma once

#include "common/base/ini.h"
#include "common/rules/amounts.h"

// To a millionth. It is `least` for an entry that is absent or wrong.
static inline double rules_figure_of(IniFile *ini, const IniEntry *entry, double least, double greatest) {
    const int64_t unit = 1000000;
    const int64_t least_millionths = times(unit, least);
    return (double)ini_file_decimal(ini, entry, unit, least_millionths, times(unit, greatest), least_millionths) /
           (double)unit;
}

static inline double read_figure(IniFile *ini, const char *section, const char *key, double least, double greatest) {
    return rules_figure_of(ini, ini_file_require(ini, section, key), least, greatest);
}

// Refuses a `version` in that section which is above `newest`. The section's name is a plural, such as "rules".
static inline bool check_rules_version(IniFile *ini, const char *file, const char *section, int newest,
                                       GError **error) {
    const IniEntry *version = ini_file_require(ini, section, "version");
    return ini_file_decimal(ini, version, 1, 1, INT32_MAX, newest) <= newest ||
           error_at(error, file, version->line, version->column,
                    "these %s are of version %s, and this program reads up to %d; update it", section, version->value,
                    newest);
}
