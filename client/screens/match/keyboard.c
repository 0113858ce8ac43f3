#include "client/screens/match/keyboard.h"

#include "client/screens/match/control/membership.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/hud/dialogs.h"

enum { DOUBLE_PRESS_MS = 400 };

typedef struct {
    KeyAction action;
    bool shift, ctrl;
    bool is_second; // of two in quick succession
} Press;

// Shift qualifies an algorithm's key as it does a button's, unless it is part of the chord.
static bool run_algorithm_of(Hud *hud, KeyChord chord, bool for_army) {
    const Palette *palette = for_army ? &hud->control.army_palette : &hud->control.palette;
    const KeyChord unshifted = {chord.scancode, chord.modifiers & ~(unsigned)MODIFIER_SHIFT};
    for (guint i = 0; i < palette->buttons->len; i++) {
        const Button *button = palette_button(palette, i);
        for (guint j = 0; j < button->choices->len; j++) {
            const ViewAlgorithm *choice = g_ptr_array_index(button->choices, j);
            const KeyChord bound = keys_of_algorithm(&hud->app->settings->keys, choice->name);
            if (key_chord_equal(bound, chord) || key_chord_equal(bound, unshifted)) {
                request_begin(&hud->control, button, for_army, choice, !key_chord_equal(bound, chord));
                return true;
            }
        }
    }
    return false;
}

static void press_group(Hud *hud, const Press *press) {
    const size_t group = press->action - KEY_GROUP_1;
    if (press->ctrl || press->shift)
        control_store_group(&hud->control, group, press->shift);
    else
        control_recall_group(&hud->control, group, false);
    if (press->is_second && !press->ctrl && !press->shift && selection_count(&hud->control.groups[group]) > 0)
        hud_look_at_selection(hud);
}

static void press_selecting_key(Hud *hud, const Press *press, Role role) {
    Selection *selection = &hud->control.selection;
    const bool takes_all = press->ctrl || role == ROLE_FIGHTER;
    const bool found =
        takes_all ? pick_all(selection, hud->view, role, press->shift) : pick_next(selection, hud->view, role);
    if (!found)
        audio_play(hud->app->audio, SOUND_REFUSED);
    else if (press->action == KEY_SELECT_IDLE || press->is_second)
        hud_look_at_selection(hud);
}

static void press_camera_key(Hud *hud, KeyAction action) {
    const Vec2 middle = {hud->app->size.x / 2, hud->app->size.y / 2};
    WorldPoint place = {0};
    if (action == KEY_ZOOM_IN || action == KEY_ZOOM_OUT) {
        viewpoint_zoom(&hud->viewpoint, action == KEY_ZOOM_IN ? 1 : -1, middle);
    } else if (action == KEY_GO_TO_ALERT && alerts_visit(&hud->alerts, &place)) {
        viewpoint_centre_on(&hud->viewpoint, place);
    } else if (action == KEY_GO_HOME) {
        const ViewObject *home = home_unit(hud->view, MAX(view_match(hud->view)->own_colony, 0));
        if (home)
            viewpoint_centre_on(&hud->viewpoint, object_place(home));
    }
}

static void press_named_key(Hud *hud, const Press *press) {
    Controls *control = &hud->control;
    switch (press->action) {
    case KEY_NEXT_PAGE:
        request_turn_page(control);
        break;
    case KEY_FORM:
        membership_form(control);
        break;
    case KEY_DISBAND:
        membership_disband(control);
        break;
    case KEY_MANUAL:
        membership_set_manual(control, membership_survey(control).manual_members == 0);
        break;
    case KEY_MODULE:
        hud->wants_modules = true;
        break;
    case KEY_SELECT_FACTORY:
        press_selecting_key(hud, press, ROLE_FACTORY);
        break;
    case KEY_SELECT_IDLE:
        press_selecting_key(hud, press, idle_role(hud->role_counts));
        break;
    case KEY_SELECT_FIGHTERS:
        press_selecting_key(hud, press, ROLE_FIGHTER);
        break;
    case KEY_NETWORK:
        hud->supply.shows_network ^= view_match(hud->view)->supply_lines;
        break;
    case KEY_DIPLOMACY:
        hud->supply.shows_diplomacy ^= view_match(hud->view)->supply_lines;
        break;
    case KEY_CHAT:
        hud_open_chat(hud);
        break;
    case KEY_MENU:
        dialog_show(hud, DIALOG_MENU, "");
        break;
    case KEY_DEBUG:
        hud->is_debugging = !hud->is_debugging && hud_may_debug(hud);
        break;
    case KEY_PAUSE:
        pace_set_paused(&hud->pace, !pace_is_paused(&hud->pace));
        break;
    case KEY_FASTER:
    case KEY_SLOWER:
        pace_step(&hud->pace, press->action == KEY_FASTER ? 1 : -1);
        break;
    case KEY_QUICK_SAVE:
        dialogs_quick_save(hud);
        break;
    case KEY_QUICK_LOAD:
        dialogs_quick_load(hud);
        break;
    default:
        press_camera_key(hud, press->action);
    }
}

