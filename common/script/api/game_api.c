#include "common/script/api/game_api.h"

const ScriptApi *script_game_api(void) {
    static const ScriptApiEntry entries[] = {
#define API(id, owner, declaration, fuel, doc) {owner, declaration, fuel, doc},
#include "common/script/api/game_api.def"
#undef API
    };
    static const ScriptApi api = {entries, GAME_API_COUNT};
    return &api;
}
