#include "client/screens/arcade/scoreboard.h"

#include "client/render/shapes.h"
#include "client/screens/match/control/objects.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/rules/amounts.h"
#include "missions/texts.h"

enum { MARKS_IN_A_ROW = 10, MOST_MARKS = 30, MARK_SIZE = 17, TOOL_SIDE = 32 };
static const double PULSES_A_SECOND = 3;

static const char *phrase(const Hud *hud, const char *key) {
    return view_phrase(hud->view, language_in_use(), key);
}

// "lives1" and "lives2" are the players' tanks; any other count is the enemy's. A second player who has no slot of
// their own drives for the last party of the team.
static unsigned colour_slot_for(const Hud *hud, const char *key) {
    const ViewMatch *match = view_match(hud->view);
    const bool is_second = g_str_equal(key, "lives2");
    for (int32_t colony = 1; !g_str_equal(key, "lives1") && colony < match->participant_count; colony++) {
        if ((match->participants[colony].team == match->participants[0].team) == is_second)
            return colour_slot_of(hud->view, colony);
    }
    return colour_slot_of(hud->view, 0);
}

// A small count is shown as marks too, which can be read at a glance.
static void build_readout(const Hud *hud, const Posting *readout) {
    Ui *ui = hud->ui;
    guint64 count = 0;
    g_ascii_string_to_unsigned(readout->detail, 10, 0, MOST_MARKS, &count, NULL);
    UI_COLUMN (ui, .gap = 6) {
        UI_ROW (ui, .gap = 8) {
            UI_LABEL(ui, phrase(hud, readout->key), .font = FONT_HEADING, .grow = 1, .elides = true);
            UI_LABEL(ui, readout->detail, .name = readout->key, .font = FONT_CLOCK);
        }
        for (guint64 first = 0; first < MAX(count, 1); first += MARKS_IN_A_ROW) {
            UI_ROW (ui, .gap = 6, .height = MARK_SIZE, .justify = ALIGN_START) {
                for (guint64 i = first; i < MIN(first + MARKS_IN_A_ROW, count); i++)
                    ui_team_mark(ui, colour_slot_for(hud, readout->key), MARK_SIZE);
            }
        }
    }
}

static const char *driving_key_text(const Hud *hud, KeyAction action) {
    static const char *const SIGNS[] = {"→", "←", "↓", "↑"};
    const KeyChord chord = hud->app->settings->keys.actions[action];
    if (chord.scancode >= SDL_SCANCODE_RIGHT && chord.scancode <= SDL_SCANCODE_UP)
        return SIGNS[chord.scancode - SDL_SCANCODE_RIGHT];
    return chord.scancode == SDL_SCANCODE_SPACE ? _("Space") : key_text(hud, action);
}

// `up` is the first action of a set. Of keys with long names, one stands for all.
static const char *ways_text(const Hud *hud, KeyAction up) {
    enum { RIGHT = 1, DOWN, LEFT, MOST_CHARACTERS = 10 };
    const char *text = ui_format(hud->ui, "%s %s %s %s", driving_key_text(hud, up), driving_key_text(hud, up + LEFT),
                                 driving_key_text(hud, up + DOWN), driving_key_text(hud, up + RIGHT));
    return g_utf8_strlen(text, -1) <= MOST_CHARACTERS ? text : ui_format(hud->ui, "%s…", driving_key_text(hud, up));
}

static void build_keys(Ui *ui, const char *what, const char *first, const char *second) {
    UI_ROW (ui, .gap = 6) {
        UI_LABEL(ui, what, .font = FONT_LABEL, .colour = COLOUR_DIM, .grow = 1);
        ui_key_cap(ui, first, COLOUR_WARNING);
        ui_key_cap(ui, second, COLOUR_WARNING);
    }
}

