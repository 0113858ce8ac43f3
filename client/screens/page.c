#include "client/screens/page.h"

#include "client/screens/connection.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"

enum { HEADER_HEIGHT = 56, FAIR_PING_MS = 100, POOR_PING_MS = 250 };

static bool build_tab(Ui *ui, const char *name, const char *text, bool is_current) {
    const UiResponse response = ui_open(
        ui, &(UiBox){.name = name, .row = true, .height = HEADER_HEIGHT, .padding = {10, 0}, .clickable = true});
    UI_LABEL(ui, text, .font = FONT_NAME, .colour = is_current || response.hovered ? COLOUR_TEXT : COLOUR_DIM);
    if (is_current) {
        UI_LEAF(ui, .anchor = ANCHOR_BOTTOM, .width = ui_text_width(ui, text, FONT_NAME) + 16, .height = 3,
                .fill = COLOUR_ACCENT);
    }
    ui_close(ui);
    return response.clicked;
}

static void build_ping(Ui *ui, uint32_t round_trip_ms) {
    const Colour slow = round_trip_ms < POOR_PING_MS ? COLOUR_WARNING : COLOUR_ERROR;
    ui_icon(ui, ICON_SIGNAL, 14, round_trip_ms < FAIR_PING_MS ? COLOUR_GOOD : slow);
    UI_LABEL(ui, ui_format(ui, _("%u ms"), round_trip_ms), .font = FONT_MONO, .colour = COLOUR_DIM);
    UI_ROW (ui, .padding = {6, 0}) {
        ui_divider(ui);
    }
}

void page_header(App *app) {
    Ui *ui = app->ui;
    UI_ROW (ui, .name = "header", .height = HEADER_HEIGHT, .fill = COLOUR_PANEL, .padding = {24, 0}, .gap = 10) {
        ui_icon(ui, ICON_LOGO, 25, COLOUR_ACCENT);
        UI_ROW (ui, .width = 152) {
            UI_LABEL(ui, "MIRROR", .font = FONT_BRAND);
            UI_LABEL(ui, "-44", .font = FONT_BRAND, .colour = COLOUR_ACCENT);
        }
        if (build_tab(ui, "play", _("Play"), !app->shows_settings)) {
            app->shows_settings = false;
        }
        if (build_tab(ui, "settings", _("Settings"), app->shows_settings)) {
            app->shows_settings = true;
        }
        ui_spacer(ui);
        if (app->session != NULL && !app->is_single_player && session_status(app->session) == SESSION_ONLINE) {
            build_ping(ui, app->round_trip_ms);
        }
        ui_icon(ui, ICON_USER, 16, COLOUR_DIM);
        UI_LABEL(ui, app_player_name(app), .name = "player", .font = FONT_NAME, .elides = true);
    }
    UI_LEAF(ui, .height = 1, .fill = COLOUR_LINE);
}

bool page_open(App *app) {
    page_header(app);
    ui_open(app->ui, &(UiBox){.grow = 1, .padding = {24, 20}, .gap = PAGE_GAP});
    return true;
}

bool page_title(Ui *ui, const char *title, bool takes_escape) {
    const bool is_clicked = UI_BUTTON(ui, .name = "back", .icon = ICON_LEFT, .look = LOOK_QUIET, .colour = COLOUR_DIM,
                                      .tooltip = _("Back"));
    UI_LABEL(ui, title, .name = "title", .font = FONT_TITLE, .elides = true);
    return is_clicked || (takes_escape && ui_take_key(ui, SDL_SCANCODE_ESCAPE));
}

void page_heading(Ui *ui, const char *heading, const char *note) {
    UI_ROW (ui, .gap = 12, .min_height = 16) {
        UI_LABEL(ui, heading, .font = FONT_HEADING);
        if (note != NULL) {
            UI_LABEL(ui, note, .name = "note", .font = FONT_LABEL, .colour = COLOUR_FAINT, .align = ALIGN_END,
                     .grow = 1, .elides = true);
        }
    }
}

bool page_setting_open(Ui *ui, const char *name, const char *label, const char *tooltip) {
    ui_open(
        ui,
        &(UiBox){
            .name = name, .row = true, .min_height = 38, .max_height = 50, .grow = 1, .gap = 12, .tooltip = tooltip});
    UI_LABEL(ui, label, .font = FONT_CONTROL, .grow = 1, .wraps = true);
    return true;
}

void page_empty_note(Ui *ui, Icon icon, const char *text, const char *advice) {
    UI_COLUMN (ui, .name = "empty", .grow = 1, .gap = 10, .padding = {24, 0}, .align = ALIGN_CENTRE,
               .justify = ALIGN_CENTRE) {
        ui_icon(ui, icon, 40, COLOUR_DISABLED);
        UI_LABEL(ui, text, .font = FONT_RESOURCE, .colour = COLOUR_DIM, .align = ALIGN_CENTRE, .wraps = true);
        UI_LABEL(ui, advice, .colour = COLOUR_FAINT, .align = ALIGN_CENTRE, .wraps = true);
    }
}

void page_name_field(App *app, GString *text, float width, float height) {
    const UiFieldResponse response = UI_FIELD(app->ui, text, .name = "name", .width = width, .height = height,
                                              .max_characters = MAX_NAME_CHARACTERS);
    g_autofree char *name = g_strstrip(g_strdup(text->str));
    if (response.changed && text_check_line("", name, strlen(name), MAX_NAME_CHARACTERS, NULL)) {
        settings_set_text(&app->settings->name, name);
        app->name_for_now = NULL;
        app->settings_changed = true;
    }
    if (!response.focused) {
        g_string_assign(text, app_player_name(app));
    }
}

const char *page_team_name(Ui *ui, uint32_t team) {
    return ui_format(ui, _("Team %c"), 'A' + (int)team);
}

const char *page_duration(Ui *ui, uint64_t seconds) {
    const unsigned minutes = (unsigned)(seconds / 60);
    if (minutes < 60) {
        return ui_format(ui, "%u:%02u", minutes, (unsigned)(seconds % 60));
    }
    return ui_format(ui, "%u:%02u:%02u", minutes / 60, minutes % 60, (unsigned)(seconds % 60));
}

bool page_number_choice(Ui *ui, uint32_t *number, const NumberChoice *choice) {
    g_autofree UiOption *options = g_new(UiOption, (size_t)choice->count);
    int chosen = -1;
    for (int i = 0; i < choice->count; i++) {
        const uint32_t offered = choice->numbers[i];
        options[i] = (UiOption){.name = ui_format(ui, "%u", offered),
                                .text = choice->describe(ui, offered),
                                .disabled = offered < choice->least || (choice->most > 0 && offered > choice->most)};
        chosen = offered == *number ? i : chosen;
    }
    if (!UI_DROPDOWN(ui, &chosen, .name = choice->name, .options = options, .count = choice->count,
                     .placeholder = choice->describe(ui, *number), .width = choice->width,
                     .disabled = choice->disabled)) {
        return false;
    }
    *number = choice->numbers[chosen];
    return true;
}
