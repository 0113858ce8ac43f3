// Every entry of the API is called directly, by a colony and by a referee, so that a new one cannot be missed.
#include "common/script/model/code.h"
#include "server/behaviour/referee/state.h"
#include "server/behaviour/roster.h"
#include "tests/missions/samples.h"
#include "tests/server/behaviour/scene.h"

#include <sys/mman.h>

enum { CROWD = 32, READABLE_BYTES = 64 << 10, TEXT_BYTES = 16 * READABLE_BYTES };

// A native is given nothing of the test's, so this must be static.
static struct {
    Scene *scene;
    ObjectId crowd[CROWD];
    String *vast_text; // or NULL, for the name of a design
    int64_t extra_fuel[GAME_API_COUNT];
    int64_t listed[GAME_API_COUNT];
    int callers;
} trial;

static ScriptObject *object_for(const ScriptCall *call, const ScriptType *type) {
    const Runtime *runtime = call->context;
    if (type->kind == SCRIPT_TYPE_STRING)
        return trial.vast_text ? &trial.vast_text->object : script_string_new(call->vm, "Tank");
    if (runtime->referee || type->definition->root >= SCRIPT_ROOT_ARMY)
        return runtime->army->object;
    if (type->definition->root == SCRIPT_ROOT_UNIT)
        return roster_find(runtime, LEVEL_UNIT, trial.crowd[0])->object;
    // A new one each time, since a call may disband it.
    const uint32_t band = behaviour_form(trial.scene->behaviour, OURS, NULL, trial.crowd, CROWD, NULL);
    return roster_find(runtime, LEVEL_FORMATION, band)->object;
}

static void fill_argument(const ScriptCall *call, const ScriptVariable *parameter, ScriptValue *value) {
    const ScriptType *type = type_unwrapped(parameter->type);
    if (type->is_object)
        value->object = object_for(call, type);
    else if (type->kind == SCRIPT_TYPE_VEC || type->kind == SCRIPT_TYPE_NUM)
        value[0].number = value[type->slots - 1].number = 100 + 5 * parameter->slot;
    else if (type->kind == SCRIPT_TYPE_ENUM)
        value->integer = g_str_equal(type->name, "Block") ? BLOCK_CANNON : 0;
    else
        value->handle = g_str_equal(type->name, "Actor") ? actor_handle(OURS, trial.crowd[1]) : 1;
}

static void try_entry(const ScriptCall *outer, const Native *native) {
    ScriptValue arguments[16] = {0};
    for (uint32_t i = 0; i < native->arguments.count; i++)
        fill_argument(outer, &native->arguments.items[i], &arguments[native->arguments.items[i].slot]);
    ScriptCall call = *outer;
    call.api_id = native->api_id;
    call.arguments = arguments;
    call.result_type = native->result;
    const Referee *referee = ((const Runtime *)outer->context)->referee;
    (referee ? referee->natives : trial.scene->behaviour->natives)[native->api_id](&call);
    trial.extra_fuel[native->api_id] = MAX(trial.extra_fuel[native->api_id], call.fuel);
    if (native->result->kind == SCRIPT_TYPE_LIST && call.result->object)
        trial.listed[native->api_id] = MAX(trial.listed[native->api_id], call.result->object->count);
}

// These read all of a text, and charge for it.
static bool pays_for_text(int32_t api_id) {
    return api_id == API_ARMY_SIGNAL || api_id == API_REFEREE_PARAMETER;
}

// It stands in for `sleep`, whose action serves them all.
static void try_every_entry(ScriptCall *call) {
    const GPtrArray *natives = script_vm_program(call->vm)->natives;
    for (guint i = 0; i < natives->len; i++) {
        const Native *native = natives->pdata[i];
        const bool guards = trial.vast_text && !pays_for_text(native->api_id);
        if (trial.vast_text)
            mprotect((char *)trial.vast_text + READABLE_BYTES, READABLE_BYTES, guards ? PROT_NONE : PROT_READ);
        if (native->api_id != API_SLEEP)
            try_entry(call, native);
    }
    trial.callers++;
}

static void run_trial(void) {
    g_autoptr(Scene) scene = trial.scene =
        scene_new("module Tank : Unit { }\nmodule Miner : Unit { }\nmodule Base : Unit { }\n"
                  "module Test : Army { algorithm Try() { produce(\"Gate\"); sleep(1) } }");
    for (int i = 0; i < CROWD; i++) {
        trial.crowd[i] = scene_spawn(scene, OURS, "Tank", 100 + i % 8 * 7, 120 - i / 8 * 6);
        scene_spawn(scene, THEIRS, "Miner", 100 + i % 8 * 7, 136 + i / 8 * 6);
    }
    scene_run(scene, TICKS_PER_SECOND / 2);
    scene->behaviour->natives[API_SLEEP] = try_every_entry;
    g_autoptr(Bundle) files = SAMPLE_FILES("judge.mir", "module Judge : Scenario { algorithm Main() { sleep(1) } }");
    g_autoptr(Mission) mission = sample_compile(files, NULL);
    scene_order(scene, ARMY, "Try", NULL);
    Referee *referee = referee_new(scene->behaviour, mission);
    referee_tick(referee);
    referee_free(referee);
    ck_assert_int_eq(trial.callers, 2);
}

TEST(a_list_costs_fuel_for_each_item_and_a_documented_surcharge_is_charged) {
    run_trial();
    for (size_t id = 0; id < GAME_API_COUNT; id++) {
        const ScriptApiEntry *entry = &script_game_api()->entries[id];
        const bool is_documented = strstr(entry->doc, "Plus ") || strstr(entry->doc, "Priced as ");
        const bool gives_list = strstr(entry->declaration, " List<") != NULL;
        ck_assert_msg(trial.extra_fuel[id] >= trial.listed[id] && (is_documented || !gives_list),
                      "%s %s must cost more for each item, and say so", entry->owner, entry->declaration);
        ck_assert_msg(trial.extra_fuel[id] > 0 || !is_documented || (gives_list && trial.listed[id] == 0),
                      "%s %s costs less than it says", entry->owner, entry->declaration);
    }
    ck_assert_int_eq(trial.listed[API_ARMY_UNITS], CROWD + 1);
}

// Reading far into the text, unpaid, touches a forbidden page.
TEST(no_entry_reads_more_of_a_vast_text_than_it_charges_for) {
    String *text =
        mmap(NULL, sizeof *text + TEXT_BYTES + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    static const ScriptType STRING = {.kind = SCRIPT_TYPE_STRING, .slots = 1, .is_object = true};
    *text = (String){{&STRING, .mark = 1, .count = TEXT_BYTES}, .size = TEXT_BYTES};
    memset(text->text, 'a', TEXT_BYTES);
    trial.vast_text = text;
    run_trial();
    for (int32_t id = 0; id < GAME_API_COUNT; id++)
        ck_assert(!pays_for_text(id) || trial.extra_fuel[id] >= TEXT_BYTES / 8);
}
