#include "tests/common/script/stage.h"

#include "common/base/units.h"
#include "common/script/vm/fault.h"
#include "common/script/vm/objects.h"
#include "common/script/vm/vm_archive.h"

enum { MAX_ITEMS = 200, MAX_JOBS = 100000, LAST_TICK = 400 };

typedef struct {
    ScriptTask *task;
    uint64_t actor; // whose algorithm it is, or 0
    int set_aside;  // the number of interruptions above it
} Job;

typedef struct {
    ScriptObject *action;
    int64_t tick;
    uint64_t mover; // whose movement it is, or 0
} Timer;

struct Stage {
    ScriptVm *vm;
    GString *output;
    GArray *jobs;
    GArray *timers;
    ScriptTask *discarded; // the running task, once it has been replaced
    uint64_t last_handle;
    int64_t tick;
    int64_t fuel_used;
};

enum { CONTACT, CONTACT_ID, MAKE_CONTACT, HIT, SLEEP, MOVE_TO, PRODUCE, SPAWN, SET_MODULE, ID, UP_TO, OF_INT, OF_TEXT };

static const ScriptApiEntry entries[] = {
    [CONTACT] = {"", "handle Contact", 0, ""},
    [CONTACT_ID] = {"Contact", "let id: int", 1, ""},
    [MAKE_CONTACT] = {"", "fn contact(id: int) -> Contact?", 1, ""},
    [HIT] = {"", "event Hit(by: Contact?, damage: num)", 0, ""},
    [SLEEP] = {"", "fn sleep(seconds: num) -> Action<bool>", 10, ""},
    [MOVE_TO] = {"Unit", "fn moveTo(to: Vec) -> Action<bool>", 30, ""},
    [PRODUCE] = {"", "fn produce() -> Action<Unit?>", 30, ""},
    [SPAWN] = {"", "fn spawn(name: string) -> Unit", 30, ""},
    [SET_MODULE] = {"Unit", "fn setModule(name: string)", 30, ""},
    [ID] = {"Unit", "let id: int", 1, ""},
    [UP_TO] = {"", "fn upTo(count: int) -> List<int>", 5, ""},
    [OF_INT] = {"", "fn kindOf(value: int) -> string", 1, ""},
    [OF_TEXT] = {"", "fn kindOf(value: string) -> string", 1, ""},
};

static const char stock_text[] = "module Unit {\n"
                                 "    var rank = 1\n"
                                 "    // Goes to a place.\n"
                                 "    algorithm Move(to: Vec) { print(\"stock Move: {await moveTo(to)}\") }\n"
                                 "    fn motto() -> string { return \"stock motto\" }\n"
                                 "    fn recite() -> string { return motto() + \", \" + greeting() }\n"
                                 "}\n"
                                 "module Scout : Unit { fn sight() -> int { return 50 } }\n"
                                 "fn greeting() -> string { return \"stock greeting\" }\n";

ScriptInput stage_input(const ScriptSource *source) {
    static const ScriptApi api = {.entries = entries, .count = G_N_ELEMENTS(entries)};
    static const ScriptSource stock = {"stock.mir", stock_text};
    return (ScriptInput){&api, &stock, 1, source, 1};
}

ScriptProgram *stage_try_compile(const char *text, GPtrArray *diagnostics) {
    const ScriptSource source = {"test.mir", text};
    const ScriptInput input = stage_input(&source);
    return script_compile(&input, diagnostics);
}

ScriptProgram *stage_compile(const char *text) {
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    ScriptProgram *program = stage_try_compile(text, diagnostics);
    g_autofree char *errors = script_diagnostics_text(diagnostics);
    if (!program)
        g_error("%.3000s", errors);
    return program;
}

static Job *job_at(const Stage *stage, guint index) {
    return &g_array_index(stage->jobs, Job, index);
}

static Timer *timer_at(const Stage *stage, guint index) {
    return &g_array_index(stage->timers, Timer, index);
}

