#include "server/match/debug/debugger_state.h"
#include "server/match/journal.h"
#include "server/match/viewer.h"

static void breakpoint_clear(void *breakpoint) {
    g_free(((Breakpoint *)breakpoint)->file);
}

static void choose_colony(Debugger *debugger, size_t colony) {
    debugger->colony = colony;
    g_free(debugger->origin);
    debugger->trace.origin = debugger->origin = g_strdup(debugger_colony(debugger)->files->origin);
    g_array_set_size(debugger->breakpoints, 0);
}

Debugger *debugger_new(Match *match, size_t slot, DebuggerHost host) {
    Debugger *debugger = g_new(Debugger, 1);
    *debugger = (Debugger){
        .match = match,
        .host = host,
        .timeline = timeline_new(match, MAX_TIMELINE_BYTES),
        .is_spectator = slot == VIEWER_ALL_SEEING || match_is_fight(match),
        .trace = {.subject = {LEVEL_ARMY, 0}, .diary = &debugger->diary},
        .breakpoints = g_array_new(false, false, sizeof(Breakpoint)),
        .frame = ANY_FRAME,
        .flipped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_array_set_clear_func(debugger->breakpoints, breakpoint_clear);
    debugger->trace.goal.breakpoints = debugger->breakpoints;
    diary_init(&debugger->diary);
    choose_colony(debugger, slot == VIEWER_ALL_SEEING ? 0 : slot);
    return debugger;
}

void debugger_free(Debugger *debugger) {
    debugger_close(debugger);
    timeline_free(debugger->timeline);
    g_free(debugger->origin);
    g_array_unref(debugger->breakpoints);
    g_hash_table_unref(debugger->flipped);
    diary_clear(&debugger->diary);
    picture_clear(&debugger->picture);
    arena_free(&debugger->report_memory);
    g_free(debugger);
}

static void forget_ahead(Debugger *debugger, int64_t last_tick) {
    for (const LogEntry *entry; (entry = g_queue_peek_head(&debugger->ahead)) && entry->moment.tick <= last_tick;)
        log_entry_free(g_queue_pop_head(&debugger->ahead));
}

// From the present on. What came before is filled in when it is next wanted.
static void watch(Debugger *debugger) {
    behaviour_trace(match_behaviour(debugger->match), debugger->colony, &debugger->trace);
    trace_begin_tick(&debugger->trace, match_now(debugger->match) + 1);
    debugger->may_have_missed_stop = timeline_has_commands(debugger->timeline);
    debugger->is_diary_stale = debugger->is_picture_stale = true;
}

void debugger_open(Debugger *debugger) {
    if (!debugger->is_open)
        watch(debugger);
    debugger->is_open = true;
}

void debugger_close(Debugger *debugger) {
    behaviour_trace(match_behaviour(debugger->match), debugger->colony, NULL);
    debugger->is_open = debugger->is_held_at_end = false;
    debugger->stop = (Stop){0};
    debugger_set_step(debugger, NULL);
    forget_ahead(debugger, INT64_MAX);
    g_clear_pointer(&debugger->told_colony, colony_unref);
}

static void follow(Debugger *debugger, Addressee subject) {
    debugger->frame = ANY_FRAME;
    if (addressee_equal(subject, debugger->trace.subject))
        return;
    debugger->trace.subject = subject;
    debugger->is_diary_stale = true;
    forget_ahead(debugger, INT64_MAX);
}

void debugger_set_subject(Debugger *debugger, size_t colony, Addressee subject) {
    if (colony != debugger->colony) {
        debugger_close(debugger);
        choose_colony(debugger, colony);
        debugger_open(debugger);
    }
    follow(debugger, subject);
    debugger_set_step(debugger, NULL);
    debugger->is_picture_stale = true;
}

void debugger_set_step(Debugger *debugger, const Step *step) {
    g_free(debugger->step_function);
    debugger->step_function = step ? g_strdup(step->function) : NULL;
    debugger->trace.goal.step = step ? (Step){true, debugger->step_function, step->depth} : (Step){0};
    debugger->owes_report = true;
}

void debugger_note_pause(Debugger *debugger) {
    debugger_set_step(debugger, NULL);
}

bool debugger_holds_match(const Debugger *debugger) {
    return debugger->is_held_at_end || debugger_is_stopped(debugger);
}

// ---- Stopping

void debugger_halt(Debugger *debugger, Stop stop) {
    debugger->stop = stop;
    debugger_set_step(debugger, NULL);
    TELL_HOST(debugger, set_running, debugger->host.context, false);
}

static bool stop_after(Debugger *debugger, uint32_t line_count) {
    Goal goal = debugger->trace.goal;
    goal.after = line_count;
    const Stop stop = hindsight_find_stop(debugger, goal);
    if (stop.cause == STOP_NONE)
        return false;
    if (stop.cause == STOP_BREAKPOINT)
        g_array_index(debugger->breakpoints, Breakpoint, stop.breakpoint).hits++;
    follow(debugger, stop.who);
    debugger_halt(debugger, stop);
    return true;
}

bool debugger_stop_again(Debugger *debugger) {
    if (!debugger_is_stopped(debugger))
        return false;
    if (stop_after(debugger, debugger->stop.moment.line_count))
        return true;
    debugger->stop = (Stop){0};
    debugger->is_picture_stale = debugger->owes_report = true;
    return false;
}

// One who resigns wants the result at once.
static bool has_just_ended(const Debugger *debugger) {
    return match_over(debugger->match) && !world_colony(match_world(debugger->match), debugger->colony)->resigned;
}

static void look_for_stop(Debugger *debugger) {
    const bool may_stop = debugger->trace.stop.cause != STOP_NONE || debugger->may_have_missed_stop;
    const Addressee subject = debugger->trace.subject;
    debugger->may_have_missed_stop = false;
    debugger->is_picture_stale = true;
    forget_ahead(debugger, match_now(debugger->match));
    trace_begin_tick(&debugger->trace, match_now(debugger->match) + 1);
    if (may_stop && stop_after(debugger, 0))
        return;
    debugger->is_held_at_end = has_just_ended(debugger);
    const bool waits_in_vain =
        debugger->trace.goal.step.is_set &&
        !behaviour_status(match_behaviour(debugger->match), debugger->colony, subject, &(BehaviourStatus){0});
    if (debugger->is_held_at_end || waits_in_vain)
        debugger_halt(debugger, (Stop){0});
}

// ---- Time

void debugger_follow_code(Debugger *debugger) {
    for (guint i = 0; i < debugger->breakpoints->len; i++)
        breakpoint_settle(&g_array_index(debugger->breakpoints, Breakpoint, i), debugger_colony(debugger)->program,
                          debugger->origin);
    debugger->is_picture_stale = debugger->owes_report = true;
    TELL_HOST(debugger, jumped, debugger->host.context);
}

static void repeat_commands(Debugger *debugger) {
    g_autoptr(Colony) colony = colony_ref(debugger_colony(debugger));
    for (GBytes *entry; (entry = timeline_repeat_command(debugger->timeline));)
        TELL_HOST(debugger, note, debugger->host.context, entry);
    if (colony != debugger_colony(debugger))
        debugger_follow_code(debugger);
}

void debugger_tick(Debugger *debugger) {
    if (debugger_stop_again(debugger))
        return;
    debugger->is_held_at_end = false;
    if (match_over(debugger->match))
        return;
    if (match_now(debugger->match) == timeline_last_tick(debugger->timeline))
        TELL_HOST(debugger, set_recording, debugger->host.context, true);
    repeat_commands(debugger);
    timeline_tick(debugger->timeline);
    TELL_HOST(debugger, ticked, debugger->host.context);
    if (debugger->is_open)
        look_for_stop(debugger);
}

void debugger_go_to(Debugger *debugger, int64_t tick) {
    GQueue *entries = &debugger->diary.entries;
    for (const LogEntry *entry; (entry = g_queue_peek_tail(entries)) && entry->moment.tick > tick;)
        g_queue_push_head(&debugger->ahead, g_queue_pop_tail(entries));
    forget_ahead(debugger, tick);
    while (debugger->ahead.length > DIARY_ENTRY_LIMIT)
        log_entry_free(g_queue_pop_tail(&debugger->ahead));
    TELL_HOST(debugger, set_recording, debugger->host.context, false);
    timeline_go_to(debugger->timeline, tick);
    watch(debugger);
    debugger->stop = (Stop){0};
    debugger->is_held_at_end = match_over(debugger->match);
    TELL_HOST(debugger, jumped, debugger->host.context);
}

void debugger_branch(Debugger *debugger, GByteArray *entry, bool keeps_present) {
    TELL_HOST(debugger, set_recording, debugger->host.context, true);
    timeline_note(debugger->timeline, g_byte_array_free_to_bytes(entry), keeps_present);
    forget_ahead(debugger, INT64_MAX);
    debugger->is_picture_stale |= !debugger_is_stopped(debugger);
    debugger->owes_report = true;
}

void debugger_note_command(Debugger *debugger, size_t slot, const M44__Command *command) {
    GByteArray *entry = g_byte_array_new();
    journal_note_command(entry, debugger->match, slot, command);
    debugger_branch(debugger, entry, false);
}
