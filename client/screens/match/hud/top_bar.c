// Resources, the clock, the load on scripts, the players, and the pace or the ping.
#include "client/render/shapes.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/missions/party_name.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { WIDTH_FOR_WORDS = 1560, CLOCK_WIDTH = 168, SLOW_ROUND_TRIP_MS = 200, BUSY_SCRIPTS_PERCENT = 90 };

typedef struct {
    const char *name;
    Icon icon;
    Colour icon_colour;
    const char *label, *amount, *aside;
    Colour aside_colour;
    const char *tooltip;
} Resource;

static bool has_room_for_words(const Ui *ui) {
    return ui_size(ui).x >= WIDTH_FOR_WORDS;
}

static void build_resource(Ui *ui, const Resource *resource) {
    UI_ROW (ui, .name = resource->name, .gap = 8, .height = TOP_BAR_HEIGHT, .min_width = 120,
            .tooltip = resource->tooltip) {
        ui_icon(ui, resource->icon, 18, resource->icon_colour);
        if (has_room_for_words(ui))
            UI_LABEL(ui, resource->label, .font = FONT_LABEL, .colour = COLOUR_DIM);
        UI_LABEL(ui, resource->amount, .name = "amount", .font = FONT_RESOURCE);
        UI_LABEL(ui, resource->aside, .font = FONT_LABEL, .colour = resource->aside_colour);
    }
    ui_divider(ui);
}

static const char *tonnes_text(Ui *ui, int32_t tonnes) {
    return ui_format(ui, _("%s t"), amount_text(ui, tonnes));
}

static const char *rate_text(Ui *ui, int32_t rate) {
    return rate > 0 ? ui_format(ui, _("+%.1f/s"), (double)rate / GAUGE_UNIT) : "";
}

static void build_resources(Hud *hud, const ColonyRecord *colony) {
    Ui *ui = hud->ui;
    build_resource(ui, &(Resource){"metal", ICON_METAL, COLOUR_TEXT, _("Metal"), tonnes_text(ui, colony->metal_t),
                                   rate_text(ui, colony->metal_rate), COLOUR_GOOD,
                                   _("Metal pays for units. Refineries make it from concentrate and wrecks.")});
    build_resource(ui, &(Resource){"concentrate", ICON_CONCENTRATE, COLOUR_CARGO, _("Concentrate"),
                                   tonnes_text(ui, colony->concentrate_t), rate_text(ui, colony->concentrate_rate),
                                   COLOUR_GOOD, _("Concentrate that miners have delivered, waiting to be refined.")});
    const bool is_full = colony->unit_count >= colony->unit_limit;
    build_resource(ui,
                   &(Resource){"units", ICON_UNITS, team_text_colour(colour_slot_of(hud->view, (int32_t)colony->id)),
                               _("Units"), amount_text(ui, colony->unit_count),
                               ui_format(ui, "/ %s", amount_text(ui, colony->unit_limit)),
                               is_full ? COLOUR_ERROR : COLOUR_FAINT, _("Living units, and the most allowed.")});
}

static void build_script_load(Ui *ui, int32_t percent) {
    const Colour colour = percent >= BUSY_SCRIPTS_PERCENT ? COLOUR_WARNING : COLOUR_ACCENT;
    UI_ROW (ui, .name = "script-load", .gap = 8, .height = TOP_BAR_HEIGHT,
            .tooltip =
                _("How much of the colony's fuel its scripts use. At full load they take turns, and react later.")) {
        ui_icon(ui, ICON_CPU, 18, colour);
        if (has_room_for_words(ui))
            UI_LABEL(ui, _("Script load"), .font = FONT_LABEL, .colour = COLOUR_DIM);
        UI_BAR(ui, .share = (float)percent / 100, .colour = colour, .width = 78, .height = 8, .segments = 10);
        UI_LABEL(ui, ui_format(ui, "%d%%", percent), .font = FONT_NAME);
    }
}

static void build_players(Hud *hud) {
    Ui *ui = hud->ui;
    const ViewMatch *match = view_match(hud->view);
    const bool is_duel = match->participant_count == 2;
    UI_ROW (ui, .name = "players", .gap = is_duel ? 8 : 2) {
        for (int32_t i = 0; i < match->participant_count; i++) {
            const ViewParticipant *participant = &match->participants[i];
            if (is_duel && i == 1)
                UI_LABEL(ui, _("vs"), .font = FONT_LABEL, .colour = COLOUR_FAINT);
            UI_ROW (ui, .name = numbered(ui, "player", (size_t)i), .gap = 6, .max_width = 120, .height = 32,
                    .tooltip = ui_format(ui, _("%s, team %u"), participant_label(hud->view, participant),
                                         participant->team + 1)) {
                ui_team_mark(ui, participant->colour, match->participant_count > 8 ? 9 : 12);
                if (is_duel)
                    UI_LABEL(ui, participant_label(hud->view, participant), .font = FONT_CONTROL, .elides = true);
            }
        }
    }
}

