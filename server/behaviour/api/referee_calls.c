// The calls of a Scenario that need a mission: its parties, what is on the players' screens, and the outcome.
#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/referee/state.h"
#include "server/behaviour/values.h"

#include <string.h>

#define HIGHEST_SCORE INT64_C(1000000000000)

static const char *text_of(const ScriptCall *call, size_t argument) {
    return script_string_text(call->arguments[argument].object);
}

static void post(ScriptCall *call, Referee *referee, Posting posting, const char *key, const char *detail) {
    if (strnlen(key, POSTING_TEXT_SIZE) == POSTING_TEXT_SIZE ||
        strnlen(detail, POSTING_TEXT_SIZE) == POSTING_TEXT_SIZE) {
        script_call_fault(call, "the text is longer than the limit of %d bytes; put it in text/en.md, and name its key",
                          POSTING_TEXT_SIZE - 1);
        return;
    }
    g_strlcpy(posting.key, key, sizeof posting.key);
    g_strlcpy(posting.detail, detail, sizeof posting.detail);
    if (!bulletin_post(&referee->bulletin, &posting))
        script_call_fault(call, "the screen has the limit of %d things on it already; withdraw some", MAX_POSTINGS);
}

static void update_objective(ScriptCall *call, Referee *referee) {
    const Posting *known = bulletin_find(&referee->bulletin, POSTING_OBJECTIVE, text_of(call, 1));
    Posting objective = known ? *known : (Posting){.kind = POSTING_OBJECTIVE};
    if (call->api_id == API_REFEREE_COUNTED && objective.state == OBJECTIVE_OPEN) {
        objective.needed = (int32_t)CLAMP(call->arguments[3].integer, 0, INT32_MAX);
        objective.done = (int32_t)CLAMP(call->arguments[2].integer, 0, objective.needed);
        objective.state = objective.done == objective.needed ? OBJECTIVE_DONE : OBJECTIVE_OPEN;
    } else if (call->api_id == API_REFEREE_COMPLETE || call->api_id == API_REFEREE_FAIL) {
        objective.state = call->api_id == API_REFEREE_COMPLETE ? OBJECTIVE_DONE : OBJECTIVE_FAILED;
    }
    post(call, referee, objective, text_of(call, 1), "");
    if (call->api_id == API_REFEREE_COUNTED)
        call->result->integer = objective.state == OBJECTIVE_DONE;
}

static void give_hint(ScriptCall *call, Referee *referee) {
    if (*text_of(call, 1) == '\0')
        bulletin_withdraw(&referee->bulletin, POSTING_HINT, NULL);
    else
        post(call, referee, (Posting){.kind = POSTING_HINT}, text_of(call, 1),
             call->api_id == API_REFEREE_HINT_AT ? text_of(call, 2) : "");
}

static void turn_view(ScriptCall *call, Referee *referee) {
    const Posting *last = bulletin_find(&referee->bulletin, POSTING_LOOK, NULL);
    const Posting look = {.kind = POSTING_LOOK,
                          .done = last ? last->done % INT32_MAX + 1 : 1,
                          .point = values_point(&referee->runtime, &call->arguments[1]),
                          .radius = call->api_id == API_REFEREE_LOOK_OVER ? values_length(&call->arguments[3]) : 0};
    post(call, referee, look, "", "");
}

// False for a call that is not about the screen.
static bool change_screen(ScriptCall *call, Referee *referee) {
    switch (call->api_id) {
    case API_REFEREE_OBJECTIVE:
    case API_REFEREE_COUNTED:
    case API_REFEREE_COMPLETE:
    case API_REFEREE_FAIL:
        update_objective(call, referee);
        return true;
    case API_REFEREE_HINT:
    case API_REFEREE_HINT_AT:
        give_hint(call, referee);
        return true;
    case API_REFEREE_MARK:
        post(call, referee,
             (Posting){.kind = POSTING_MARKER,
                       .point = values_point(&referee->runtime, &call->arguments[2]),
                       .radius = values_length(&call->arguments[4])},
             text_of(call, 1), "");
        return true;
    case API_REFEREE_READOUT:
        post(call, referee, (Posting){.kind = POSTING_READOUT}, text_of(call, 1), text_of(call, 2));
        return true;
    case API_REFEREE_BUTTON:
        post(call, referee, (Posting){.kind = POSTING_BUTTON}, text_of(call, 1), "");
        return true;
    case API_REFEREE_WITHDRAW:
        for (PostingKind kind = POSTING_OBJECTIVE; kind <= POSTING_MARKER; kind++)
            bulletin_withdraw(&referee->bulletin, kind, text_of(call, 1));
        return true;
    case API_REFEREE_LOOK:
    case API_REFEREE_LOOK_OVER:
        turn_view(call, referee);
        return true;
    default:
        return false;
    }
}

