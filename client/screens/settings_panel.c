#include "client/screens/settings_panel.h"

#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/ui/overlays.h"
#include "client/ui/pass.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { CONTROL_WIDTH = 230, FIGURE_WIDTH = 42, KEY_WIDTH = 150, PERCENT_STEP = 5 };

struct SettingsPanel {
    App *app;
    GString *name;
    KeyAction asked_action; // whose key the player is being asked for
    char *asked_algorithm;  // or that of an algorithm
    KeyAction robbed;       // lost its key to the last binding
    bool asks_to_reset;
};

SettingsPanel *settings_panel_new(App *app) {
    SettingsPanel *panel = g_new(SettingsPanel, 1);
    *panel = (SettingsPanel){.app = app,
                             .name = g_string_new(app_player_name(app)),
                             .asked_action = KEY_ACTION_NONE,
                             .robbed = KEY_ACTION_NONE};
    return panel;
}

void settings_panel_free(SettingsPanel *panel) {
    g_string_free(panel->name, true);
    g_free(panel->asked_algorithm);
    g_free(panel);
}

static void build_language(App *app) {
    UiOption options[1 + LANGUAGE_COUNT] = {{.name = "system", .text = _("As the system")}};
    int chosen = 0;
    for (int i = 1; i <= LANGUAGE_COUNT; i++) {
        const Language *language = language_at((size_t)i - 1);
        options[i] = (UiOption){.name = language->code, .text = language->name};
        chosen = g_str_equal(language->code, app->settings->language) ? i : chosen;
    }
    if (UI_DROPDOWN(app->ui, &chosen, .name = "language", .options = options, .count = G_N_ELEMENTS(options),
                    .width = CONTROL_WIDTH)) {
        settings_set_text(&app->settings->language, chosen > 0 ? options[chosen].name : "");
        app->settings_changed = true;
    }
}

static void build_scale(App *app) {
    static const int percents[] = {0, 75, 100, 125, 150, 175, 200, 250, 300};
    Ui *ui = app->ui;
    UiOption options[G_N_ELEMENTS(percents)] = {{.name = "auto", .text = _("Follow the window")}};
    int chosen = app->settings->scale_percent == 0 ? 0 : -1;
    for (int i = 1; i < (int)G_N_ELEMENTS(percents); i++) {
        const bool fits = ui_scale_for(app->size, percents[i]) * 100 > (float)percents[i] - 1;
        options[i] = (UiOption){.text = ui_format(ui, "%d%%", percents[i]),
                                .detail = fits ? NULL : _("Needs a larger window"),
                                .disabled = !fits};
        chosen = percents[i] == app->settings->scale_percent ? i : chosen;
    }
    if (UI_DROPDOWN(ui, &chosen, .name = "scale", .options = options, .count = G_N_ELEMENTS(options),
                    .width = CONTROL_WIDTH, .placeholder = ui_format(ui, "%d%%", app->settings->scale_percent))) {
        app->settings->scale_percent = percents[chosen];
        app->settings_changed = true;
    }
}

static const char *describe_frame_limit(Ui *ui, uint32_t limit) {
    return limit == 0 ? _("As the display") : ui_format(ui, _("%u a second"), limit);
}

static void build_frame_limit(App *app) {
    static const uint32_t limits[] = {0, 30, 60, 120};
    uint32_t limit = (uint32_t)app->settings->frame_limit;
    if (page_number_choice(app->ui, &limit,
                           &(NumberChoice){.name = "frame-limit",
                                           .numbers = limits,
                                           .count = G_N_ELEMENTS(limits),
                                           .describe = describe_frame_limit,
                                           .width = CONTROL_WIDTH})) {
        app->settings->frame_limit = (int)limit;
        app->settings_changed = true;
    }
}

static void build_percent(App *app, const char *name, const char *label, int *percent, int least, int most) {
    Ui *ui = app->ui;
    PAGE_SETTING (ui, NULL, label, NULL) {
        float share = (float)(*percent - least) / (float)(most - least);
        if (ui_slider(ui, name, &share, CONTROL_WIDTH - FIGURE_WIDTH - 12)) {
            const int chosen = least + PERCENT_STEP * (int)roundf(share * (float)(most - least) / PERCENT_STEP);
            app->settings_changed |= chosen != *percent;
            *percent = chosen;
        }
        UI_LABEL(ui, ui_format(ui, "%d%%", *percent), .font = FONT_MONO, .colour = COLOUR_DIM, .width = FIGURE_WIDTH,
                 .align = ALIGN_END);
    }
}

