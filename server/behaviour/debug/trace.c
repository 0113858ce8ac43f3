#include "server/behaviour/debug/trace.h"

#include "server/behaviour/debug/describe.h"
#include "server/behaviour/debug/trace_hooks.h"
#include "server/behaviour/values.h"

enum { LONGEST_TEXT_CHARACTERS = 200, DEFAULT_MARK_TICKS = TICKS_PER_SECOND };

const char *source_file_name(const ScriptFile *file, const char *origin) {
    const char *name = file->source.name;
    if (file->layer != SCRIPT_LAYER_OWN || !g_str_has_prefix(name, origin))
        return name;
    const char *rest = name + strlen(origin);
    if (*rest == '/')
        return rest + 1;
    return g_str_has_suffix(origin, "/") ? rest : name;
}

void breakpoint_settle(Breakpoint *breakpoint, const ScriptProgram *program, const char *origin) {
    for (size_t i = 0; i < script_function_count(program); i++) {
        const ScriptFile *file = script_function_at(program, i)->span.file;
        if (g_str_equal(source_file_name(file, origin), breakpoint->file)) {
            const uint32_t line = script_watched_line(program, file, breakpoint->line);
            breakpoint->line = line != 0 ? line : breakpoint->line;
            return;
        }
    }
}

static void add_task(GPtrArray *tasks, ScriptTask *task) {
    if (task && !g_ptr_array_find(tasks, task, NULL))
        g_ptr_array_add(tasks, task);
}

void list_tasks(const Runtime *runtime, const Instance *instance, GPtrArray *tasks) {
    if (runtime->running.instance == instance)
        add_task(tasks, runtime->running.task);
    add_task(tasks, instance->init);
    add_task(tasks, instance->handler);
    for (const Run *run = instance->run; run; run = run->below)
        add_task(tasks, run->task);
    for (guint i = 0; instance->errands && i < instance->errands->len; i++)
        add_task(tasks, g_ptr_array_index(instance->errands, i));
}

static Addressee running_name(const Runtime *runtime) {
    return (Addressee){runtime->running.instance->level, runtime->running.instance->id};
}

static bool subject_is_running(const Trace *trace) {
    return addressee_equal(running_name(trace->runtime), trace->subject);
}

// ---- Stopping

static bool ends_step(const Trace *trace, uint32_t depth) {
    const Step *step = &trace->goal.step;
    if (!step->is_set || !subject_is_running(trace))
        return false;
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    list_tasks(trace->runtime, trace->runtime->running.instance, tasks);
    for (guint i = 0; step->function && i < tasks->len; i++)
        if (g_str_equal(script_task_function(tasks->pdata[i])->full_name, step->function))
            return i == 0 && depth <= step->depth;
    return true;
}

static bool find_breakpoint(const Trace *trace, const ScriptFunction *function, uint32_t line, guint *index) {
    const GArray *breakpoints = trace->goal.breakpoints;
    for (*index = 0; *index < array_length(breakpoints); ++*index) {
        const Breakpoint *breakpoint = &g_array_index(breakpoints, Breakpoint, *index);
        if (breakpoint->line == line && !breakpoint->is_off &&
            (!breakpoint->is_for_one || addressee_equal(breakpoint->only, running_name(trace->runtime))) &&
            g_str_equal(breakpoint->file, source_file_name(function->span.file, trace->origin)))
            return true;
    }
    return false;
}

// Counts the moment. `cause` is why the goal would have it stop there.
static void pass_moment(Trace *trace, StopCause cause, guint breakpoint) {
    const uint32_t count = ++trace->now.line_count;
    if (trace->stop.cause != STOP_NONE)
        return;
    if (trace->goal.exactly != 0)
        cause = count == trace->goal.exactly ? STOP_STEP : STOP_NONE;
    if (cause != STOP_NONE && count > trace->goal.after) {
        trace->stop = (Stop){cause, trace->now, running_name(trace->runtime), breakpoint};
        if (trace->stopped)
            trace->stopped(trace->context, trace);
    } else if (subject_is_running(trace)) {
        trace->subject_last = trace->now;
    }
}

