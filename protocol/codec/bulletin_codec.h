#pragma once

#include "common/base/arena.h"
#include "common/room/bulletin.h"
#include "protocol/schema/match.pb-c.h"

// The message lives in the arena.
M44__BulletinNews *bulletin_encode(const Bulletin *bulletin, int64_t tick, Arena *arena);
// Its texts are made safe to show. Postings of kinds that this program does not know are left out.
void bulletin_decode(const M44__BulletinNews *message, Bulletin *bulletin);