static void add_job(Stage *stage, ScriptTask *task, uint64_t actor) {
    if (task)
        g_array_append_vals(stage->jobs, &(Job){task, actor, 0}, 1);
}

static void add_timer(ScriptCall *call, double ticks, uint64_t mover) {
    Stage *stage = call->context;
    const int64_t delay = ticks >= 1 && ticks < LAST_TICK ? (int64_t)ticks : 1;
    g_array_append_vals(stage->timers, &(Timer){call->action, stage->tick + delay, mover}, 1);
}

static void print_line(ScriptCall *call, const char *text) {
    g_string_append_printf(((Stage *)call->context)->output, "%.2000s\n", text);
}

static void copy_word(ScriptCall *call) {
    call->result[0] = call->arguments[0];
}

static void native_sleep(ScriptCall *call) {
    add_timer(call, call->arguments[0].number * TICKS_PER_SECOND, 0);
}

// It takes a tick for each metre of x, and replaces the unit's last movement.
static void native_move_to(ScriptCall *call) {
    const Stage *stage = call->context;
    const uint64_t mover = script_instance_handle(call->arguments[0].object);
    for (guint i = stage->timers->len; i-- > 0;) {
        if (timer_at(stage, i)->mover == mover) {
            script_action_finish(call->vm, timer_at(stage, i)->action, false);
            g_array_remove_index(stage->timers, i);
        }
    }
    g_string_append_printf(stage->output, "(moving %g at tick %d)\n", call->arguments[1].number, (int)stage->tick);
    add_timer(call, call->arguments[1].number, mover);
}

static void native_produce(ScriptCall *call) {
    add_timer(call, 2, 0);
}

// NULL after a fault.
static const ScriptClass *unit_module(ScriptCall *call, ScriptValue name) {
    const ScriptClass *module = script_find_module(script_vm_program(call->vm), script_string_text(name.object));
    if (module && module->root == SCRIPT_ROOT_UNIT)
        return module;
    script_call_fault(call, "no module '%s'", script_string_text(name.object));
    return NULL;
}

static void native_spawn(ScriptCall *call) {
    Stage *stage = call->context;
    const ScriptClass *module = unit_module(call, call->arguments[0]);
    if (!module)
        return;
    call->result[0].object = script_instance_new(call->vm, module, ++stage->last_handle);
    add_job(stage, script_task_new_init(call->vm, call->result[0].object), 0);
}

static void drop_algorithms(ScriptCall *call, uint64_t actor) {
    Stage *stage = call->context;
    for (guint i = stage->jobs->len; i-- > 0;) {
        ScriptTask *task = job_at(stage, i)->task;
        if (job_at(stage, i)->actor != actor)
            continue;
        g_array_remove_index(stage->jobs, i);
        if (task == call->task)
            script_task_end(stage->discarded = task);
        else
            script_task_free(call->vm, task);
    }
}

static void native_set_module(ScriptCall *call) {
    const ScriptClass *module = unit_module(call, call->arguments[1]);
    if (!module)
        return;
    ScriptObject *successor = script_instance_replace(call->vm, call->arguments[0].object, module);
    drop_algorithms(call, script_instance_handle(successor));
    add_job(call->context, script_task_new_init(call->vm, successor), 0);
}

static void native_id(ScriptCall *call) {
    call->result[0].handle = script_instance_handle(call->arguments[0].object);
}

static void native_up_to(ScriptCall *call) {
    ScriptObject *list = call->result[0].object = script_list_new(call->vm, call->result_type);
    for (int64_t i = 0; i < MIN(call->arguments[0].integer, MAX_ITEMS); i++)
        script_list_push(call->vm, list, &(ScriptValue){.integer = i});
    call->fuel += (int64_t)script_list_count(list);
}

static void native_kind_of(ScriptCall *call) {
    call->result[0].object = script_string_new(call->vm, call->api_id == OF_INT ? "an int" : "a string");
}

static uint64_t actor_of(const ScriptTask *task) {
    return script_instance_handle(script_task_self(task));
}