static void on_line(void *context, const ScriptFunction *function, uint32_t line, uint32_t depth) {
    Trace *trace = context;
    guint breakpoint = 0;
    if (find_breakpoint(trace, function, line, &breakpoint))
        pass_moment(trace, STOP_BREAKPOINT, breakpoint);
    else
        pass_moment(trace, ends_step(trace, depth) ? STOP_STEP : STOP_NONE, 0);
}

// ---- The log

static bool is_logged(const Trace *trace) {
    return trace->diary && subject_is_running(trace);
}

static ScriptFrame running_frame(const Runtime *runtime) {
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(ScriptFrame));
    script_task_frames(runtime->vm, runtime->running.task, frames);
    // A task that has ended has none.
    const ScriptFunction *function = script_task_function(runtime->running.task);
    return frames->len > 0 ? g_array_index(frames, ScriptFrame, 0)
                           : (ScriptFrame){.function = function, .line = function->span.line};
}

// Takes the detail.
static void add_entry(const Trace *trace, LogKind kind, const char *name, char *detail) {
    const ScriptFrame frame = running_frame(trace->runtime);
    diary_add_entry(trace->diary,
                    (LogEntry){kind, trace->now, g_strdup(name), detail,
                               g_strdup(source_file_name(frame.function->span.file, trace->origin)), frame.line});
}

static char *shortened(const char *text) {
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, 4 * LONGEST_TEXT_CHARACTERS), LONGEST_TEXT_CHARACTERS));
}

static void on_action(void *context, const char *name, ScriptVariables arguments, const ScriptValue *slots) {
    const Trace *trace = context;
    if (!is_logged(trace))
        return;
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ScriptItem));
    for (const ScriptVariable *argument = arguments.items; argument != arguments.items + arguments.count; argument++)
        g_array_append_vals(items, &(ScriptItem){argument->name, argument->type, &slots[argument->slot], NULL}, 1);
    add_entry(trace, LOG_CALL, name, describe_arguments(trace->runtime, items));
}

static void on_fault(void *context, const char *message) {
    Trace *trace = context;
    if (is_logged(trace))
        add_entry(trace, LOG_FAULT, running_frame(trace->runtime).function->name, shortened(message));
    pass_moment(trace, trace->goal.at_faults ? STOP_FAULT : STOP_NONE, 0);
}

void trace_print(const Runtime *runtime, const char *text) {
    if (is_logged(runtime->trace))
        add_entry(runtime->trace, LOG_PRINT, "print", shortened(text));
}

static void log_beginning(const Trace *trace) {
    const ScriptFrame frame = running_frame(trace->runtime);
    if (frame.function->kind == SCRIPT_FUNCTION_INIT)
        return;
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ScriptItem));
    script_frame_variables(trace->runtime->vm, &frame, items);
    add_entry(trace, frame.function->kind == SCRIPT_FUNCTION_HANDLER ? LOG_EVENT : LOG_START, frame.function->name,
              describe_arguments(trace->runtime, items));
}

// A wait that `within` has given up has no result.
static void log_return(const Trace *trace, const ScriptObject *action) {
    add_entry(trace, LOG_RETURN, script_action_name(action),
              script_action_is_done(action) ? describe_value(trace->runtime, script_action_result(action))
                                            : g_strdup(""));
}