static bool build_controls(const Hud *hud, SecondSeat second) {
    Ui *ui = hud->ui;
    if (second == SECOND_SEAT_TAKEN) {
        build_keys(ui, _("Player 1"), ways_text(hud, KEY_DRIVE_UP), driving_key_text(hud, KEY_DRIVE_FIRE));
        build_keys(ui, _("Player 2"), ways_text(hud, KEY_DRIVE2_UP), driving_key_text(hud, KEY_DRIVE2_FIRE));
        return false;
    }
    build_keys(ui, _("Drive"), ways_text(hud, KEY_DRIVE_UP), ways_text(hud, KEY_DRIVE2_UP));
    build_keys(ui, _("Shoot"), driving_key_text(hud, KEY_DRIVE_FIRE), driving_key_text(hud, KEY_DRIVE2_FIRE));
    return second == SECOND_SEAT_FREE &&
           UI_BUTTON(ui, .name = "join", .text = _("Second player (2)"), .icon = ICON_USER);
}

bool scoreboard_build(Hud *hud, SecondSeat second, int64_t total) {
    Ui *ui = hud->ui;
    const Bulletin *bulletin = view_bulletin(hud->view);
    bool joins = false;
    UI_COLUMN (ui, .name = "scoreboard", .look = LOOK_PANEL, .anchor = ANCHOR_TOP_RIGHT,
               .offset = {HUD_MARGIN, HUD_MARGIN}, .width = SCOREBOARD_WIDTH, .height = ui_size(ui).y - 2 * HUD_MARGIN,
               .padding = {20, 16}, .gap = 12) {
        UI_ROW (ui, .gap = 2) {
            UI_LABEL(ui, phrase(hud, PHRASE_TITLE), .name = "title", .font = FONT_SUBTITLE, .grow = 1, .elides = true);
            build_pause_button(hud, TOOL_SIDE);
            if (build_icon_button(ui, "open-menu", ICON_MENU, TOOL_SIDE, false, _("Menu")))
                dialog_show(hud, DIALOG_MENU, "");
        }
        ui_divider(ui);
        UI_COLUMN (ui, .gap = 0) {
            UI_LABEL(ui, _("Score"), .font = FONT_HEADING);
            UI_LABEL(ui, amount_text(ui, bulletin->score), .name = "score", .font = FONT_BANNER,
                     .colour = COLOUR_ACCENT, .elides = true);
            if (total != bulletin->score)
                UI_LABEL(ui, ui_format(ui, _("In all levels: %s"), amount_text(ui, total)), .name = "total",
                         .colour = COLOUR_DIM, .elides = true);
        }
        UI_COLUMN (ui, .name = "counts", .grow = 1, .gap = 16, .scrolls = true) {
            for (size_t i = 0; i < bulletin->count; i++) {
                if (bulletin->postings[i].kind == POSTING_READOUT)
                    build_readout(hud, &bulletin->postings[i]);
            }
        }
        if (!is_spectating(hud->view))
            joins = build_controls(hud, second);
    }
    return joins;
}

void scoreboard_draw_rings(const Hud *hud) {
    const Camera *camera = &hud->viewpoint.camera;
    const Bulletin *bulletin = view_bulletin(hud->view);
    const float pulse = (float)fmod(view_drawn_tick(hud->view) / TICKS_PER_SECOND * PULSES_A_SECOND, 1);
    for (const Posting *ring = bulletin->postings; ring < bulletin->postings + bulletin->count; ring++) {
        if (ring->kind != POSTING_MARKER)
            continue;
        const Vec2 centre = camera_to_screen(camera, (WorldPoint){in_metres(ring->point.x), in_metres(ring->point.y)});
        const float radius = (float)(in_metres(ring->radius) * camera->pixels_per_metre);
        shape_ring(hud->app->batch, centre, radius, 2, COLOUR_WHITE);
        shape_disc(hud->app->batch, centre, radius * pulse, colour_fade(COLOUR_WHITE, 0.5F * (1 - pulse)));
    }
}
