// What the debugger tells its client.
#include "protocol/codec/message.h"
#include "server/match/debug/debugger_state.h"
#include "server/match/messages.h"
#include "server/sim/unit.h"

enum { RUNNING_REPORT_FRAMES = 2 };

_Static_assert((int)LOG_FAULT == M44__DEBUG_ENTRY__KIND__FAULT && (int)SHAPE_TEXT == M44__DEBUG_MARK__SHAPE__TEXT &&
                   (int)STOP_FAULT == M44__DEBUG_REPORT__STOP__FAULT,
               "these are passed on as they are");

static M44__Position *tell_point(Arena *arena, Point point) {
    M44__Position *position = MESSAGE_NEW(arena, m44__position);
    position->x = point.x;
    position->y = point.y;
    return position;
}

static M44__DebugSubject *tell_subject(Arena *arena, Addressee subject) {
    M44__DebugSubject *told = MESSAGE_NEW(arena, m44__debug_subject);
    told->level = subject.level;
    told->id = subject.id;
    return told;
}

static void tell_frames(M44__DebugReport *report, Arena *arena, const GArray *frames) {
    report->frames = ARENA_NEW(arena, M44__DebugFrame *, frames->len);
    for (guint i = 0; i < frames->len; i++) {
        const PictureFrame *frame = &g_array_index(frames, PictureFrame, i);
        M44__DebugFrame *told = report->frames[report->n_frames++] = MESSAGE_NEW(arena, m44__debug_frame);
        told->call = field_of_text(frame->call);
        told->file = field_of_text(frame->file);
        told->line = frame->line;
        told->is_set_aside = frame->is_set_aside;
    }
}

static void tell_variables(M44__DebugReport *report, Arena *arena, const GArray *rows) {
    report->variables = ARENA_NEW(arena, M44__DebugVariable *, rows->len);
    for (guint i = 0; i < rows->len; i++) {
        const PictureRow *row = &g_array_index(rows, PictureRow, i);
        M44__DebugVariable *told = report->variables[report->n_variables++] = MESSAGE_NEW(arena, m44__debug_variable);
        told->depth = row->depth;
        told->path = field_of_text(row->path);
        told->name = field_of_text(row->name);
        told->value = field_of_text(row->value);
        told->has_parts = row->has_parts;
        told->point = row->has_point ? tell_point(arena, row->point) : NULL;
    }
}

static void tell_picture(M44__DebugReport *report, Debugger *debugger) {
    const Picture *picture = &debugger->picture;
    const Addressee subject = debugger->trace.subject;
    const World *world = match_world(debugger->match);
    const Unit *unit =
        subject.level == LEVEL_UNIT ? world_unit(world, world_side_of(world, debugger->colony), subject.id) : NULL;
    report->colony = (uint32_t)debugger->colony;
    report->subject = tell_subject(&debugger->report_memory, subject);
    if (unit)
        report->object = debugger->is_spectator ? unit_serial(unit) : subject.id;
    report->title = field_of_text(picture->module ? picture->title : "");
    report->module = field_of_text(picture->module ? picture->module : "");
    report->frame = picture->frame;
    report->fuel_share = (uint32_t)picture->fuel_share;
    tell_frames(report, &debugger->report_memory, picture->frames);
    tell_variables(report, &debugger->report_memory, picture->rows);
}

static bool is_ahead(const Debugger *debugger, Moment moment) {
    const Moment stop = debugger->stop.moment;
    return debugger_is_stopped(debugger) &&
           (moment.tick > stop.tick || (moment.tick == stop.tick && moment.line_count >= stop.line_count));
}

static void tell_entries(M44__DebugReport *report, Debugger *debugger, const GQueue *entries) {
    for (const GList *link = entries->head; link; link = link->next) {
        const LogEntry *entry = link->data;
        M44__DebugEntry *told = report->log[report->n_log++] = MESSAGE_NEW(&debugger->report_memory, m44__debug_entry);
        told->kind = (M44__DebugEntry__Kind)entry->kind;
        told->tick = (uint32_t)entry->moment.tick;
        told->name = field_of_text(entry->name);
        told->detail = field_of_text(entry->detail);
        told->file = field_of_text(entry->file);
        told->line = entry->line;
        told->is_ahead = entries == &debugger->ahead || is_ahead(debugger, entry->moment);
    }
}