static void build_switch(App *app, const char *name, const char *label, bool *on) {
    PAGE_SETTING (app->ui, NULL, label, NULL) {
        app->settings_changed |= ui_toggle(app->ui, name, on, false);
    }
}

static void build_section(Ui *ui, const char *heading) {
    UI_COLUMN (ui, .height = 34, .gap = 6, .justify = ALIGN_END) {
        page_heading(ui, heading, NULL);
        ui_divider(ui);
    }
}

static void build_general(SettingsPanel *panel) {
    App *app = panel->app;
    Ui *ui = app->ui;
    Settings *settings = app->settings;
    build_section(ui, _("Player"));
    PAGE_SETTING (ui, NULL, app->session != NULL ? _("Name, from the next game on") : _("Name"), NULL) {
        page_name_field(app, panel->name, CONTROL_WIDTH, CONTROL_HEIGHT);
    }
    PAGE_SETTING (ui, NULL, _("Language"), NULL) {
        build_language(app);
    }
    build_section(ui, _("Display"));
    PAGE_SETTING (ui, NULL, _("Interface scale"), NULL) {
        build_scale(app);
    }
    PAGE_SETTING (ui, NULL, _("Frames"), NULL) {
        build_frame_limit(app);
    }
    build_percent(app, "particles", _("Smoke and sparks"), &settings->particles_percent, 0, MOST_PARTICLES_PERCENT);
    build_switch(app, "full-screen", _("Full screen"), &settings->full_screen);
    build_section(ui, _("Sound"));
    build_percent(app, "volume", _("Volume"), &settings->volume_percent, 0, 100);
    build_percent(app, "effects-volume", _("Weapons and engines"), &settings->effects_percent, 0, 100);
    build_percent(app, "interface-volume", _("Alerts and interface"), &settings->interface_percent, 0, 100);
    build_section(ui, _("Match"));
    build_percent(app, "scroll-speed", _("Scrolling speed"), &settings->scroll_speed_percent,
                  LEAST_SCROLL_SPEED_PERCENT, MOST_SCROLL_SPEED_PERCENT);
    build_switch(app, "edge-scrolling", _("Scroll at the window's edge"), &settings->edge_scrolling);
    build_switch(app, "hints", _("Hints for newcomers"), &settings->shows_hints);
}

static bool build_key(Ui *ui, const char *name, const char *label, KeyChord chord) {
    const bool is_bound = chord.scancode != SDL_SCANCODE_UNKNOWN;
    const KeyName key = key_chord_label(chord);
    bool is_clicked = false;
    PAGE_SETTING (ui, NULL, label, NULL) {
        is_clicked =
            UI_BUTTON(ui, .name = name, .text = is_bound ? key.text : _("No key"),
                      .colour = is_bound ? COLOUR_WARNING : COLOUR_FAINT, .min_width = KEY_WIDTH, .height = 30);
    }
    return is_clicked;
}

static gboolean build_algorithm_key(void *name, void *chord, void *data) {
    SettingsPanel *panel = data;
    if (build_key(panel->app->ui, name, name, *(const KeyChord *)chord)) {
        settings_set_text(&panel->asked_algorithm, name);
    }
    return false;
}

static void build_key_list(SettingsPanel *panel) {
    Ui *ui = panel->app->ui;
    const KeyBindings *keys = &panel->app->settings->keys;
    for (KeyAction action = 0; action < KEY_ACTION_COUNT; action++) {
        const KeyActionInfo *info = key_action_info(action);
        if (action == 0 || !g_str_equal(info->group, key_action_info(action - 1)->group)) {
            build_section(ui, ui_format(ui, _("Keys: %s"), _(info->group)));
        }
        panel->asked_action =
            build_key(ui, info->name, _(info->label), keys->actions[action]) ? action : panel->asked_action;
    }
    if (g_tree_nnodes(keys->algorithms) > 0) {
        build_section(ui, ui_format(ui, _("Keys: %s"), _("Algorithms")));
        g_tree_foreach(keys->algorithms, build_algorithm_key, panel);
    }
}

