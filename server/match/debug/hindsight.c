#include "server/match/debug/debugger_state.h"

enum { DIARY_TICKS = 45 * TICKS_PER_SECOND, STEP_BACK_TICKS = 120 * TICKS_PER_SECOND };

typedef struct {
    Debugger *debugger;
    Match *copy;
} Replaying;

static Trace trace_of(const Debugger *debugger) {
    return (Trace){.subject = debugger->trace.subject, .origin = debugger->origin};
}

static void play_tick(const Debugger *debugger, Match *copy, Trace *trace) {
    behaviour_trace(match_behaviour(copy), debugger->colony, trace);
    trace_begin_tick(trace, match_now(copy) + 1);
    timeline_command_copy(debugger->timeline, copy);
    match_tick(copy);
}

static void take_picture(Debugger *debugger, const Match *match, Addressee subject, uint32_t frame) {
    const PictureRequest request = {subject, debugger->origin, frame, debugger->flipped};
    behaviour_picture(match_behaviour(match), debugger->colony, &request, &debugger->picture);
    debugger->is_picture_stale = false;
}

static void picture_stop(void *context, const Trace *trace) {
    const Replaying *replaying = context;
    const bool is_new = trace->goal.exactly == 0;
    take_picture(replaying->debugger, replaying->copy, is_new ? trace->stop.who : trace->subject,
                 is_new ? ANY_FRAME : replaying->debugger->frame);
}

Stop hindsight_find_stop(Debugger *debugger, Goal goal) {
    g_autoptr(Match) copy = timeline_copy(debugger->timeline, match_now(debugger->match) - 1, true);
    Trace trace = trace_of(debugger);
    trace.goal = goal;
    trace.stopped = picture_stop;
    trace.context = &(Replaying){debugger, copy};
    play_tick(debugger, copy, &trace);
    return trace.stop;
}

void hindsight_renew_picture(Debugger *debugger) {
    if (!debugger->is_picture_stale)
        return;
    if (debugger_is_stopped(debugger))
        hindsight_find_stop(debugger, (Goal){.exactly = debugger->stop.moment.line_count});
    else
        take_picture(debugger, debugger->match, debugger->trace.subject, debugger->frame);
}

// Searches from one save to the next, the latest stretch first.
Moment hindsight_previous_line(Debugger *debugger) {
    const int64_t now = match_now(debugger->match);
    const int64_t earliest = MAX(timeline_first_tick(debugger->timeline), now - STEP_BACK_TICKS);
    Trace trace = trace_of(debugger);
    for (int64_t end = now; end > earliest && trace.subject_last.tick == 0;) {
        const int64_t start = timeline_saved_tick(debugger->timeline, end - 1);
        g_autoptr(Match) copy = timeline_copy(debugger->timeline, start, false);
        while (match_now(copy) < end) {
            trace.goal.exactly = match_now(copy) + 1 == now ? debugger->stop.moment.line_count : 0;
            play_tick(debugger, copy, &trace);
        }
        end = start;
    }
    return trace.subject_last;
}

void hindsight_renew_diary(Debugger *debugger) {
    if (!debugger->is_diary_stale)
        return;
    debugger->is_diary_stale = false;
    diary_clear(&debugger->diary);
    diary_init(&debugger->diary);
    g_autoptr(Match) copy =
        timeline_copy(debugger->timeline, timeline_recent_tick(debugger->timeline, DIARY_TICKS), false);
    Trace trace = trace_of(debugger);
    trace.diary = &debugger->diary;
    while (match_now(copy) < match_now(debugger->match))
        play_tick(debugger, copy, &trace);
    behaviour_trace(match_behaviour(copy), debugger->colony, &trace);
    trace_begin_tick(&trace, match_now(copy) + 1);
    timeline_command_copy(debugger->timeline, copy);
}
