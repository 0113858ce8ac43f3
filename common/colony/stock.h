// What every colony builds on: the rules, the stock designs and the stock library. It never changes once made.
#pragma once

#include "common/colony/bundle.h"
#include "common/rules/design.h"
#include "common/rules/machine/parts.h"

#define RULES_PATH "rules.ini"

typedef struct {
    Bundle *files; // rules.ini, arena/parts.ini, designs/ and library/
    const char *rules_text;
    Rules rules;
    Parts *parts; // of machines; NULL in a save from before there were any
    Design *base;
    GPtrArray *designs; // of Design, without the base; lightest first, and those for supply lines after the rest
} Stock;

// The one that came with this program.
Stock *stock_load(GError **error);
// The one that a save holds. Takes a reference to the files.
Stock *stock_from_files(Bundle *files, GError **error);

Stock *stock_ref(Stock *stock);
void stock_unref(Stock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stock, stock_unref)

// The names of the stock colonies, sorted. Free with g_strfreev.
char **stock_colony_names(void);
bool stock_has_colony(const char *name);