static void build_keys(SettingsPanel *panel) {
    Ui *ui = panel->app->ui;
    UI_COLUMN (ui, .name = "keys", .grow = 1, .scrolls = true) {
        build_key_list(panel);
    }
    UI_ROW (ui, .gap = 12) {
        if (panel->robbed != KEY_ACTION_NONE) {
            UI_LABEL(ui,
                     ui_format(ui, _("“%s” had that key, and now has none."), _(key_action_info(panel->robbed)->label)),
                     .name = "robbed", .font = FONT_LABEL, .colour = COLOUR_WARNING, .grow = 1, .wraps = true);
        } else {
            UI_LABEL(ui, _("Keys go by their place on the keyboard, so they work in any layout."), .font = FONT_LABEL,
                     .colour = COLOUR_FAINT, .grow = 1, .wraps = true);
        }
        panel->asks_to_reset |= UI_BUTTON(ui, .name = "reset-keys", .text = _("Reset the keys"));
    }
}

static void build_dialogs(SettingsPanel *panel) {
    App *app = panel->app;
    KeyBindings *keys = &app->settings->keys;
    if (panel->asked_action != KEY_ACTION_NONE) {
        KeyChord chord = keys->actions[panel->asked_action];
        if (key_prompt_build(app->ui, _(key_action_info(panel->asked_action)->label), &chord)) {
            panel->robbed = keys_bind(keys, panel->asked_action, chord);
            panel->asked_action = KEY_ACTION_NONE;
            app->settings_changed = true;
        }
    } else if (panel->asked_algorithm != NULL) {
        KeyChord chord = keys_of_algorithm(keys, panel->asked_algorithm);
        if (key_prompt_build(app->ui, panel->asked_algorithm, &chord)) {
            keys_bind_algorithm(keys, panel->asked_algorithm, chord);
            g_clear_pointer(&panel->asked_algorithm, g_free);
            app->settings_changed = true;
        }
    } else if (panel->asks_to_reset) {
        const Answer answer =
            ui_question(app->ui, "confirm", _("Reset the keys?"), _("Every key goes back to its standard use."),
                        _("Reset the keys"), _("Cancel"));
        panel->asks_to_reset = answer == ANSWER_NONE;
        if (answer == ANSWER_YES) {
            keys_clear(keys);
            keys_init(keys);
            panel->robbed = KEY_ACTION_NONE;
            app->settings_changed = true;
        }
    }
}

void settings_panel_build(SettingsPanel *panel) {
    Ui *ui = panel->app->ui;
    UI_ROW (ui, .grow = 1, .gap = 48, .align = ALIGN_STRETCH) {
        UI_COLUMN (ui, .name = "general", .grow = 1, .scrolls = true) {
            build_general(panel);
        }
        UI_COLUMN (ui, .grow = 1, .gap = 12) {
            build_keys(panel);
        }
    }
    build_dialogs(panel);
}

bool key_prompt_build(Ui *ui, const char *label, KeyChord *chord) {
    bool is_done = false;
    UI_DIALOG (ui, "key-prompt", label, 440) {
        UI_LABEL(ui, _("Press a key, alone or with Ctrl, Alt or Shift."), .colour = COLOUR_DIM, .wraps = true);
        UI_ROW (ui, .gap = 8, .justify = ALIGN_END) {
            if (UI_BUTTON(ui, .name = "remove", .text = _("No key"), .height = TALL_CONTROL_HEIGHT)) {
                *chord = (KeyChord){SDL_SCANCODE_UNKNOWN, 0};
                is_done = true;
            }
            is_done |= UI_BUTTON(ui, .name = "cancel", .text = _("Cancel"), .height = TALL_CONTROL_HEIGHT);
        }
        const SDL_KeyboardEvent *event = ui_take_any_key(ui);
        if (event != NULL && event->repeat == 0 && key_chord_of(event).scancode != SDL_SCANCODE_UNKNOWN) {
            *chord = event->keysym.scancode == SDL_SCANCODE_ESCAPE ? *chord : key_chord_of(event);
            is_done = true;
        }
    }
    return is_done;
}