static void tell_marks(M44__DebugReport *report, Debugger *debugger) {
    Arena *arena = &debugger->report_memory;
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    diary_list_marks(&debugger->diary, match_now(debugger->match), marks);
    report->marks = ARENA_NEW(arena, M44__DebugMark *, marks->len);
    for (guint i = 0; i < marks->len; i++) {
        const MapMark *mark = marks->pdata[i];
        if (is_ahead(debugger, mark->moment))
            continue;
        M44__DebugMark *told = report->marks[report->n_marks++] = MESSAGE_NEW(arena, m44__debug_mark);
        told->shape = (M44__DebugMark__Shape)mark->shape;
        told->ink = mark->ink;
        told->from = tell_point(arena, mark->from);
        told->to = tell_point(arena, mark->to);
        told->text = field_of_text(mark->text ? mark->text : "");
    }
}

// A stale diary is of another time or another subject.
static void tell_diary(M44__DebugReport *report, Debugger *debugger) {
    report->log =
        ARENA_NEW(&debugger->report_memory, M44__DebugEntry *, debugger->diary.entries.length + debugger->ahead.length);
    tell_entries(report, debugger, &debugger->diary.entries);
    tell_entries(report, debugger, &debugger->ahead);
    if (debugger->is_diary_stale)
        return;
    report->fuel_used = (uint32_t)MIN(diary_peak_fuel(&debugger->diary), UINT32_MAX);
    tell_marks(report, debugger);
}

static void tell_breakpoints(M44__DebugReport *report, Arena *arena, const GArray *breakpoints) {
    report->breakpoints = ARENA_NEW(arena, M44__Breakpoint *, breakpoints->len);
    for (guint i = 0; i < breakpoints->len; i++) {
        const Breakpoint *breakpoint = &g_array_index(breakpoints, Breakpoint, i);
        M44__Breakpoint *told = report->breakpoints[report->n_breakpoints++] = MESSAGE_NEW(arena, m44__breakpoint);
        told->file = field_of_text(breakpoint->file);
        told->line = breakpoint->line;
        told->only = breakpoint->is_for_one ? tell_subject(arena, breakpoint->only) : NULL;
        told->has_is_off = told->has_hits = true;
        told->is_off = breakpoint->is_off;
        told->hits = breakpoint->hits;
    }
}

static M44__SourceFile **tell_files(Arena *arena, const Bundle *bundle, size_t *count) {
    M44__SourceFile **files = ARENA_NEW(arena, M44__SourceFile *, bundle->files->len);
    for (*count = 0; *count < bundle->files->len; ++*count) {
        M44__SourceFile *told = files[*count] = MESSAGE_NEW(arena, m44__source_file);
        told->path = field_of_text(bundle_file(bundle, *count)->path);
        told->text = field_of_text(bundle_file(bundle, *count)->text);
    }
    return files;
}

static void tell_sources(M44__DebugReport *report, Debugger *debugger) {
    Colony *colony = debugger_colony(debugger);
    if (colony == debugger->told_colony)
        return;
    g_clear_pointer(&debugger->told_colony, colony_unref);
    debugger->told_colony = colony_ref(colony);
    Arena *arena = &debugger->report_memory;
    M44__DebugSources *sources = report->sources = MESSAGE_NEW(arena, m44__debug_sources);
    sources->own = tell_files(arena, colony->files, &sources->n_own);
    sources->stock = tell_files(arena, colony->stock->files, &sources->n_stock);
}

static bool is_due(Debugger *debugger) {
    debugger->frames_since_report = MIN(debugger->frames_since_report + 1, RUNNING_REPORT_FRAMES);
    return debugger->is_open &&
           (debugger->owes_report || debugger->is_diary_stale ||
            (debugger->is_picture_stale && debugger->frames_since_report == RUNNING_REPORT_FRAMES));
}

M44__DebugReport *debugger_report(Debugger *debugger) {
    if (!is_due(debugger))
        return NULL;
    hindsight_renew_picture(debugger);
    // While the time slider is being dragged, the picture comes first and the log waits.
    if (!debugger->has_just_jumped)
        hindsight_renew_diary(debugger);
    debugger->has_just_jumped = debugger->owes_report = false;
    debugger->frames_since_report = 0;

    arena_reset(&debugger->report_memory);
    M44__DebugReport *report = MESSAGE_NEW(&debugger->report_memory, m44__debug_report);
    report->answered = debugger->answered;
    report->tick = (uint32_t)match_now(debugger->match);
    report->first_tick = (uint32_t)timeline_first_tick(debugger->timeline);
    report->last_tick = (uint32_t)timeline_last_tick(debugger->timeline);
    report->stop = debugger->is_held_at_end && !debugger_is_stopped(debugger)
                       ? M44__DEBUG_REPORT__STOP__MATCH_OVER
                       : (M44__DebugReport__Stop)debugger->stop.cause;
    report->is_stepping = debugger->trace.goal.step.is_set;
    tell_picture(report, debugger);
    tell_diary(report, debugger);
    tell_breakpoints(report, &debugger->report_memory, debugger->breakpoints);
    tell_sources(report, debugger);
    return report;
}
