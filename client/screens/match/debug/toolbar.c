// Resuming and stepping, and whose program is shown.
#include "client/screens/match/debug/state.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/compare.h"

enum { TOOLBAR_HEIGHT = 54, WINDOW_WIDTH_FOR_WORDS = 1560, SUBJECT_WIDTH = 170, MOST_LISTED_UNITS = 100 };

static const struct {
    M44__DebugRequest__Kind kind;
    const char *name, *text, *tooltip;
    Icon icon;
    SDL_Scancode key;
    bool with_shift;
} STEPS[] = {
    {M44__DEBUG_REQUEST__KIND__STEP_OVER, "step-over", N_("Step over"), N_("Step over: to the next line (F10)"),
     ICON_STEP_OVER, SDL_SCANCODE_F10, false},
    {M44__DEBUG_REQUEST__KIND__STEP_INTO, "step-into", N_("Step into"),
     N_("Step into: to the next line that runs, wherever it is (F11)"), ICON_STEP_INTO, SDL_SCANCODE_F11, false},
    {M44__DEBUG_REQUEST__KIND__STEP_OUT, "step-out", N_("Step out"), N_("Step out: to the caller (Shift+F11)"),
     ICON_STEP_OUT, SDL_SCANCODE_F11, true},
    {M44__DEBUG_REQUEST__KIND__STEP_BACK, "step-back", N_("Step back"),
     N_("Step back: to the line that ran last (Shift+F10)"), ICON_UNDO, SDL_SCANCODE_F10, true},
};

bool toolbar_take_key(DebugMode *mode, const SDL_Keysym *key) {
    const bool shift = (key->mod & KMOD_SHIFT) != 0;
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        if (key->scancode == STEPS[i].key && shift == STEPS[i].with_shift) {
            debug_ask_plainly(mode, STEPS[i].kind);
            return true;
        }
    }
    if (key->scancode == SDL_SCANCODE_F5)
        pace_set_paused(&mode->hud->pace, !pace_is_paused(&mode->hud->pace));
    else if (key->scancode == SDL_SCANCODE_F6 && shift)
        debug_seek(mode, debug_tick(mode) - 1);
    else if (key->scancode == SDL_SCANCODE_F6)
        debug_ask_plainly(mode, M44__DEBUG_REQUEST__KIND__TICK);
    return key->scancode == SDL_SCANCODE_F5 || key->scancode == SDL_SCANCODE_F6;
}

// ---- The subject

typedef struct {
    GArray *options;  // of UiOption
    GArray *requests; // of M44__DebugRequest, whose subjects are kept by the pass
    int chosen;
} Subjects;

static void offer(Subjects *subjects, UiOption option, M44__DebugRequest request, bool is_chosen) {
    request.kind = M44__DEBUG_REQUEST__KIND__INSPECT;
    subjects->chosen = is_chosen ? (int)subjects->options->len : subjects->chosen;
    g_array_append_val(subjects->options, option);
    g_array_append_val(subjects->requests, request);
}

static void offer_armies(const DebugMode *mode, Subjects *subjects) {
    const ViewMatch *match = view_match(mode->hud->view);
    for (int32_t i = 0; i < match->participant_count; i++) {
        if (match->own_colony >= 0 && i != match->own_colony)
            continue;
        const bool is_own = i == match->own_colony;
        const UiOption option = {is_own ? "army" : numbered(mode->ui, "army", (size_t)i),
                                 is_own ? _("Army") : match->participants[i].name, .icon = ICON_FLAG};
        offer(subjects, option,
              (M44__DebugRequest){MESSAGE_OF(debug_request), .has_colony = true, .colony = (uint32_t)i},
              mode->report->subject->level == VIEW_LEVEL_ARMY && mode->report->colony == (uint32_t)i);
    }
}

