// Variables, the call stack and the breakpoints.
#include "client/screens/match/debug/state.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { INDENT = 12, DEEPEST_INDENT = 8, ARROW_SIZE = 10, LISTED_ROWS = 3 };

#define COLOUR_LITERAL colour_hex(0xFFB27A)

static void build_heading(Ui *ui, const char *text) {
    UI_LABEL(ui, text, .font = FONT_HEADING, .grow = 1, .elides = true);
}

static const char *section_title(const char *name) {
    if (g_str_equal(name, "locals"))
        return _("Locals");
    if (g_str_equal(name, "members"))
        return _("Members");
    return g_str_equal(name, "module") ? _("Module") : _("Unit");
}

// Paths are sent back as they came.
static void flip(DebugMode *mode, ProtobufCBinaryData field) {
    char *path = field_printable(field);
    if (g_hash_table_remove(mode->flipped, path))
        g_free(path);
    else
        g_hash_table_add(mode->flipped, path);
    debug_show(mode, -1);
}

static void build_variable(DebugMode *mode, const M44__DebugVariable *variable, bool is_open, float width) {
    Ui *ui = mode->ui;
    const char *name = debug_text(mode, variable->name);
    const char *value = debug_text(mode, variable->value);
    g_autofree char *listed = g_strdup(debug_text(mode, variable->path));
    const bool is_long = ui_text_width(ui, ui_format(ui, "%s      %s", name, value), FONT_MONO) > width - 60;
    UI_ROW (ui, .name = ui_format(ui, "%s", g_strdelimit(listed, "/", '.')), .value = value, .look = LOOK_QUIET,
            .height = LIST_ROW_HEIGHT, .padding = {6, 0}, .gap = 6,
            .tooltip = is_long ? ui_format(ui, "%s = %s", name, value) : NULL) {
        if (ui_response(ui).clicked && variable->has_parts)
            flip(mode, variable->path);
        else if (ui_response(ui).clicked && variable->point)
            viewpoint_centre_on(&mode->hud->viewpoint, world_point_of((Point){variable->point->x, variable->point->y}));
        if (variable->depth > 0)
            UI_LEAF(ui, .width = (float)(INDENT * MIN(variable->depth, DEEPEST_INDENT) - 6));
        ui_icon(ui, !variable->has_parts ? ICON_NONE : (is_open ? ICON_DOWN : ICON_RIGHT), ARROW_SIZE, COLOUR_DIM);
        if (variable->depth == 0) {
            UI_LABEL(ui, section_title(name), .font = FONT_CONTROL, .colour = COLOUR_DIM);
        } else {
            UI_ROW (ui, .max_width = width / 2)
                UI_LABEL(ui, name, .font = FONT_MONO, .elides = true);
            UI_LABEL(ui, value, .font = FONT_MONO, .colour = variable->has_parts ? COLOUR_ACCENT : COLOUR_LITERAL,
                     .grow = 1, .align = ALIGN_END, .elides = true);
        }
    }
}

static void build_variables(DebugMode *mode, float width) {
    Ui *ui = mode->ui;
    const M44__DebugReport *report = mode->report;
    UI_ROW (ui, .height = SECTION_HEADING_HEIGHT, .padding = {PANEL_PADDING, 0})
        build_heading(ui, _("Variables"));
    UI_COLUMN (ui, .name = "variables", .grow = 1, .padding = {6, 0}, .scrolls = true) {
        for (size_t i = 0; i < report->n_variables; i++)
            build_variable(mode, report->variables[i],
                           i + 1 < report->n_variables && report->variables[i + 1]->depth > report->variables[i]->depth,
                           width);
        if (report->module.len == 0) {
            UI_ROW (ui, .padding = {8, 4})
                UI_LABEL(ui, _("It does not exist at this time."), .colour = COLOUR_FAINT, .wraps = true);
        }
    }
}

static void build_frame(DebugMode *mode, size_t index, float width) {
    Ui *ui = mode->ui;
    const M44__DebugFrame *frame = mode->report->frames[index];
    const bool is_shown = index == mode->report->frame;
    const char *file = debug_text(mode, frame->file);
    UI_ROW (ui, .name = numbered(ui, "frame", index), .look = LOOK_QUIET, .height = LIST_ROW_HEIGHT, .padding = {6, 0},
            .gap = 6, .fill = is_shown ? colour_mix(COLOUR_PANEL, COLOUR_WARNING, 0.14F) : (Colour){0},
            .tooltip = frame->is_set_aside ? _("It waits while what is above it runs.") : NULL) {
        if (ui_response(ui).clicked) {
            debug_show(mode, (int)index);
            sources_reveal(mode, file, frame->line);
        }
        ui_icon(ui, is_shown ? ICON_PLAY : (frame->is_set_aside ? ICON_PAUSE : ICON_NONE), ARROW_SIZE,
                is_shown ? COLOUR_WARNING : COLOUR_FAINT);
        UI_LABEL(ui, debug_text(mode, frame->call), .font = FONT_MONO, .colour = is_shown ? COLOUR_TEXT : COLOUR_DIM,
                 .grow = 1, .elides = true);
        UI_ROW (ui, .max_width = width / 2.5F)
            UI_LABEL(ui, debug_place_text(ui, file, frame->line), .font = FONT_MONO,
                     .colour = is_shown ? COLOUR_WARNING : COLOUR_FAINT, .elides = true);
    }
}

