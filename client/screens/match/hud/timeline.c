// A replay's time slider, along the bottom.
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { HEIGHT = 44, BUTTON_SIDE = 30, TIME_WIDTH = 56, RESULT_WIDTH = 96, GAP = 8, SKIP_TICKS = 10 * TICKS_PER_SECOND };

static void build_buttons(Hud *hud) {
    Ui *ui = hud->ui;
    if (build_icon_button(ui, "back", ICON_SLOWER, BUTTON_SIDE, false, _("Ten seconds back")))
        pace_seek(&hud->pace, pace_replay_tick(&hud->pace) - SKIP_TICKS);
    build_pause_button(hud, BUTTON_SIDE);
    if (build_icon_button(ui, "on", ICON_FASTER, BUTTON_SIDE, false, _("Ten seconds on")))
        pace_seek(&hud->pace, pace_replay_tick(&hud->pace) + SKIP_TICKS);
}

void timeline_build(Hud *hud, float width) {
    Ui *ui = hud->ui;
    const Playback *playback = hud->pace.playback;
    const int32_t first = playback_first_tick(playback);
    const int32_t length = playback_last_tick(playback) - first;
    const float slider_width = width - 3 * BUTTON_SIDE - TIME_WIDTH - RESULT_WIDTH - 8 * GAP;
    UI_ROW (ui, .name = "timeline", .look = LOOK_PANEL, .width = width, .height = HEIGHT, .padding = {12, 0},
            .gap = GAP) {
        build_buttons(hud);
        float share = gauge_share(pace_replay_tick(&hud->pace) - first, length);
        if (ui_slider(ui, "time", &share, slider_width))
            pace_seek(&hud->pace, first + (int32_t)lround((double)share * length));
        UI_LABEL(ui, clock_text(ui, first + length), .name = "end", .font = FONT_MONO, .colour = COLOUR_DIM,
                 .width = TIME_WIDTH, .align = ALIGN_CENTRE);
        const bool is_cut_off = playback_result(playback) == NULL;
        if (UI_BUTTON(ui, .name = "result", .text = _("Result"), .width = RESULT_WIDTH, .height = BUTTON_SIDE,
                      .disabled = is_cut_off, .tooltip = is_cut_off ? _("The recording stops before the end") : NULL))
            hud->app->wants_result = true;
    }
}