static void start(ScriptCall *call, ScriptTask *task) {
    drop_algorithms(call, actor_of(task));
    add_job(call->context, task, actor_of(task));
}

static void interrupt(ScriptCall *call, ScriptTask *task) {
    Stage *stage = call->context;
    for (guint i = 0; i < stage->jobs->len; i++) {
        Job *job = job_at(stage, i);
        job->set_aside += job->actor == actor_of(task);
        if (job->task == call->task && job->set_aside > 0)
            script_task_yield(call->task);
    }
    add_job(stage, task, actor_of(task));
}

static void send_message(ScriptCall *call, ScriptObject *message, ScriptObject *target) {
    add_job(call->context, script_task_new_handler(call->vm, target, message), 0);
}

static void forward(ScriptCall *call) {
    print_line(call, "(forwarded)");
}

static uint64_t create_formation(ScriptCall *call, ScriptObject *instance G_GNUC_UNUSED) {
    return ++((Stage *)call->context)->last_handle;
}

static void wake(void *context, ScriptTask *task) {
    g_assert_true(script_action_is_done(script_task_awaited(task)));
    g_assert_true(((Stage *)context)->jobs->len > 0);
}

static void mark_roots(void *context, ScriptVm *vm) {
    const Stage *stage = context;
    for (guint i = 0; i < stage->timers->len; i++)
        script_mark(vm, timer_at(stage, i)->action);
}

static Stage *empty_stage(const ScriptProgram *program, GString *output) {
    static const ScriptNative natives[] = {
        [CONTACT_ID] = copy_word,         [MAKE_CONTACT] = copy_word, [SLEEP] = native_sleep,
        [MOVE_TO] = native_move_to,       [PRODUCE] = native_produce, [SPAWN] = native_spawn,
        [SET_MODULE] = native_set_module, [ID] = native_id,           [UP_TO] = native_up_to,
        [OF_INT] = native_kind_of,        [OF_TEXT] = native_kind_of,
    };
    static const ScriptHost host = {natives, print_line,       start, interrupt, send_message,
                                    forward, create_formation, wake,  mark_roots};
    Stage *stage = g_new(Stage, 1);
    *stage = (Stage){script_vm_new(program, &host, stage, 44), output, .jobs = g_array_new(false, true, sizeof(Job)),
                     .timers = g_array_new(false, true, sizeof(Timer))};
    return stage;
}

Stage *stage_new(const ScriptProgram *program, GString *output) {
    Stage *stage = empty_stage(program, output);
    for (size_t i = 0; i < script_function_count(program); i++) {
        const ScriptFunction *function = script_function_at(program, i);
        if (!function->owner && function->parameters.count == 0 && g_str_has_prefix(function->name, "main"))
            add_job(stage, script_task_new(stage->vm, function, NULL, NULL), 0);
    }
    return stage;
}

void stage_free(Stage *stage) {
    script_vm_free(stage->vm);
    g_array_unref(stage->jobs);
    g_array_unref(stage->timers);
    g_free(stage);
}

static void finish_job(Stage *stage, ScriptTask *task) {
    guint index = 0;
    while (job_at(stage, index)->task != task)
        index++;
    const Job finished = *job_at(stage, index);
    g_array_remove_index(stage->jobs, index);
    for (guint i = 0; i < index && finished.actor; i++) {
        Job *job = job_at(stage, i);
        if (job->actor == finished.actor && --job->set_aside == 0)
            script_task_repeat_action(job->task);
    }
}

static void run_job(Stage *stage, ScriptTask *task, int64_t fuel) {
    int64_t left = fuel;
    const ScriptTaskState state = script_task_run(stage->vm, task, &left);
    stage->fuel_used += fuel - left;
    if (state == SCRIPT_TASK_FAULTED)
        g_string_append_printf(stage->output, "fault: %s\n", script_vm_fault(stage->vm)->message);
    if (state == SCRIPT_TASK_PAUSED || state == SCRIPT_TASK_WAITING)
        return;
    if (!g_steal_pointer(&stage->discarded))
        finish_job(stage, task);
    script_task_free(stage->vm, task);
}

