// What the subject has done lately: events, algorithms, actions, printed lines and faults.
#include "client/screens/match/debug/state.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { TIME_WIDTH = 62, KIND_WIDTH = 78, ROWS_BEHIND = 100, ROWS_AHEAD = 2 };

typedef struct {
    const char *word;
    Colour colour;
    LogGroup group;
} EntryLook;

static EntryLook look_of(M44__DebugEntry__Kind kind) {
    const EntryLook looks[] = {
        [M44__DEBUG_ENTRY__KIND__EVENT] = {_("event"), COLOUR_WARNING, SHOW_EVENTS},
        [M44__DEBUG_ENTRY__KIND__START] = {_("start"), COLOUR_ORE, SHOW_EVENTS},
        [M44__DEBUG_ENTRY__KIND__END] = {_("end"), COLOUR_ORE, SHOW_EVENTS},
        [M44__DEBUG_ENTRY__KIND__CALL] = {_("call"), COLOUR_SHIELD, SHOW_CALLS},
        [M44__DEBUG_ENTRY__KIND__WAIT] = {_("await"), COLOUR_SHIELD, SHOW_CALLS},
        [M44__DEBUG_ENTRY__KIND__RETURN] = {_("result"), COLOUR_SHIELD, SHOW_CALLS},
        [M44__DEBUG_ENTRY__KIND__PRINT] = {_("print"), COLOUR_GOOD, SHOW_PRINTS},
        [M44__DEBUG_ENTRY__KIND__FAULT] = {_("fault"), COLOUR_ERROR, SHOW_PRINTS},
    };
    return looks[kind];
}

static const char *entry_text(const DebugMode *mode, const M44__DebugEntry *entry) {
    const char *name = debug_text(mode, entry->name);
    const char *detail = debug_text(mode, entry->detail);
    switch (entry->kind) {
    case M44__DEBUG_ENTRY__KIND__PRINT:
    case M44__DEBUG_ENTRY__KIND__FAULT:
        return detail;
    case M44__DEBUG_ENTRY__KIND__END:
        return name;
    case M44__DEBUG_ENTRY__KIND__RETURN:
        return ui_format(mode->ui, "%s → %s", name, *detail ? detail : _("not done in time"));
    default:
        return ui_format(mode->ui, "%s(%s)", name, detail);
    }
}

static void build_entry(DebugMode *mode, const M44__DebugEntry *entry, size_t index, bool is_latest) {
    Ui *ui = mode->ui;
    const EntryLook look = look_of(entry->kind);
    const float opacity = entry->is_ahead ? 0.45F : 1;
    const char *file = debug_text(mode, entry->file);
    UI_ROW (ui, .name = numbered(ui, "entry", index), .look = LOOK_QUIET, .height = LIST_ROW_HEIGHT, .padding = {8, 0},
            .gap = 10, .fill = is_latest ? colour_mix(COLOUR_PANEL, COLOUR_WARNING, 0.1F) : (Colour){0}) {
        if (ui_response(ui).clicked)
            sources_reveal(mode, file, entry->line);
        if (ui_response(ui).double_clicked)
            debug_seek(mode, entry->tick);
        UI_LABEL(ui, debug_time_text(ui, entry->tick), .font = FONT_MONO, .colour = colour_fade(COLOUR_DIM, opacity),
                 .width = TIME_WIDTH);
        UI_LABEL(ui, look.word, .font = FONT_CONTROL, .colour = colour_fade(look.colour, opacity), .width = KIND_WIDTH);
        UI_LABEL(ui, entry_text(mode, entry), .font = FONT_MONO, .colour = colour_fade(COLOUR_TEXT, opacity), .grow = 1,
                 .elides = true);
        UI_ROW (ui, .max_width = 140)
            UI_LABEL(ui, debug_place_text(ui, file, entry->line), .font = FONT_MONO,
                     .colour = colour_fade(COLOUR_FAINT, opacity), .elides = true);
    }
}

static void build_entries(DebugMode *mode) {
    const M44__DebugReport *report = mode->report;
    g_autoptr(GArray) shown = g_array_new(false, false, sizeof(size_t));
    guint behind = 0;
    for (size_t i = 0; i < report->n_log && shown->len < behind + ROWS_AHEAD; i++) {
        if (mode->hides[look_of(report->log[i]->kind).group])
            continue;
        g_array_append_val(shown, i);
        behind += !report->log[i]->is_ahead;
    }
    for (guint i = behind - MIN(behind, ROWS_BEHIND); i < shown->len; i++)
        build_entry(mode, report->log[g_array_index(shown, size_t, i)], shown->len - i, i + 1 == behind);
}

static void build_filter(DebugMode *mode, LogGroup group, const char *name, const char *text, Colour colour) {
    Ui *ui = mode->ui;
    UI_ROW (ui, .name = name, .look = LOOK_QUIET, .height = 22, .padding = {8, 0},
            .fill = mode->hides[group] ? (Colour){0} : colour_mix(COLOUR_PANEL, colour, 0.16F)) {
        mode->hides[group] ^= ui_response(ui).clicked;
        UI_LABEL(ui, text, .font = FONT_TAG, .colour = mode->hides[group] ? COLOUR_DISABLED : colour);
    }
}

void log_panel_build(DebugMode *mode, float height) {
    Ui *ui = mode->ui;
    UI_COLUMN (ui, .name = "log", .height = height) {
        UI_ROW (ui, .height = SECTION_HEADING_HEIGHT + 2, .padding = {PANEL_PADDING, 0}, .gap = 6) {
            UI_LABEL(ui, _("Event log"), .font = FONT_HEADING, .grow = 1);
            build_filter(mode, SHOW_EVENTS, "events", _("Events"), COLOUR_WARNING);
            build_filter(mode, SHOW_CALLS, "calls", _("Actions"), COLOUR_SHIELD);
            build_filter(mode, SHOW_PRINTS, "prints", _("Printed"), COLOUR_GOOD);
        }
        UI_COLUMN (ui, .name = "entries", .grow = 1, .padding = {6, 0}, .scrolls = true, .follows_end = true)
            build_entries(mode);
    }
}
