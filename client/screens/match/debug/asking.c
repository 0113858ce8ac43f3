// Requests to the server's debugger, and reading its answers.
#include "client/screens/match/debug/state.h"

uint32_t debug_ask(DebugMode *mode, const M44__DebugRequest *request) {
    mode->last_number = session_debug(mode->session, request);
    return mode->last_number;
}

void debug_ask_plainly(DebugMode *mode, M44__DebugRequest__Kind kind) {
    debug_ask(mode, &(M44__DebugRequest){MESSAGE_OF(debug_request), .kind = kind});
}

bool debug_is_answered(const DebugMode *mode, uint32_t number) {
    return mode->report && mode->report->answered >= number;
}

void debug_show(DebugMode *mode, int frame) {
    guint count = 0;
    g_autofree void **paths = g_hash_table_get_keys_as_array(mode->flipped, &count);
    g_autofree ProtobufCBinaryData *fields = g_new(ProtobufCBinaryData, count);
    for (guint i = 0; i < count; i++)
        fields[i] = field_of_text(paths[i]);
    DEBUG_ASK(mode, SHOW, .has_frame = frame >= 0, .frame = (uint32_t)frame, .n_expanded = count, .expanded = fields);
}

// ---- Breakpoints

void break_line_clear(void *breakpoint) {
    g_free(((BreakLine *)breakpoint)->file);
}

void debug_send_breakpoints(DebugMode *mode) {
    g_auto(Arena) arena = {0};
    const guint count = mode->breakpoints->len;
    M44__Breakpoint **sent = ARENA_NEW(&arena, M44__Breakpoint *, count);
    for (guint i = 0; i < count; i++) {
        const BreakLine *line = &g_array_index(mode->breakpoints, BreakLine, i);
        const M44__DebugSubject only = {MESSAGE_OF(debug_subject), .level = line->level, .id = line->id};
        const M44__Breakpoint breakpoint = {
            MESSAGE_OF(breakpoint), .file = field_of_text(line->file),
            .line = line->line,     .only = line->is_for_one ? arena_copy(&arena, &only, sizeof only) : NULL,
            .has_is_off = true,     .is_off = line->is_off,
            .has_hits = true,       .hits = line->hits};
        sent[i] = arena_copy(&arena, &breakpoint, sizeof breakpoint);
    }
    mode->breakpoints_number = DEBUG_ASK(mode, BREAK, .n_breakpoints = count, .breakpoints = sent,
                                         .has_stops_at_faults = true, .stops_at_faults = mode->stops_at_faults);
}

static bool find_breakpoint(const DebugMode *mode, const char *file, uint32_t line, guint *index) {
    for (*index = 0; *index < mode->breakpoints->len; ++*index) {
        const BreakLine *other = &g_array_index(mode->breakpoints, BreakLine, *index);
        if (other->line == line && g_str_equal(other->file, file))
            return true;
    }
    return false;
}

void debug_follow_breakpoints(DebugMode *mode) {
    if (!debug_is_answered(mode, mode->breakpoints_number))
        return;
    g_array_set_size(mode->breakpoints, 0);
    for (size_t i = 0; i < mode->report->n_breakpoints; i++) {
        const M44__Breakpoint *told = mode->report->breakpoints[i];
        BreakLine line = {field_printable(told->file), told->line, told->only != NULL, .is_off = told->is_off,
                          .hits = told->hits};
        line.level = told->only ? told->only->level : 0;
        line.id = told->only ? told->only->id : 0;
        // Two may have been moved down to the same line.
        if (find_breakpoint(mode, line.file, line.line, &(guint){0}))
            break_line_clear(&line);
        else
            g_array_append_val(mode->breakpoints, line);
    }
}

void debug_toggle_breakpoint(DebugMode *mode, const char *file, uint32_t line, bool is_for_subject) {
    const M44__DebugSubject *subject = mode->report->subject;
    guint index = 0;
    if (find_breakpoint(mode, file, line, &index))
        g_array_remove_index(mode->breakpoints, index);
    else
        g_array_append_vals(mode->breakpoints,
                            &(BreakLine){g_strdup(file), line, is_for_subject, subject->level, subject->id, false, 0},
                            1);
    debug_send_breakpoints(mode);
}

// ---- Time. A dragged slider asks for more ticks than the server could visit, so only one seek is out at a time.

void debug_seek(DebugMode *mode, int64_t tick) {
    tick = CLAMP(tick, mode->report->first_tick, mode->report->last_tick);
    if (tick != debug_tick(mode))
        mode->wanted_tick = tick;
    debug_follow_seek(mode);
}

void debug_follow_seek(DebugMode *mode) {
    if (!debug_is_answered(mode, mode->seek_number))
        return;
    mode->sought_tick = mode->wanted_tick;
    mode->wanted_tick = NO_SEEK;
    if (mode->sought_tick != NO_SEEK)
        mode->seek_number = DEBUG_ASK(mode, SEEK, .has_tick = true, .tick = (uint32_t)mode->sought_tick);
}

int32_t debug_tick(const DebugMode *mode) {
    if (mode->wanted_tick != NO_SEEK)
        return (int32_t)mode->wanted_tick;
    return (int32_t)(mode->sought_tick != NO_SEEK ? mode->sought_tick : mode->report->tick);
}

// ---- Reading

const M44__DebugFrame *debug_frame(const DebugMode *mode) {
    return mode->report->n_frames > 0 ? mode->report->frames[mode->report->frame] : NULL;
}

const char *debug_text(const DebugMode *mode, ProtobufCBinaryData field) {
    g_autofree char *lines = field_printable(field);
    return ui_format(mode->ui, "%s", g_strdelimit(lines, "\n", ' '));
}

const char *debug_time_text(Ui *ui, int64_t tick) {
    const int seconds = (int)(tick / TICKS_PER_SECOND);
    return ui_format(ui, "%d:%02d.%02d", seconds / 60, seconds % 60,
                     (int)(tick % TICKS_PER_SECOND) * 100 / TICKS_PER_SECOND);
}

const char *debug_place_text(Ui *ui, const char *file, uint32_t line) {
    const char *name = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    return ui_format(ui, "%.*s:%u", (int)strcspn(name, "."), name, line);
}
