// A mission's or a pack's words. In text/LANGUAGE.md, a line "# key" begins each phrase.
#pragma once

#include "common/base/phrases.h"
#include "common/colony/bundle.h"

#define PHRASE_TITLE "title"
#define PHRASE_SUMMARY "summary"
#define PHRASE_BRIEFING "briefing"
#define PHRASE_TASK "task"

// The phrases of every such file, at the bundle's top or one folder down. A mission's own hide its pack's common ones.
GArray *texts_read(const Bundle *files, GError **error);
// Of those at its top alone: a pack's.
GArray *texts_read_top(const Bundle *files, GError **error);
