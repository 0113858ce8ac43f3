#include "server/behaviour/referee/state.h"

#include "server/behaviour/instances.h"
#include "server/behaviour/mailbox.h"
#include "server/behaviour/notices.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/runtime.h"
#include "server/behaviour/runtime_archive.h"
#include "server/behaviour/turns.h"

static void refuse_call(ScriptCall *call) {
    script_call_fault(call, "a referee has no units of its own; use a Party, such as `player`, and its Actors");
}

// Whatever would make a unit or an action in the referee's own runtime, to which the world reports nothing.
static bool needs_a_colony(size_t id) {
    static const char *const OWNERS[] = {"Unit", "Formation", "Army"};
    const char *owner = script_game_api()->entries[id].owner;
    bool needs = id == API_SCENARIO_SPAWN;
    for (size_t i = 0; i < G_N_ELEMENTS(OWNERS); i++)
        needs |= *owner == *OWNERS[i] && g_str_equal(owner, OWNERS[i]);
    return needs;
}

static void open_runtime(Referee *referee) {
    runtime_init(&referee->runtime, &referee->host, referee->behaviour->runtimes[0].world, 0,
                 referee->mission->own->program, DIFFICULTY_NORMAL);
    referee->runtime.referee = referee;
}

Referee *referee_new(Behaviour *behaviour, const Mission *mission) {
    Referee *referee = g_new0(Referee, 1);
    referee->behaviour = behaviour;
    referee->mission = mission;
    for (size_t id = 0; id < GAME_API_COUNT; id++)
        referee->natives[id] = needs_a_colony(id) ? refuse_call : behaviour->natives[id];
    referee->host = behaviour->host;
    referee->host.natives = referee->natives;
    for (size_t colony = 0; colony < behaviour->runtime_count; colony++)
        behaviour->runtimes[colony].listener = referee;
    open_runtime(referee);

    Runtime *runtime = &referee->runtime;
    runtime->army = instances_add_leader(runtime, ARMY_ID, script_root_module(runtime->program, SCRIPT_ROOT_ARMY));
    Instance *scenario = instances_add_leader(runtime, SCENARIO_ID, mission->referee);
    ScriptTask *main_task =
        script_task_new(runtime->vm, script_find_algorithm(mission->referee, SCRIPT_MAIN), scenario->object, NULL);
    runs_start(runtime, scenario, main_task, CONTROL_MODULE);
    return referee;
}

void referee_free(Referee *referee) {
    runtime_clear(&referee->runtime);
    g_free(referee);
}

void referee_tick(Referee *referee) {
    Runtime *runtime = &referee->runtime;
    notices_begin_tick(&runtime->notices);
    turns_refuel(runtime);
    mailbox_deliver_letters(runtime);
    turns_wake_due(runtime);
    turns_run_all(runtime);
    notices_end_tick(&runtime->notices);
}

void referee_signal(Referee *referee, size_t colony, const char *name, double value) {
    Runtime *runtime = &referee->runtime;
    Instance *scenario = roster_find(runtime, LEVEL_ARMY, SCENARIO_ID);
    if (!scenario)
        return;
    const ScriptValue arguments[] = {
        {.handle = party_handle(colony)}, {.object = script_string_new(runtime->vm, name)}, {.number = value}};
    mailbox_raise(runtime, scenario, API_EVENT_SIGNAL, arguments);
    // Between ticks, as a player's order is, so that the next tick already shows its effect.
    turns_run_now(runtime, scenario);
}

static void archive_words(Archive *archive, const char *name, char words[POSTING_TEXT_SIZE]) {
    g_autofree char *text = g_strdup(words);
    archive_text(archive, name, &text);
    if (text && strlen(text) < POSTING_TEXT_SIZE)
        g_strlcpy(words, text, POSTING_TEXT_SIZE);
    else
        archive_fail(archive, "a mission's posting is not valid");
}

static void archive_bulletin(Bulletin *bulletin, Archive *archive) {
    ARCHIVE(archive, "bulletin.score", bulletin->score);
    ARCHIVE(archive, "bulletin.revision", bulletin->revision);
    bulletin->count = archive_count(archive, "bulletin.count", bulletin->count, MAX_POSTINGS);
    for (size_t i = 0; i < bulletin->count; i++) {
        Posting *posting = &bulletin->postings[i];
        ARCHIVE_IN(archive, "posting.kind", posting->kind, 0, POSTING_KIND_COUNT - 1);
        archive_words(archive, "posting.key", posting->key);
        archive_words(archive, "posting.detail", posting->detail);
        ARCHIVE_IN(archive, "posting.state", posting->state, 0, OBJECTIVE_STATE_COUNT - 1);
        ARCHIVE_IN(archive, "posting.done", posting->done, 0, INT32_MAX);
        ARCHIVE_IN(archive, "posting.needed", posting->needed, 0, INT32_MAX);
        ARCHIVE_POINT(archive, "posting.point", posting->point);
        ARCHIVE_IN(archive, "posting.radius", posting->radius, 0, INT32_MAX);
    }
}

void referee_archive(Referee *referee, Archive *archive) {
    if (archive_loading(archive)) {
        runtime_clear(&referee->runtime);
        open_runtime(referee);
    }
    runtime_archive(&referee->runtime, archive);
    archive_bulletin(&referee->bulletin, archive);
}

const Bulletin *referee_bulletin(const Referee *referee) {
    return &referee->bulletin;
}

const ScriptNotice *referee_notices(const Referee *referee, size_t *count) {
    return notices_shown(&referee->runtime.notices, count);
}

uint64_t referee_faults(const Referee *referee) {
    return referee->runtime.totals.faults;
}
