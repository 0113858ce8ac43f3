// What the player asks of the debugger.
#include "protocol/codec/message.h"
#include "server/match/code_change.h"
#include "server/match/debug/debugger_state.h"
#include "server/match/journal.h"
#include "server/sim/unit.h"

#include <glib/gi18n.h>

static bool read_subject(const M44__DebugSubject *sent, Addressee *subject, GError **error) {
    if (!sent || sent->level > LEVEL_ARMY)
        return error_set(error, "the request names no unit, formation or army");
    *subject = (Addressee){sent->level, sent->level == LEVEL_ARMY ? 0 : sent->id};
    return true;
}

static bool inspect_serial(Debugger *debugger, uint32_t serial, GError **error) {
    const World *world = match_world(debugger->match);
    for (size_t colony = 0; colony < world_colony_count(world); colony++) {
        for (size_t i = 0; i < world_unit_index_limit(world, colony); i++) {
            const Unit *unit = world_unit_at(world, colony, i);
            if (unit && unit_serial(unit) == serial) {
                debugger_set_subject(debugger, colony, (Addressee){LEVEL_UNIT, unit_id(unit)});
                return true;
            }
        }
    }
    return error_set(error, "%s", N_("That unit is gone."));
}

// A player looks into no colony but their own.
static bool inspect(Debugger *debugger, const M44__DebugRequest *request, GError **error) {
    if (request->has_object && debugger->is_spectator)
        return inspect_serial(debugger, request->object, error);
    Addressee subject = {request->has_object ? LEVEL_UNIT : LEVEL_ARMY, request->object};
    if (request->subject && !read_subject(request->subject, &subject, error))
        return false;
    const bool chooses =
        debugger->is_spectator && request->has_colony && request->colony < match_setup(debugger->match)->slot_count;
    debugger_set_subject(debugger, chooses ? request->colony : debugger->colony, subject);
    return true;
}

static bool show(Debugger *debugger, const M44__DebugRequest *request, GError **error) {
    if (request->n_expanded > MAX_OPEN_VARIABLES)
        return error_set(error, "%d variables can be open at most", MAX_OPEN_VARIABLES);
    debugger->frame = request->has_frame ? request->frame : debugger->frame;
    g_hash_table_remove_all(debugger->flipped);
    for (size_t i = 0; i < request->n_expanded; i++)
        g_hash_table_add(debugger->flipped, field_printable(request->expanded[i]));
    debugger->is_picture_stale = true;
    return true;
}

static bool set_breakpoints(Debugger *debugger, const M44__DebugRequest *request, GError **error) {
    if (request->n_breakpoints > MAX_BREAKPOINTS)
        return error_set(error, "there can be %d breakpoints at most", MAX_BREAKPOINTS);
    g_array_set_size(debugger->breakpoints, 0);
    debugger->trace.goal.at_faults = request->stops_at_faults;
    debugger->may_have_missed_stop = timeline_has_commands(debugger->timeline);
    for (size_t i = 0; i < request->n_breakpoints; i++) {
        const M44__Breakpoint *sent = request->breakpoints[i];
        Breakpoint breakpoint = {
            .line = sent->line, .is_for_one = sent->only != NULL, .is_off = sent->is_off, .hits = sent->hits};
        if (sent->only && !read_subject(sent->only, &breakpoint.only, error))
            return false;
        breakpoint.file = field_printable(sent->file);
        breakpoint_settle(&breakpoint, debugger_colony(debugger)->program, debugger->origin);
        g_array_append_val(debugger->breakpoints, breakpoint);
    }
    return true;
}

