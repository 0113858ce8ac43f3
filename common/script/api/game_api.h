// The game's API. game_api.def holds one row for each entry: API(ID, owner, declaration, fuel, doc).
#pragma once

#include "common/script/api/api.h"

typedef enum {
#define API(id, owner, declaration, fuel, doc) API_##id,
#include "common/script/api/game_api.def"
    GAME_API_COUNT
} GameApiId;

const ScriptApi *script_game_api(void);