static void find_party(ScriptCall *call, const Referee *referee) {
    const int32_t party = mission_find_party(referee->mission, text_of(call, 1));
    if (party < 0)
        script_call_fault(call, MISSION_MANIFEST " has no [party] of that name");
    else
        call->result->handle = party_handle(referee_entrant_count(referee) + (size_t)party);
}

static int32_t first_rival(const World *world) {
    for (size_t colony = 1; colony < world_colony_count(world); colony++) {
        if (world_side_of(world, colony) != world_side_of(world, 0))
            return (int32_t)world_side_of(world, colony);
    }
    return -1;
}

// The first verdict stands.
static void declare(ScriptCall *call, Referee *referee, int32_t side, const char *key) {
    if (world_outcome(referee->runtime.world).end != END_NONE)
        return;
    world_declare(referee->runtime.world, (Outcome){END_JUDGED, side});
    bulletin_withdraw(&referee->bulletin, POSTING_HINT, NULL);
    post(call, referee, (Posting){.kind = POSTING_VERDICT}, key, "");
}

static void add_score(Bulletin *bulletin, int64_t points) {
    const int64_t sum =
        CLAMP(bulletin->score, -HIGHEST_SCORE, HIGHEST_SCORE) + CLAMP(points, -HIGHEST_SCORE, HIGHEST_SCORE);
    bulletin->score = CLAMP(sum, -HIGHEST_SCORE, HIGHEST_SCORE);
    bulletin->revision++;
}

void referee_call(ScriptCall *call) {
    Referee *referee = referee_of_call(call);
    if (!referee || change_screen(call, referee))
        return;
    const World *world = referee->runtime.world;
    const ScriptValue *given = call->arguments + 1;
    switch (call->api_id) {
    case API_REFEREE_PLAYER:
        call->result->handle = party_handle(0);
        break;
    case API_REFEREE_PLAYERS:
        call_begin_list(call);
        for (size_t colony = 0; colony < referee_entrant_count(referee); colony++)
            call_push(call, (ScriptValue){.handle = party_handle(colony)});
        break;
    case API_REFEREE_PARTY:
        find_party(call, referee);
        break;
    case API_REFEREE_PARAMETER: {
        const char *value = mission_parameter(referee->mission, text_of(call, 1));
        call->fuel += (int64_t)(referee->mission->files->files->len + (strlen(value) + strlen(text_of(call, 1))) / 8);
        call_return_text(call, value);
        break;
    }
    case API_REFEREE_SCORE:
        call->result->integer = referee->bulletin.score;
        break;
    case API_REFEREE_ADD_SCORE:
        add_score(&referee->bulletin, given->integer);
        break;
    case API_REFEREE_WIN:
        declare(call, referee, (int32_t)world_side_of(world, 0), text_of(call, 1));
        break;
    case API_REFEREE_LOSE:
        declare(call, referee, first_rival(world), text_of(call, 1));
        break;
    case API_REFEREE_DECLARE:
        declare(call, referee, given->handle ? (int32_t)world_side_of(world, party_colony(world, given->handle)) : -1,
                text_of(call, 2));
        break;
    case API_REFEREE_TIME_LIMIT:
        call->result->number = in_seconds(world_time_limit(world));
        break;
    case API_REFEREE_GROUND_AT: {
        const Cell cell = cell_of(values_point(&referee->runtime, given));
        call->result->integer = values_is_in_sector(&referee->runtime, given)
                                    ? terrain_at(world_terrain(world), cell.x, cell.y)
                                    : TERRAIN_ROCK;
        break;
    }
    default:
        g_assert_not_reached();
    }
}