static void build_stack(DebugMode *mode, float width) {
    Ui *ui = mode->ui;
    UI_ROW (ui, .height = SECTION_HEADING_HEIGHT, .padding = {PANEL_PADDING, 0})
        build_heading(ui, _("Call stack"));
    UI_COLUMN (ui, .name = "stack", .height = LISTED_ROWS * LIST_ROW_HEIGHT + 6, .padding = {6, 0}, .scrolls = true) {
        for (size_t i = 0; i < mode->report->n_frames; i++)
            build_frame(mode, i, width);
        if (mode->report->n_frames == 0) {
            UI_ROW (ui, .padding = {8, 4})
                UI_LABEL(ui, _("Nothing is running."), .colour = COLOUR_FAINT);
        }
    }
}

static const char *scope_text(const DebugMode *mode, const BreakLine *line) {
    if (!line->is_for_one)
        return _("all");
    return line->level == VIEW_LEVEL_ARMY ? _("army") : ui_format(mode->ui, "#%u", line->id);
}

// Gives whether it has changed.
static bool build_breakpoint(DebugMode *mode, guint index) {
    Ui *ui = mode->ui;
    BreakLine *line = &g_array_index(mode->breakpoints, BreakLine, index);
    const BreakLine before = *line;
    bool is_removed = false;
    UI_ROW (ui, .name = numbered(ui, "breakpoint", index), .height = LIST_ROW_HEIGHT + 2, .gap = 2) {
        line->is_off ^= UI_BUTTON(ui, .name = "on", .icon = line->is_off ? ICON_MINUS : ICON_BREAKPOINT,
                                  .look = LOOK_QUIET, .colour = line->is_off ? COLOUR_FAINT : COLOUR_ERROR, .width = 24,
                                  .height = LIST_ROW_HEIGHT, .tooltip = _("Switch it on or off"));
        UI_ROW (ui, .name = "place", .look = LOOK_QUIET, .grow = 1, .height = LIST_ROW_HEIGHT, .padding = {4, 0},
                .gap = 6) {
            if (ui_response(ui).clicked)
                sources_reveal(mode, line->file, line->line);
            UI_LABEL(ui, debug_place_text(ui, line->file, line->line), .font = FONT_MONO, .grow = 1, .elides = true);
            UI_LABEL(ui, line->hits > 0 ? ui_format(ui, "×%u", line->hits) : "", .font = FONT_MONO,
                     .colour = COLOUR_DIM);
        }
        if (UI_BUTTON(ui, .name = "scope", .text = scope_text(mode, line), .height = 22, .active = line->is_for_one,
                      .tooltip = _("Stop for all that run the line, or only for the one that is shown"))) {
            line->is_for_one = !line->is_for_one;
            line->level = mode->report->subject->level;
            line->id = mode->report->subject->id;
        }
        is_removed = build_icon_button(ui, "remove", ICON_CLOSE, 22, false, _("Remove"));
    }
    const bool has_changed = is_removed || line->is_off != before.is_off || line->is_for_one != before.is_for_one;
    if (is_removed)
        g_array_remove_index(mode->breakpoints, index);
    return has_changed;
}

static void build_breakpoints(DebugMode *mode) {
    Ui *ui = mode->ui;
    bool has_changed = false;
    UI_ROW (ui, .height = SECTION_HEADING_HEIGHT, .padding = {PANEL_PADDING, 0}) {
        build_heading(ui, _("Breakpoints"));
        has_changed =
            build_icon_button(ui, "faults", ICON_WARNING, 24, mode->stops_at_faults, _("Stop at every fault"));
        mode->stops_at_faults ^= has_changed;
    }
    UI_COLUMN (ui, .name = "breakpoints", .max_height = LISTED_ROWS * (LIST_ROW_HEIGHT + 2), .padding = {6, 0},
               .scrolls = true) {
        for (guint i = 0; i < mode->breakpoints->len; i++)
            has_changed |= build_breakpoint(mode, i);
        if (mode->breakpoints->len == 0) {
            UI_ROW (ui, .padding = {8, 4})
                UI_LABEL(ui, _("Click beside a line to add one."), .font = FONT_LABEL, .colour = COLOUR_FAINT,
                         .wraps = true);
        }
    }
    UI_LEAF(ui, .height = 6);
    if (has_changed)
        debug_send_breakpoints(mode);
}

void side_panel_build(DebugMode *mode, float width) {
    UI_COLUMN (mode->ui, .width = width) {
        build_variables(mode, width);
        ui_divider(mode->ui);
        build_stack(mode, width);
        ui_divider(mode->ui);
        build_breakpoints(mode);
    }
}
