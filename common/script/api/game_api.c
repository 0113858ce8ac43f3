#include "common/script/api/game_api.h"

static const ScriptApiEntry ENTRIES[] = {
#define API(id, owner, declaration, fuel, doc) {owner, declaration, fuel, doc},
#include "common/script/api/game_api.def"
};

static const ScriptLaterCases LATER[] = {
#define LATER_CASES(type, first) {type, first},
#include "common/script/api/game_api.def"
};

const ScriptApi *script_game_api(void) {
    static const ScriptApi api = {ENTRIES, GAME_API_COUNT, LATER, sizeof LATER / sizeof *LATER};
    return &api;
}
