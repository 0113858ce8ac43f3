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
