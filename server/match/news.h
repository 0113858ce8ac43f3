// One client's queue of reliable messages: the start, the catalogue and notices. Designs and names are numbered in the
// order in which this client comes to need them, so the numbers tell it nothing else.
#pragma once

#include "protocol/view/records.h"
#include "server/match/match.h"

typedef struct News News;

// Queues the start, and a player's own designs and modules. A slot past the last is a spectator's.
News *news_new(const Match *match, size_t slot, uint8_t epoch, bool hides_sector);
void news_free(News *news);

// The programs may be other objects than they were. If the player's source differs, queues its modules anew.
void news_follow_code(News *news);

// These give the client's number for it, and queue it on first use. A name is one of the program's, or NULL for 0.
int32_t news_design(News *news, size_t colony, size_t design);
int32_t news_name(News *news, const char *name);

// Queues the cells of one of the terrain's deposits. Returns how many bytes they take.
size_t news_deposit(News *news, size_t index);

// `point` may be NULL.
void news_notice(News *news, NoticeKind kind, uint32_t object, const Point *point, const char *text);

// A mission's bulletin is sent whenever it has changed, and once more after this.
void news_repeat_bulletin(News *news);

// The oldest of what is queued, or NULL. It lasts until the next call.
const M44__MatchNews *news_take(News *news);
