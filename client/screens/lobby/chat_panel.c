// The room's chat; or, with nobody to talk to, how a match is won.
#include "client/screens/lobby/lobby.h"
#include "client/screens/page.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

static const char *describe_event(Ui *ui, const ChatLine *line) {
    switch (line->kind) {
    case CHAT_JOINED:
        return ui_format(ui, _("%s has joined"), line->name);
    case CHAT_LEFT:
        return ui_format(ui, _("%s has left"), line->name);
    case CHAT_DROPPED:
        return ui_format(ui, _("%s has lost the connection"), line->name);
    case CHAT_RETURNED:
        return ui_format(ui, _("%s is back"), line->name);
    default:
        return ui_format(ui, _("Operator: %s"), line->text);
    }
}

static void build_line(const Lobby *lobby, const ChatEntry *entry) {
    Ui *ui = lobby->app->ui;
    const ChatLine *line = &entry->line;
    const bool is_spoken = line->kind == CHAT_ALL || line->kind == CHAT_TEAM;
    const Slot *slot = is_spoken ? room_slot_of(lobby->room, line->player) : NULL;
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(entry->received_unix_s);
    UI_ROW (ui, .gap = 8, .align = ALIGN_START) {
        UI_ROW (ui, .height = 16, .gap = 6, .max_width = 200) {
            UI_LABEL(ui, ui_format(ui, "%02d:%02d", g_date_time_get_hour(time), g_date_time_get_minute(time)),
                     .font = FONT_MONO_SMALL, .colour = COLOUR_FAINT);
            if (slot != NULL) {
                ui_team_mark(ui, slot->settings.colour, 9);
            }
            if (is_spoken) {
                UI_LABEL(ui, line->name, .font = FONT_STRONG,
                         .colour = slot != NULL ? team_text_colour(slot->settings.colour) : COLOUR_DIM, .elides = true);
            }
        }
        const Colour unspoken = line->kind == CHAT_OPERATOR ? COLOUR_WARNING : COLOUR_DIM;
        UI_LABEL(ui, is_spoken ? line->text : describe_event(ui, line), .colour = is_spoken ? COLOUR_TEXT : unspoken,
                 .grow = 1, .wraps = true);
    }
}

static void build_chat(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    size_t count = 0;
    const ChatEntry *entries = session_chat(lobby->app->session, &count);
    page_heading(ui, _("Chat"), NULL);
    UI_COLUMN (ui, .name = "lines", .grow = 1, .gap = 6, .scrolls = true, .follows_end = true) {
        for (size_t i = 0; i < count; i++) {
            build_line(lobby, &entries[i]);
        }
    }
    if (ui_take_key(ui, SDL_SCANCODE_RETURN)) {
        ui_focus(ui, "say");
    }
    if (UI_FIELD(ui, lobby->chat_text, .name = "say", .placeholder = _("Message the room"), .hint = "Enter",
                 .max_characters = MAX_CHAT_CHARACTERS, .keeps_focus = true)
            .submitted) {
        const char *text = page_trimmed(ui, lobby->chat_text);
        if (text[0] != '\0') {
            session_say(lobby->app->session, text, false);
        }
        g_string_truncate(lobby->chat_text, 0);
    }
}

static void build_briefing(Ui *ui, bool is_arena) {
    enum { STEPS = 3 };
    static const PageStep of_a_fight[STEPS] = {
        {ICON_CPU, N_("Nobody steers: each machine follows its own chips.")},
        {ICON_ATTACK, N_("The last side standing wins.")},
        {ICON_CLOCK, N_("If time runs out, the greater share of hit points wins.")},
    };
    static const PageStep of_a_match[STEPS] = {
        {ICON_DIG, N_("Build miners. They dig ore, which the base turns into metal.")},
        {ICON_FACTORY, N_("Spend the metal on an army, and scout for more ore.")},
        {ICON_ATTACK, N_("A side wins when every enemy unit is destroyed.")},
    };
    page_steps(ui, _("How a match is won"), is_arena ? of_a_fight : of_a_match, STEPS);
}

void chat_panel_build(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    UI_COLUMN (ui, .name = "chat", .look = LOOK_PANEL, .grow = 1, .padding = {16, 14}, .gap = 10) {
        if (lobby->app->is_single_player) {
            build_briefing(ui, lobby->lineup != NULL);
        } else {
            build_chat(lobby);
        }
    }
}