static void perform(Hud *hud, const Press *press) {
    const KeyAction action = press->action;
    if (action <= KEY_PALETTE_12) {
        hud_open_choices(hud, NULL, false);
        request_press_slot(&hud->control, action - KEY_PALETTE_1, press->shift);
    } else if (action >= KEY_ARMY_1 && action <= KEY_ARMY_8) {
        hud_open_choices(hud, NULL, false);
        request_press_army_slot(&hud->control, action - KEY_ARMY_1, press->shift);
    } else if (action >= KEY_GROUP_1 && action <= KEY_GROUP_10) {
        press_group(hud, press);
    } else {
        press_named_key(hud, press);
    }
}

void keyboard_note_modifiers(Hud *hud, const SDL_KeyboardEvent *event) {
    hud->held.shift = (event->keysym.mod & KMOD_SHIFT) != 0;
    hud->held.ctrl = (event->keysym.mod & KMOD_CTRL) != 0;
    hud->held.alt = (event->keysym.mod & KMOD_ALT) != 0;
}

void keyboard_press(Keyboard *keyboard, Hud *hud, const SDL_KeyboardEvent *event) {
    const KeyChord chord = key_chord_of(event);
    const KeyAction action = keys_action(&hud->app->settings->keys, chord);
    if (chord.scancode == SDL_SCANCODE_UNKNOWN || (event->repeat && action != KEY_ZOOM_IN && action != KEY_ZOOM_OUT))
        return;
    if (chord.scancode == SDL_SCANCODE_ESCAPE) {
        if (hud_cancel(hud))
            return;
        if (!hud->supply.shows_diplomacy)
            dialog_show(hud, DIALOG_MENU, "");
        hud->supply.shows_diplomacy = false;
        return;
    }
    // While options fill the palette, the keys that it shows are the ones that work.
    const bool picks_option = action <= KEY_PALETTE_12 && request_question(&hud->control) == QUESTION_OPTION;
    if (!picks_option && (run_algorithm_of(hud, chord, false) || run_algorithm_of(hud, chord, true)))
        return;
    const Press press = {.action = action,
                         .shift = (chord.modifiers & MODIFIER_SHIFT) != 0,
                         .ctrl = (chord.modifiers & MODIFIER_CTRL) != 0,
                         .is_second = action == keyboard->last_action &&
                                      event->timestamp - keyboard->last_press_ms < DOUBLE_PRESS_MS};
    *keyboard = (Keyboard){press.ctrl || press.shift ? KEY_ACTION_NONE : action, event->timestamp};
    // Alt belongs to the desktop (Alt+Tab, Alt+F4), unless the player has bound that very chord.
    if (action != KEY_ACTION_NONE &&
        ((chord.modifiers & MODIFIER_ALT) == 0 || key_chord_equal(hud->app->settings->keys.actions[action], chord)))
        perform(hud, &press);
}

Vec2 keyboard_push(const Hud *hud) {
    const KeyBindings *keys = &hud->app->settings->keys;
    if (ui_has_keyboard(hud->ui))
        return (Vec2){0};
    return (Vec2){(float)(keys_is_held(keys, KEY_SCROLL_RIGHT) - keys_is_held(keys, KEY_SCROLL_LEFT)),
                  (float)(keys_is_held(keys, KEY_SCROLL_DOWN) - keys_is_held(keys, KEY_SCROLL_UP))};
}