// `await moveTo(p)` is one entry, and so is a loop that keeps on waiting for one action with `within`.
static void log_wait(const Trace *trace, const ScriptObject *action) {
    LogEntry *last = g_queue_peek_tail(&trace->diary->entries);
    const bool follows_on =
        last && last->moment.tick == trace->now.tick && g_str_equal(last->name, script_action_name(action));
    if (follows_on && last->kind == LOG_CALL) {
        last->kind = LOG_WAIT;
        return;
    }
    if (follows_on && last->kind == LOG_RETURN && *last->detail == '\0') {
        log_entry_free(g_queue_pop_tail(&trace->diary->entries));
        return;
    }
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ScriptItem));
    script_object_parts(action, 0, script_part_count(action), items);
    add_entry(trace, LOG_WAIT, script_action_name(action), describe_arguments(trace->runtime, items));
}

ScriptTaskState trace_run_task(Runtime *runtime, int64_t *fuel) {
    const Trace *trace = runtime->trace;
    ScriptTask *task = runtime->running.task;
    if (!is_logged(trace))
        return script_task_run(runtime->vm, task, fuel);
    if (!script_task_has_begun(task))
        log_beginning(trace);
    else if (script_task_awaited(task))
        log_return(trace, script_task_awaited(task));
    const int64_t fuel_before = *fuel;
    const ScriptTaskState state = script_task_run(runtime->vm, task, fuel);
    trace->diary->fuel[trace->now.tick % TICKS_PER_SECOND] += fuel_before - *fuel;
    const ScriptFunction *function = script_task_function(task);
    if (state == SCRIPT_TASK_WAITING)
        log_wait(trace, script_task_awaited(task));
    else if (state == SCRIPT_TASK_FINISHED && function->kind == SCRIPT_FUNCTION_ALGORITHM)
        add_entry(trace, LOG_END, function->name, g_strdup(""));
    return state;
}

// ---- Drawing

// One for each instance and each call in the source.
static int64_t pen_of(const Runtime *runtime) {
    const ScriptSpan call = script_task_place(runtime->vm, runtime->running.task);
    const Addressee who = running_name(runtime);
    return (int64_t)((uint64_t)who.id << 32 | (g_str_hash(call.file->source.name) + 4 * call.offset + who.level));
}

void draw_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const Trace *trace = runtime->trace;
    if (!trace || !trace->diary)
        return;
    const GameApiId id = call->api_id;
    const ScriptValue *argument = call->arguments + 2;
    MapMark mark = {.from = values_point(runtime, call->arguments), .moment = trace->now};
    if (id == API_DRAW_LINE || id == API_DRAW_LINE_IN) {
        mark.shape = SHAPE_LINE;
        mark.to = values_point(runtime, argument++);
    } else if (id == API_DRAW_CIRCLE || id == API_DRAW_CIRCLE_IN) {
        mark.shape = SHAPE_CIRCLE;
        mark.to.x = values_length(argument);
    } else {
        mark.shape = SHAPE_TEXT;
        mark.text = shortened(script_string_text(argument->object));
    }
    const bool has_style = id == API_DRAW_LINE_IN || id == API_DRAW_CIRCLE_IN || id == API_DRAW_TEXT_IN;
    mark.ink = has_style ? (uint32_t)argument[1].integer : 0;
    mark.last_tick =
        trace->now.tick - 1 +
        (has_style ? values_round(argument[2].number * TICKS_PER_SECOND, 1, INT32_MAX) : DEFAULT_MARK_TICKS);
    diary_add_mark(trace->diary, pen_of(runtime), mark);
}

// ---- Beginning and ending

void behaviour_trace(Behaviour *behaviour, size_t colony, Trace *trace) {
    Runtime *runtime = &behaviour->runtimes[colony];
    runtime->trace = trace;
    if (trace) {
        trace->runtime = runtime;
        trace->watcher = (ScriptWatcher){on_line, on_action, on_fault, trace};
    }
    script_vm_watch(runtime->vm, trace ? &trace->watcher : NULL);
}

void trace_begin_tick(Trace *trace, int64_t tick) {
    trace->now = (Moment){tick, 0};
    trace->stop = (Stop){0};
    if (trace->diary)
        diary_begin_tick(trace->diary, tick);
}