static void pass_tick(Stage *stage) {
    script_vm_set_tick(stage->vm, ++stage->tick);
    for (guint i = stage->timers->len; i-- > 0;) {
        ScriptObject *action = timer_at(stage, i)->action;
        if (timer_at(stage, i)->tick > stage->tick)
            continue;
        g_array_remove_index(stage->timers, i);
        const ScriptClass *unit = script_root_module(script_vm_program(stage->vm), SCRIPT_ROOT_UNIT);
        if (script_action_api_id(action) == PRODUCE)
            script_action_finish_with(stage->vm, action, script_instance_new(stage->vm, unit, ++stage->last_handle));
        else
            script_action_finish(stage->vm, action, true);
    }
}

bool stage_step(Stage *stage, int64_t fuel) {
    for (guint i = 0; i < stage->jobs->len; i++) {
        ScriptTask *task = job_at(stage, i)->task;
        const ScriptObject *awaited = script_task_awaited(task);
        if (job_at(stage, i)->set_aside == 0 &&
            (!awaited || script_action_is_done(awaited) || script_task_deadline(task) <= stage->tick)) {
            run_job(stage, task, fuel);
            script_vm_collect(stage->vm);
            return true;
        }
    }
    pass_tick(stage);
    return stage->jobs->len > 0 && stage->tick < LAST_TICK;
}

void stage_run(Stage *stage) {
    while (stage_step(stage, SCRIPT_ARMY_FUEL))
        continue;
}

ScriptVm *stage_vm(const Stage *stage) {
    return stage->vm;
}

int64_t stage_fuel_used(const Stage *stage) {
    return stage->fuel_used;
}

static void stage_archive(Stage *stage, Archive *archive) {
    script_archive_begin(stage->vm, archive);
    ARCHIVE(archive, "stage.last_handle", stage->last_handle);
    ARCHIVE_IN(archive, "stage.tick", stage->tick, 0, LAST_TICK);
    ARCHIVE_IN(archive, "stage.fuel_used", stage->fuel_used, 0, INT64_MAX / 2);
    archive_array_length(archive, "stage.jobs", stage->jobs, MAX_JOBS);
    for (guint i = 0; i < stage->jobs->len; i++) {
        script_archive_task(stage->vm, archive, &job_at(stage, i)->task);
        ARCHIVE(archive, "job.actor", job_at(stage, i)->actor);
        ARCHIVE_IN(archive, "job.set_aside", job_at(stage, i)->set_aside, 0, MAX_JOBS);
        if (!job_at(stage, i)->task)
            archive_fail(archive, "a job has no task");
    }
    archive_array_length(archive, "stage.timers", stage->timers, MAX_JOBS);
    for (guint i = 0; i < stage->timers->len; i++) {
        script_archive_action(stage->vm, archive, &timer_at(stage, i)->action);
        ARCHIVE(archive, "timer.tick", timer_at(stage, i)->tick);
        ARCHIVE(archive, "timer.mover", timer_at(stage, i)->mover);
        if (!timer_at(stage, i)->action)
            archive_fail(archive, "a timer has no action");
    }
    script_archive_end(stage->vm, archive);
}

uint64_t stage_hash(Stage *stage) {
    g_autoptr(Archive) archive = archive_new_hasher();
    stage_archive(stage, archive);
    return archive_hash(archive);
}

GBytes *stage_save(Stage *stage) {
    g_autoptr(Archive) archive = archive_new_saver();
    stage_archive(stage, archive);
    return archive_pack(archive, "stage", 1);
}

Stage *stage_load(const ScriptProgram *program, GBytes *save, GString *output, GError **error) {
    g_autoptr(Archive) archive = archive_new_loader(save, "stage", 1, error);
    if (!archive)
        return NULL;
    g_autoptr(Stage) stage = empty_stage(program, output);
    stage_archive(stage, archive);
    return archive_finish(archive, error) ? g_steal_pointer(&stage) : NULL;
}
