// What players have said and scripts have printed, above the minimap. Lines go after a while, unless the chat is open.
#include "client/screens/match/hud/panels.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { CHAT_WIDTH = 420, WIDEST_SPEAKER = 200, HISTORY_HEIGHT = 200, RECENT_LINES = 6, ABOVE_BOTTOM = 330 };
static const float SHOWN_S = 15;

static void build_line(Ui *ui, const LogLine *line, bool is_whole) {
    UI_ROW (ui, .gap = 6, .align = ALIGN_START, .max_width = CHAT_WIDTH) {
        if (line->colour >= 0) {
            UI_ROW (ui, .height = 16)
                ui_team_mark(ui, (unsigned)line->colour, 10);
        }
        if (line->speaker)
            UI_LABEL(ui, line->speaker, .font = FONT_STRONG, .elides = true,
                     .width = fminf(ceilf(ui_text_width(ui, line->speaker, FONT_STRONG)) + 2, WIDEST_SPEAKER),
                     .colour = line->colour >= 0 ? team_text_colour((unsigned)line->colour) : COLOUR_DIM);
        const bool wraps = is_whole || line->speaker;
        UI_LABEL(ui, line->text, .colour = line->speaker ? COLOUR_TEXT : COLOUR_DIM, .wraps = wraps, .elides = !wraps);
    }
}

static void paint_shade(Ui *ui G_GNUC_UNUSED, Batch *batch, Rect place, const void *subject G_GNUC_UNUSED) {
    batch_rect(batch, place, colour_fade(COLOUR_VOID, 0.6F));
}

// The shade is painted, since a fill would keep clicks from the battlefield.
static void build_recent(Ui *ui, const GArray *lines) {
    guint first = lines->len;
    while (first > 0 && lines->len - first < RECENT_LINES && g_array_index(lines, LogLine, first - 1).age_s < SHOWN_S)
        first--;
    if (first == lines->len)
        return;
    UI_COLUMN (ui, .name = "lines", .padding = {8, 6}, .gap = 3, .paint = paint_shade) {
        for (guint i = first; i < lines->len; i++)
            build_line(ui, &g_array_index(lines, LogLine, i), false);
    }
}

static bool has_allies(const View *view) {
    const ViewMatch *match = view_match(view);
    for (int32_t i = 0; !is_spectating(view) && i < match->participant_count; i++) {
        if (i != match->own_colony && match->participants[i].is_person && view_is_friendly(view, i))
            return true;
    }
    return false;
}

static void build_entry(Hud *hud) {
    Ui *ui = hud->ui;
    Chat *chat = &hud->chat;
    UI_ROW (ui, .gap = 4) {
        if (has_allies(hud->view) &&
            UI_BUTTON(ui, .name = "audience", .text = chat->is_team_only ? _("Team") : _("All"),
                      .tooltip = _("Who hears you"))) {
            chat->is_team_only = !chat->is_team_only;
            chat->is_new = true;
        }
        if (chat->is_new)
            ui_focus(ui, "draft");
        chat->is_new = false;
        const UiFieldResponse response = UI_FIELD(ui, chat->draft, .name = "draft", .placeholder = _("Say something"),
                                                  .grow = 1, .max_characters = MAX_CHAT_CHARACTERS);
        if (response.submitted && chat->draft->len > 0) {
            session_say(hud->pace.session, chat->draft->str, chat->is_team_only);
            g_string_truncate(chat->draft, 0);
        }
        if (response.submitted || response.cancelled || (!response.focused && !ui_has_pointer(ui)))
            chat->is_open = false;
    }
}

void chat_build(Hud *hud) {
    Ui *ui = hud->ui;
    const GArray *lines = hud->chat.lines;
    const bool is_open = hud->chat.is_open;
    UI_COLUMN (ui, .name = "chat", .look = is_open ? LOOK_POPUP : LOOK_PLAIN, .anchor = ANCHOR_BOTTOM_LEFT,
               .offset = {BESIDE_ARMY_PALETTE, ABOVE_BOTTOM}, .width = is_open ? CHAT_WIDTH + 24 : 0,
               .padding = is_open ? (Vec2){6, 6} : (Vec2){0}, .gap = 6) {
        if (is_open && lines->len > 0) {
            UI_COLUMN (ui, .name = "lines", .max_height = HISTORY_HEIGHT, .gap = 3, .scrolls = true,
                       .follows_end = true) {
                for (guint i = 0; i < lines->len; i++)
                    build_line(ui, &g_array_index(lines, LogLine, i), true);
            }
        }
        if (is_open)
            build_entry(hud);
        else
            build_recent(ui, lines);
    }
}