// Over and out are reckoned from the frame that the player is looking at.
static void step(Debugger *debugger, M44__DebugRequest__Kind kind) {
    hindsight_renew_picture(debugger);
    const Picture *picture = &debugger->picture;
    Step wanted = {.is_set = true};
    if (kind != M44__DEBUG_REQUEST__KIND__STEP_INTO && picture->frames->len > 0) {
        const PictureFrame *frame = &g_array_index(picture->frames, PictureFrame, picture->frame);
        wanted = (Step){true, frame->task, frame->depth - (kind == M44__DEBUG_REQUEST__KIND__STEP_OUT)};
    }
    debugger_set_step(debugger, &wanted);
    if (!debugger_stop_again(debugger))
        TELL_HOST(debugger, set_running, debugger->host.context, true);
}

static bool step_back(Debugger *debugger, GError **error) {
    const Moment moment = hindsight_previous_line(debugger);
    if (moment.tick == 0)
        return error_set(error, "%s", N_("It has run no line in the last two minutes."));
    if (moment.tick != match_now(debugger->match))
        debugger_go_to(debugger, moment.tick);
    debugger->frame = ANY_FRAME;
    debugger_halt(debugger, hindsight_find_stop(debugger, (Goal){.exactly = moment.line_count}));
    return true;
}

static void run_one_tick(Debugger *debugger) {
    debugger_halt(debugger, (Stop){0});
    debugger->is_picture_stale = true;
    debugger->is_held_at_end = match_over(debugger->match);
    if (!debugger->is_held_at_end)
        debugger_tick(debugger);
}

static void seek(Debugger *debugger, int64_t tick) {
    debugger_go_to(debugger,
                   CLAMP(tick, timeline_first_tick(debugger->timeline), timeline_last_tick(debugger->timeline)));
    debugger_halt(debugger, (Stop){0});
    debugger->has_just_jumped = true;
}

// At a stop, the line on show has not run yet as far as the player knows. So the change enters before that tick.
static bool change_code(Debugger *debugger, M44__CodeChange *change, GError **error) {
    if (!change)
        return error_set(error, "the request holds no code");
    if (match_over(debugger->match) && !debugger_is_stopped(debugger))
        return error_set(error, "%s", N_("The match is over; go back in time to change its code."));
    g_autoptr(Colony) colony = code_change_compile(debugger->match, debugger->colony, change, error);
    if (!colony)
        return false;
    if (debugger_is_stopped(debugger))
        debugger_go_to(debugger, match_now(debugger->match) - 1);
    GByteArray *entry = g_byte_array_new();
    journal_note_change(entry, debugger->match, debugger->colony, change);
    g_autoptr(GBytes) noted = g_bytes_new(entry->data, entry->len);
    debugger_branch(debugger, entry, true);
    TELL_HOST(debugger, note, debugger->host.context, noted);
    code_change_apply(debugger->match, debugger->colony, colony);
    debugger_set_step(debugger, NULL);
    debugger_follow_code(debugger);
    return true;
}

bool debugger_obey(Debugger *debugger, const M44__DebugRequest *request, GError **error) {
    debugger->answered = request->number;
    debugger->owes_report = true;
    debugger_open(debugger);
    switch (request->kind) {
    case M44__DEBUG_REQUEST__KIND__INSPECT:
        return inspect(debugger, request, error);
    case M44__DEBUG_REQUEST__KIND__SHOW:
        return show(debugger, request, error);
    case M44__DEBUG_REQUEST__KIND__BREAK:
        return set_breakpoints(debugger, request, error);
    case M44__DEBUG_REQUEST__KIND__STEP_BACK:
        return step_back(debugger, error);
    case M44__DEBUG_REQUEST__KIND__CHANGE:
        return change_code(debugger, request->change, error);
    case M44__DEBUG_REQUEST__KIND__TICK:
        run_one_tick(debugger);
        return true;
    case M44__DEBUG_REQUEST__KIND__SEEK:
        seek(debugger, request->tick);
        return true;
    case M44__DEBUG_REQUEST__KIND__CLOSE:
        debugger_close(debugger);
        return true;
    default:
        step(debugger, request->kind);
        return true;
    }
}
