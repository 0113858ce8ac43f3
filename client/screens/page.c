#include "client/screens/page.h"

#include "client/screens/connection.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"

#include <SDL_clipboard.h>

enum { FAIR_PING_MS = 100, POOR_PING_MS = 250 };

bool page_tab(Ui *ui, const char *name, const char *text, bool is_current) {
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

static void build_tab(App *app, Tab tab, const char *name, const char *text) {
    if (page_tab(app->ui, name, text, app->tab == tab)) {
        app->tab = tab;
        app->wants_to_leave = app->playback != NULL;
    }
}

void page_ping(Ui *ui, uint32_t round_trip_ms) {
    const Colour slow = round_trip_ms < POOR_PING_MS ? COLOUR_WARNING : COLOUR_ERROR;
    ui_icon(ui, ICON_SIGNAL, 14, round_trip_ms < FAIR_PING_MS ? COLOUR_GOOD : slow);
    UI_LABEL(ui, ui_format(ui, _("%u ms"), round_trip_ms), .font = FONT_MONO, .colour = COLOUR_DIM);
}

void page_header(App *app) {
    Ui *ui = app->ui;
    UI_ROW (ui, .name = "header", .height = HEADER_HEIGHT, .fill = COLOUR_PANEL, .padding = {24, 0}, .gap = 10) {
        ui_icon(ui, ICON_LOGO, 25, COLOUR_ACCENT);
        UI_ROW (ui, .width = 152) {
            UI_LABEL(ui, "MIRROR", .font = FONT_BRAND);
            UI_LABEL(ui, "-44", .font = FONT_BRAND, .colour = COLOUR_ACCENT);
        }
        build_tab(app, TAB_PLAY, "play", _("Play"));
        build_tab(app, TAB_WORKSHOP, "workshop", _("Workshop"));
        build_tab(app, TAB_ARENA, "arena", _("Arena"));
        build_tab(app, TAB_REPLAYS, "replays", _("Replays"));
        if (app_is_on_public_server(app)) {
            build_tab(app, TAB_LADDER, "ladder", _("Ladder"));
        }
        build_tab(app, TAB_SETTINGS, "settings", _("Settings"));
        ui_spacer(ui);
        if (app_is_on_public_server(app)) {
            page_ping(ui, app->round_trip_ms);
            UI_ROW (ui, .padding = {6, 0}) {
                ui_divider(ui);
            }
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
            .name = name, .row = true, .min_height = 36, .max_height = 50, .grow = 1, .gap = 12, .tooltip = tooltip});
    UI_LABEL(ui, label, .font = FONT_CONTROL, .grow = 1, .wraps = true);
    return true;
}

bool page_menu_open(Ui *ui, Look look, float side) {
    const UiBox button = {
        .name = "more", .row = true, .look = look, .width = side, .height = side, .justify = ALIGN_CENTRE};
    if (ui_open(ui, &button).clicked) {
        ui_popup_show(ui);
    }
    ui_icon(ui, ICON_MORE, 16, COLOUR_DIM);
    const bool is_shown = ui_popup_open(ui, ANCHOR_BELOW);
    if (!is_shown) {
        ui_close(ui);
    }
    return is_shown;
}

void page_menu_close(Ui *ui) {
    ui_close(ui);
    ui_close(ui);
}

bool page_menu_option(Ui *ui, const UiOption *option) {
    const bool is_clicked = ui_option(ui, option, false);
    if (is_clicked) {
        ui_popup_hide(ui);
    }
    return is_clicked;
}

void page_steps(Ui *ui, const char *heading, const PageStep *steps, size_t count) {
    page_heading(ui, heading, NULL);
    for (const PageStep *step = steps; step < steps + count; step++) {
        UI_ROW (ui, .grow = 1, .max_height = 64, .gap = 14) {
            ui_icon(ui, step->icon, 18, COLOUR_ACCENT);
            UI_LABEL(ui, _(step->text), .colour = COLOUR_DIM, .grow = 1, .wraps = true);
        }
    }
}

const char *page_trimmed(Ui *ui, const GString *text) {
    g_autofree char *copy = g_strstrip(g_strdup(text->str));
    return ui_format(ui, "%s", copy);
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
    const char *name = page_trimmed(app->ui, text);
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
    return ui_format(ui, "%s", text_duration(seconds).text);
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

void page_tab_title(App *app, const char *title) {
    UI_ROW (app->ui, .gap = 8) {
        if (page_title(app->ui, title, true)) {
            app->tab = TAB_PLAY;
        }
    }
}

void page_column_title(Ui *ui, const char *title, float width, Align align) {
    UI_LABEL(ui, title, .font = FONT_HEADING, .colour = COLOUR_FAINT, .width = width, .align = align);
}

Colour page_card_colour(bool is_own) {
    return colour_mix(COLOUR_CARD, COLOUR_ACCENT, is_own ? 0.09F : 0);
}

const char *page_short_address(Ui *ui, const char *address) {
    Invite invite;
    return invite_parse(&invite, address, NULL) ? ui_format(ui, "%s:%u", invite.host, invite.port) : address;
}

void page_favourite_button(App *app, const char *address) {
    Ui *ui = app->ui;
    GPtrArray *favourites = app->settings->favourites;
    unsigned index = 0;
    while (index < favourites->len &&
           g_ascii_strcasecmp(page_short_address(ui, favourites->pdata[index]), page_short_address(ui, address)) != 0) {
        index++;
    }
    const bool is_favourite = index < favourites->len;
    if (!UI_BUTTON(ui, .name = "star", .icon = ICON_STAR, .look = LOOK_QUIET,
                   .colour = is_favourite ? COLOUR_WARNING : COLOUR_DISABLED,
                   .tooltip = is_favourite ? _("Remove from the favourites") : _("Add to the favourites"))) {
        return;
    }
    if (is_favourite) {
        g_ptr_array_remove_index(favourites, index);
    } else {
        g_ptr_array_add(favourites, g_strdup(address));
    }
    app->settings_changed = true;
}

void page_invite_button(App *app) {
    const double thanks_seconds = 1;
    const char *invite = app_invite(app);
    const bool is_copied = app->seconds < app->copied_seconds + thanks_seconds;
    if (is_copied) {
        ui_ask_for_pass(app->ui);
    }
    if (UI_BUTTON(app->ui, .name = "invite", .text = is_copied ? _("Copied") : _("Copy the invite link"),
                  .icon = is_copied ? ICON_CHECK : ICON_USER, .min_width = 190, .tooltip = invite)) {
        SDL_SetClipboardText(invite);
        app->copied_seconds = app->seconds;
    }
}

bool page_cancel_button(Ui *ui) {
    return UI_BUTTON(ui, .name = "cancel", .text = _("Cancel"), .min_width = 110, .height = TALL_CONTROL_HEIGHT) ||
           ui_take_key(ui, SDL_SCANCODE_ESCAPE);
}

Answer page_confirm_deletion(Ui *ui, const char *name) {
    return ui_question(ui, "confirm", ui_format(ui, _("Delete “%s”?"), name), _("It will be gone for good."),
                       _("Delete"), _("Cancel"));
}

Answer page_confirm_replacing(Ui *ui, const char *name) {
    return ui_question(ui, "confirm", ui_format(ui, _("Replace “%s”?"), name), _("It will be gone for good."),
                       _("Replace"), _("Cancel"));
}

Answer page_ask_password(Ui *ui, GString *password, const char *text, const char *yes) {
    Answer answer = ANSWER_NONE;
    UI_DIALOG (ui, "password", _("Password"), 440) {
        UI_LABEL(ui, text, .colour = COLOUR_DIM, .wraps = true);
        const UiFieldResponse field = UI_FIELD(ui, password, .name = "word", .height = TALL_CONTROL_HEIGHT,
                                               .max_characters = MAX_NAME_CHARACTERS, .takes_focus = true);
        answer = ui_answers(ui, yes, _("Cancel"), true);
        if (field.submitted || field.cancelled) {
            answer = field.submitted ? ANSWER_YES : ANSWER_NO;
        }
    }
    return answer;
}