static void build_pace(Hud *hud) {
    Ui *ui = hud->ui;
    const uint32_t percent = pace_percent(&hud->pace);
    UI_ROW (ui, .name = "pace") {
        build_pause_button(hud, 26);
        if (build_icon_button(ui, "slower", ICON_MINUS, 26, false, with_key(hud, _("Slower"), KEY_SLOWER)))
            pace_step(&hud->pace, -1);
        UI_LABEL(ui, ui_format(ui, "×%g", (double)percent / NORMAL_SPEED_PERCENT), .name = "speed", .font = FONT_MONO,
                 .width = 40, .align = ALIGN_CENTRE,
                 .colour = percent == NORMAL_SPEED_PERCENT ? COLOUR_DIM : COLOUR_WARNING);
        if (build_icon_button(ui, "faster", ICON_PLUS, 26, false, with_key(hud, _("Faster"), KEY_FASTER)))
            pace_step(&hud->pace, 1);
    }
}

static void build_ping(Hud *hud) {
    Ui *ui = hud->ui;
    const uint32_t round_trip_ms = hud->app->round_trip_ms;
    if (!is_spectating(hud->view))
        build_pause_button(hud, 26);
    UI_ROW (ui, .name = "ping", .gap = 8) {
        ui_icon(ui, ICON_SIGNAL, 14, round_trip_ms < SLOW_ROUND_TRIP_MS ? COLOUR_GOOD : COLOUR_WARNING);
        UI_LABEL(ui, ui_format(ui, _("%u ms"), round_trip_ms), .font = FONT_MONO);
    }
}

static void paint_clock_plate(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Colour *underline = subject;
    const float slant = 14 * ui_scale(ui);
    const float bottom = place.y + place.height;
    const Vec2 corners[] = {{place.x, place.y - 1},
                            {place.x + place.width, place.y - 1},
                            {place.x + place.width - slant, bottom},
                            {place.x + slant, bottom}};
    shape_polygon(batch, corners, 4, COLOUR_WELL);
    shape_outline(batch, corners, 4, 1, COLOUR_LINE);
    batch_rect(batch, rect_around((Vec2){rect_centre(place).x, bottom - 1}, 4 * slant, 2), *underline);
}

static void build_clock(Hud *hud) {
    Ui *ui = hud->ui;
    const bool is_paused = pace_is_paused(&hud->pace);
    const Colour underline = is_paused ? COLOUR_WARNING : COLOUR_ACCENT;
    const int64_t limit_ticks = (int64_t)view_match(hud->view)->time_limit_s * TICKS_PER_SECOND;
    UI_COLUMN (ui, .anchor = ANCHOR_TOP, .width = CLOCK_WIDTH, .height = 52, .align = ALIGN_CENTRE,
               .justify = ALIGN_CENTRE, .paint = paint_clock_plate,
               .subject = ui_keep(ui, &underline, sizeof underline)) {
        UI_LABEL(ui, clock_text(ui, view_tick(hud->view)), .name = "clock", .font = FONT_CLOCK,
                 .colour = is_paused ? COLOUR_WARNING : COLOUR_TEXT);
        if (limit_ticks > 0)
            UI_LABEL(ui, ui_format(ui, "/ %s", clock_text(ui, limit_ticks)), .font = FONT_MONO_SMALL,
                     .colour = COLOUR_FAINT);
    }
}

void top_bar_build(Hud *hud) {
    Ui *ui = hud->ui;
    const ColonyRecord *colony = hud_shown_colony(hud);
    const float side_width = (ui_size(ui).x - CLOCK_WIDTH) / 2;
    UI_ROW (ui, .name = "top", .anchor = ANCHOR_TOP, .width = ui_size(ui).x, .height = TOP_BAR_HEIGHT,
            .fill = COLOUR_PANEL) {
        UI_LEAF(ui, .anchor = ANCHOR_BOTTOM, .width = ui_size(ui).x, .height = 1, .fill = COLOUR_LINE);
        UI_ROW (ui, .width = side_width, .padding = {16, 0}, .gap = 14) {
            if (colony)
                build_resources(hud, colony);
        }
        UI_ROW (ui, .anchor = ANCHOR_RIGHT, .width = side_width, .padding = {12, 0}, .gap = 10) {
            if (colony)
                build_script_load(ui, colony->script_load_percent);
            ui_spacer(ui);
            build_players(hud);
            ui_divider(ui);
            if (pace_is_free(&hud->pace))
                build_pace(hud);
            else
                build_ping(hud);
            ui_divider(ui);
            if (hud_may_debug(hud))
                hud->is_debugging ^= build_icon_button(ui, "debug", ICON_BUG, 32, hud->is_debugging,
                                                       with_key(hud, _("Debug mode"), KEY_DEBUG));
            if (build_icon_button(ui, "menu", ICON_MENU, 32, false, with_key(hud, _("Menu"), KEY_MENU)))
                dialog_show(hud, DIALOG_MENU, "");
        }
        build_clock(hud);
    }
}