static void offer_formations(const DebugMode *mode, Subjects *subjects, Arena *arena) {
    const View *view = mode->hud->view;
    size_t count = 0;
    const FormationRecord *formations = view_formations(view, &count);
    for (const FormationRecord *formation = formations; formation != formations + count; formation++) {
        const M44__DebugSubject subject = {MESSAGE_OF(debug_subject), .level = VIEW_LEVEL_FORMATION,
                                           .id = formation->id};
        const UiOption option = {
            numbered(mode->ui, "formation", formation->id),
            ui_format(mode->ui, "%s %u", view_name(view, formation->running.module), formation->id), .icon = ICON_FORM};
        offer(subjects, option,
              (M44__DebugRequest){MESSAGE_OF(debug_request), .subject = arena_copy(arena, &subject, sizeof subject)},
              mode->report->subject->level == subject.level && mode->report->subject->id == subject.id);
    }
}

static int by_id(const void *a, const void *b) {
    return COMPARE((*(const ViewObject *const *)a)->record.id, (*(const ViewObject *const *)b)->record.id);
}

// A spectator's ids are not the ones that scripts know, so a spectator picks units on the map.
static void offer_units(const DebugMode *mode, Subjects *subjects) {
    const View *view = mode->hud->view;
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    g_autoptr(GArray) own = g_array_new(false, false, sizeof(const ViewObject *));
    for (const ViewObject *object = objects; object != objects + count; object++)
        if (object_is_own(view, object) && object_design(view, object))
            g_array_append_val(own, object);
    g_array_sort(own, by_id);
    for (guint i = 0; i < MIN(own->len, MOST_LISTED_UNITS); i++) {
        const ViewObject *object = g_array_index(own, const ViewObject *, i);
        const uint32_t id = object->record.id;
        const UiOption option = {numbered(mode->ui, "unit", id),
                                 ui_format(mode->ui, "%s %u", object_design(view, object)->name, id),
                                 .icon = ICON_UNITS};
        offer(subjects, option, (M44__DebugRequest){MESSAGE_OF(debug_request), .has_object = true, .object = id},
              mode->report->object == id);
    }
}

static void build_subject(DebugMode *mode) {
    g_auto(Arena) arena = {0};
    g_autoptr(GArray) options = g_array_new(false, false, sizeof(UiOption));
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(M44__DebugRequest));
    Subjects subjects = {options, requests, -1};
    offer_armies(mode, &subjects);
    offer_formations(mode, &subjects, &arena);
    offer_units(mode, &subjects);
    const char *title = debug_text(mode, mode->report->title);
    if (UI_DROPDOWN(mode->ui, &subjects.chosen, .name = "subject", .options = (const void *)options->data,
                    .count = (int)options->len, .placeholder = *title ? title : "—", .width = SUBJECT_WIDTH,
                    .tooltip = _("Whose program to show. A click on a unit chooses it too.")))
        debug_ask(mode, &g_array_index(requests, M44__DebugRequest, subjects.chosen));
}

void toolbar_build(DebugMode *mode) {
    Ui *ui = mode->ui;
    Hud *hud = mode->hud;
    const bool is_paused = pace_is_paused(&hud->pace);
    const bool has_words = ui_size(ui).x >= WINDOW_WIDTH_FOR_WORDS;
    UI_ROW (ui, .name = "tools", .height = TOOLBAR_HEIGHT, .padding = {10, 0}, .gap = 6) {
        if (UI_BUTTON(ui, .name = "resume", .text = is_paused ? _("Resume") : _("Pause"), .look = LOOK_PRIMARY,
                      .icon = is_paused ? ICON_PLAY : ICON_PAUSE, .min_width = 124, .tooltip = "F5"))
            pace_set_paused(&hud->pace, !is_paused);
        for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++)
            if (UI_BUTTON(ui, .name = STEPS[i].name, .text = has_words ? _(STEPS[i].text) : NULL, .icon = STEPS[i].icon,
                          .min_width = 44, .tooltip = _(STEPS[i].tooltip)))
                debug_ask_plainly(mode, STEPS[i].kind);
        ui_spacer(ui);
        build_subject(mode);
        if (build_icon_button(ui, "close", ICON_CLOSE, CONTROL_HEIGHT, false,
                              with_key(hud, _("Leave Debug mode"), KEY_DEBUG)))
            hud->is_debugging = false;
    }
}
