// The code, with its breakpoints, the running line, and values beside the lines that declare them.
#include "client/screens/match/debug/state.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

#include <SDL_keyboard.h>

enum { LONGEST_NOTE = 40 }; // characters of a value

static void add_mark(const DebugMode *mode, GArray *marks, const char *file, uint32_t line, CodeMarkKind kind,
                     const char *note) {
    const CodeMark mark = {sources_file(&mode->sources, file), (int)line, kind, note};
    g_array_append_val(marks, mark);
}

static bool is_in_word(char character) {
    return g_ascii_isalnum(character) || character == '_' || (character & 0x80);
}

// Whether the name at `place` is being declared: after let, var or for, or as a parameter in a line that opens a body.
static bool declares(const char *text, const char *place, size_t length, bool is_field) {
    if (is_in_word(place[length]) || place - text < 4)
        return false;
    const bool is_bound = g_str_has_prefix(place - 4, "let ") || g_str_has_prefix(place - 4, "var ");
    if (is_bound || is_field)
        return is_bound;
    const bool is_listed = place[-1] == '(' || g_str_has_prefix(place - 2, ", ");
    return g_str_has_prefix(place - 4, "for ") || (is_listed && place[length] == ':');
}

// The line of a local's last declaration before `end`, or of a field's first; 0 if there is none.
static uint32_t declaring_line(const char *text, const char *end, const char *name, bool is_field) {
    const char *found = NULL;
    for (const char *place = text; !(found && is_field) && (place = strstr(place, name)) && place < end; place++)
        found = declares(text, place, strlen(name), is_field) ? place : found;
    uint32_t line = found != NULL;
    for (const char *character = text; found && character < found; character++)
        line += *character == '\n';
    return line;
}

static void add_notes(const DebugMode *mode, GArray *marks, const M44__DebugFrame *frame) {
    const char *file = debug_text(mode, frame->file);
    const char *text = sources_text(&mode->sources, file);
    const char *end = text_line_start(text, frame->line);
    for (size_t i = 0; i < mode->report->n_variables; i++) {
        const M44__DebugVariable *variable = mode->report->variables[i];
        const char *path = variable->depth == 1 ? debug_text(mode, variable->path) : "";
        const bool is_field = g_str_has_prefix(path, "module/");
        if (!is_field && !g_str_has_prefix(path, "locals/"))
            continue;
        const char *name = debug_text(mode, variable->name);
        const char *value = debug_text(mode, variable->value);
        const uint32_t line = declaring_line(text, end, name, is_field);
        if (line != 0 && g_utf8_strlen(value, -1) <= LONGEST_NOTE)
            add_mark(mode, marks, file, line, MARK_NOTE, ui_format(mode->ui, "%s = %s", name, value));
    }
}

static GArray *list_marks(const DebugMode *mode) {
    GArray *marks = g_array_new(false, false, sizeof(CodeMark));
    for (guint i = 0; i < mode->breakpoints->len; i++) {
        const BreakLine *line = &g_array_index(mode->breakpoints, BreakLine, i);
        add_mark(mode, marks, ui_format(mode->ui, "%s", line->file), line->line,
                 line->is_off ? MARK_DISABLED_BREAKPOINT : MARK_BREAKPOINT, NULL);
    }
    for (size_t i = 0; i < mode->report->n_frames; i++) {
        const M44__DebugFrame *frame = mode->report->frames[i];
        add_mark(mode, marks, debug_text(mode, frame->file), frame->line,
                 i == mode->report->frame ? MARK_RUNNING : MARK_CALLER, NULL);
    }
    if (debug_frame(mode))
        add_notes(mode, marks, debug_frame(mode));
    return marks;
}

static void toggle(DebugMode *mode, const char *file, int line) {
    debug_toggle_breakpoint(mode, file, (uint32_t)line, (SDL_GetModState() & KMOD_SHIFT) != 0);
}

static SDL_Keysym build_editor(DebugMode *mode, const GArray *marks) {
    Sources *sources = &mode->sources;
    const EditorOptions options = {"editor", (const void *)marks->data, sources->is_out_of_step ? 0 : marks->len,
                                   !sources->is_out_of_step};
    const EditorResponse response = editor_build(sources->editor, mode->ui, &options);
    const CodeFile file = editor_current_file(sources->editor);
    if (response.gutter_line > 0 && options.has_breakpoints)
        toggle(mode, ui_format(mode->ui, "%s%s", file.is_stock ? "stock/" : "", file.path), response.gutter_line);
    if (response.changed)
        sources_compare(sources);
    if (response.saved && sources->has_changes)
        sources_apply(mode);
    return response.host_key;
}

static void build_viewer(DebugMode *mode, GArray *marks) {
    const Sources *sources = &mode->sources;
    const char *name = sources->viewed_file ? sources->viewed_file : "";
    const CodeFile file = sources_file(sources, name);
    for (guint i = marks->len; i-- > 0;) {
        const CodeFile marked = g_array_index(marks, CodeMark, i).file;
        if (marked.is_stock != file.is_stock || !g_str_equal(marked.path, file.path))
            g_array_remove_index(marks, i);
    }
    code_view_set_text(sources->viewer, sources_text(sources, name));
    const int line = code_view_build(sources->viewer, mode->ui,
                                     &(CodeViewOptions){"running-code", (const void *)marks->data, marks->len});
    if (line > 0 && sources->viewed_file)
        toggle(mode, name, line);
}

static void build_difference(DebugMode *mode) {
    Ui *ui = mode->ui;
    Sources *sources = &mode->sources;
    UI_ROW (ui, .name = "difference", .fill = colour_mix(COLOUR_PANEL, COLOUR_WARNING, 0.1F), .height = 40,
            .padding = {PANEL_PADDING, 0}, .gap = 8) {
        const UiOption sides[] = {{"running", .text = _("Running code")}, {"files", .text = _("Your files")}};
        int side = sources->prefers_editor;
        if (sources->is_out_of_step && debug_is_answered(mode, sources->change_number)) {
            UI_SEGMENTS(ui, &side, .name = "side", .options = sides, .count = 2, .height = 28,
                        .tooltip = _("At this time, the match runs other code than your files hold."));
            sources->prefers_editor = side == 1;
        } else {
            UI_LABEL(ui, _("Not running yet"), .font = FONT_CONTROL, .colour = COLOUR_WARNING);
        }
        const bool names_file = sources->is_out_of_step && !sources->prefers_editor && sources->viewed_file;
        UI_LABEL(ui, names_file ? sources->viewed_file : "", .font = FONT_MONO, .colour = COLOUR_DIM, .grow = 1,
                 .elides = true);
        if (UI_BUTTON(ui, .name = "apply", .text = _("Apply"), .icon = ICON_CHECK, .height = 28, .active = true,
                      .tooltip = _("Save your files, and run them from here on (Ctrl+S)")))
            sources_apply(mode);
    }
}

SDL_Keysym code_panel_build(DebugMode *mode) {
    const Sources *sources = &mode->sources;
    SDL_Keysym key = {0};
    g_autoptr(GArray) marks = list_marks(mode);
    UI_COLUMN (mode->ui, .grow = 1, .fill = COLOUR_WELL) {
        if (sources->is_out_of_step && !sources->prefers_editor)
            build_viewer(mode, marks);
        else
            key = build_editor(mode, marks);
        if (sources->has_changes && (sources->is_out_of_step || !editor_current_file(sources->editor).is_stock))
            build_difference(mode);
    }
    return key;
}
