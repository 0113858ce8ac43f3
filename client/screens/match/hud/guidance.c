// One line above the selection panel: what went wrong, what the game is waiting for, or what to do next.
#include "client/render/shapes.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/lessons.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { GREATEST_WIDTH = 640, MAX_ARGUMENT_CHARACTERS = 200 };

static void paint_strip(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Colour *colour = subject;
    shape_rounded(batch, place, 4 * ui_scale(ui), colour_fade(COLOUR_PANEL, 0.92F));
    shape_rounded_outline(batch, place, 4 * ui_scale(ui), 1, colour_fade(*colour, 0.7F));
}

// Painted rather than filled, so that a click that is aimed at the ground beneath gets there.
static void open_strip(Ui *ui, const char *name, Icon icon, Colour colour, const char *text) {
    ui_open(ui, &(UiBox){.name = name,
                         .row = true,
                         .max_width = GREATEST_WIDTH,
                         .min_height = 34,
                         .padding = {12, 5},
                         .gap = 10,
                         .paint = paint_strip,
                         .subject = ui_keep(ui, &colour, sizeof colour)});
    ui_icon(ui, icon, 16, colour);
    UI_LABEL(ui, text, .font = FONT_CONTROL, .wraps = true);
}

static void build_strip(Ui *ui, const char *name, Icon icon, Colour colour, const char *text) {
    open_strip(ui, name, icon, colour, text);
    ui_close(ui);
}

static const char *target_wanted(const Controls *control) {
    const Button *button = request_button(control);
    const ViewParameterType type = request_parameter(control)->type;
    bool takes_place = type == ASK_POINT;
    const bool may_switch = control->request.arguments->len == 0 && !control->request.is_explicit;
    for (guint i = 0; may_switch && i < button->choices->len; i++) {
        const ViewAlgorithm *choice = g_ptr_array_index(button->choices, i);
        takes_place |= choice->parameter_count > 0 && choice->parameters[0].type == ASK_POINT;
    }
    if (request_takes_line(control))
        return control->request.arguments->len == 0 ? _("Drag from its start to its end. Hold Shift for several.")
                                                    : _("Let go, or click, where it ends");
    if (type == ASK_CONTACT)
        return takes_place ? _("Click an enemy or a place") : _("Click an enemy");
    if (type == ASK_UNIT)
        return takes_place ? _("Click a friendly unit or a place") : _("Click a friendly unit");
    return _("Click a place");
}

// "Attack", or "Ambush (radius)" where it matters which parameter is meant.
static const char *request_title(Hud *hud, bool names_parameter) {
    const ViewAlgorithm *algorithm = hud->control.request.algorithm;
    const char *title = algorithm_text(hud->ui, algorithm->name);
    if (names_parameter || (algorithm->parameter_count > 1 && !request_takes_line(&hud->control)))
        return ui_format(hud->ui, "%s (%s)", title, request_parameter(&hud->control)->name);
    return title;
}

static void build_argument_field(Hud *hud) {
    Ui *ui = hud->ui;
    Controls *control = &hud->control;
    open_strip(ui, "question", ICON_KEYBOARD, COLOUR_ACCENT, request_title(hud, true));
    if (!hud->is_typing_argument)
        ui_focus(ui, "argument");
    hud->is_typing_argument = true;
    const UiFieldResponse response =
        UI_FIELD(ui, hud->argument, .name = "argument", .placeholder = request_parameter(control)->type_name,
                 .width = 200, .max_characters = MAX_ARGUMENT_CHARACTERS);
    if (UI_BUTTON(ui, .name = "give", .icon = ICON_CHECK) || response.submitted) {
        if (request_give_text(control, hud->argument->str))
            g_string_truncate(hud->argument, 0);
        hud->is_typing_argument = false;
    } else if (response.cancelled) {
        control_end_request(control);
    }
    ui_close(ui);
}

static void build_lesson(Hud *hud) {
    Ui *ui = hud->ui;
    const char *text = lesson_text(hud);
    if (!text)
        return;
    open_strip(ui, "hint", ICON_INFO, COLOUR_WARNING, text);
    if (build_icon_button(ui, "hide", ICON_CLOSE, 22, false, _("No more hints"))) {
        hud->app->settings->shows_hints = false;
        hud->app->settings_changed = true;
    }
    ui_close(ui);
}

static const char *pause_text(const Hud *hud) {
    const RoomState *room = session_room(hud->pace.session);
    const Slot *pauser = room ? room_slot_of(room, room->paused_by) : NULL;
    if (room && room->pause_cause == PAUSE_BY_OPERATOR)
        return _("Paused by the server's operator");
    if (room && room->pause_cause == PAUSE_FOR_RETURN)
        return _("The server has restarted, and is waiting for the players to come back");
    if (pauser && !pace_is_free(&hud->pace))
        return ui_format(hud->ui, _("Paused by %s, for %d seconds at most"), pauser->name, LONGEST_PAUSE_S);
    return with_key(hud, _("Paused"), KEY_PAUSE);
}

enum { WORRYING_SILENCE_S = 2 };

void guidance_build(Hud *hud) {
    Ui *ui = hud->ui;
    const Controls *control = &hud->control;
    if (hud->pace.session && session_status(hud->pace.session) == SESSION_RECONNECTING)
        build_strip(ui, "link", ICON_SIGNAL, COLOUR_ERROR,
                    _("The connection is lost. Trying again; meanwhile your scripts play on."));
    else if (hud->pace.session && !session_result(hud->pace.session) &&
             view_silence_s(control->view) > WORRYING_SILENCE_S)
        build_strip(ui, "link", ICON_SIGNAL, COLOUR_WARNING, _("Waiting for the server…"));
    if (pace_is_paused(&hud->pace) && hud->dialogs.shown == DIALOG_NONE && hud->pace.session && !hud->is_debugging)
        build_strip(ui, "paused", ICON_PAUSE, COLOUR_WARNING, pause_text(hud));
    if (control->refusal)
        build_strip(ui, "refusal", ICON_WARNING, COLOUR_ERROR, control->refusal);

    lessons_advance(hud);
    const Question question = request_question(control);
    if (question != QUESTION_FIELD) {
        hud->is_typing_argument = false;
        g_string_truncate(hud->argument, 0);
    }
    if (hud->is_marking)
        build_strip(ui, "question", ICON_FLAG, COLOUR_WARNING, _("Click the place to mark"));
    else if (question == QUESTION_TARGET)
        build_strip(ui, "question", icon_of_button(control->request.button),
                    colour_of_order(request_button(control)->kind),
                    ui_format(ui, "%s · %s", request_title(hud, false), target_wanted(control)));
    else if (question == QUESTION_FIELD)
        build_argument_field(hud);
    else if (!hud->is_debugging)
        build_lesson(hud);
}
