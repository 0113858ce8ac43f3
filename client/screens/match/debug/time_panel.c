// Going back and forth in time: a slider over the whole match, and below it a strip of what the subject did around now.
#include "client/render/shapes.h"
#include "client/screens/match/debug/state.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum {
    SKIP_TICKS = 10 * TICKS_PER_SECOND,
    STRIP_TICKS = 45 * TICKS_PER_SECOND,
    STRIP_LEAD_TICKS = 5 * TICKS_PER_SECOND, // of the strip, beyond the present
    LABEL_TICKS = 5 * TICKS_PER_SECOND,
    BUTTON_SIDE = 36,
    BUTTONS_WIDTH = 5 * BUTTON_SIDE + 4 * 4,
    // Down the strip
    EVENTS_HEIGHT = 20,
    BANDS_HEIGHT = 30,
    STRIP_HEIGHT = 72,
};

typedef struct {
    const DebugMode *mode;
    Batch *batch;
    Rect place;
    Rect bands;
    float scale;
} Strip;

static float x_of(const Strip *strip, int64_t tick) {
    const float share = (float)(tick - strip->mode->strip_end_tick + STRIP_TICKS) / STRIP_TICKS;
    return roundf(strip->place.x + strip->place.width * CLAMP(share, 0, 1));
}

static void paint_band(const Strip *strip, const M44__DebugEntry *wait, int64_t end_tick) {
    Ui *ui = strip->mode->ui;
    const Colour colours[] = {COLOUR_SHIELD, COLOUR_ORE, COLOUR_WARNING, COLOUR_ACCENT, COLOUR_GOOD};
    const char *name = debug_text(strip->mode, wait->name);
    const Colour colour = g_str_equal(name, "sleep") ? COLOUR_FAINT : colours[g_str_hash(name) % G_N_ELEMENTS(colours)];
    Rect band = rect_inset(strip->bands, 3 * strip->scale);
    band.x = x_of(strip, wait->tick);
    band.width = x_of(strip, end_tick) - band.x - 1;
    if (band.width < 1)
        return;
    batch_rect(strip->batch, band, colour_fade(colour, 0.2F));
    batch_rect(strip->batch, (Rect){band.x, band.y, fminf(2, band.width), band.height}, colour);
    if ((ui_text_width(ui, name, FONT_MONO_SMALL) + 12) * strip->scale < band.width)
        ui_draw_text(ui, name, FONT_MONO_SMALL, (Vec2){band.x + 8 * strip->scale, rect_centre(band).y}, ALIGN_START,
                     colour);
}

// Each wait lasts until the next, or until it or its algorithm is over.
static void paint_bands(const Strip *strip) {
    const M44__DebugReport *report = strip->mode->report;
    const M44__DebugEntry *wait = NULL;
    for (size_t i = 0; i < report->n_log; i++) {
        const M44__DebugEntry__Kind kind = report->log[i]->kind;
        if (kind == M44__DEBUG_ENTRY__KIND__EVENT || kind == M44__DEBUG_ENTRY__KIND__CALL ||
            kind == M44__DEBUG_ENTRY__KIND__PRINT)
            continue;
        if (wait)
            paint_band(strip, wait, report->log[i]->tick);
        wait = kind == M44__DEBUG_ENTRY__KIND__WAIT ? report->log[i] : NULL;
    }
    if (wait)
        paint_band(strip, wait, MAX(wait->tick, report->tick));
}

static void paint_events(const Strip *strip) {
    Ui *ui = strip->mode->ui;
    const M44__DebugReport *report = strip->mode->report;
    const float y = strip->place.y + EVENTS_HEIGHT * strip->scale / 2;
    const float radius = 4 * strip->scale;
    float next_x = strip->place.x + strip->place.width;
    for (size_t i = report->n_log; i-- > 0;) {
        const M44__DebugEntry *entry = report->log[i];
        const bool is_fault = entry->kind == M44__DEBUG_ENTRY__KIND__FAULT;
        const float x = x_of(strip, entry->tick);
        if ((entry->kind != M44__DEBUG_ENTRY__KIND__EVENT && !is_fault) || x <= strip->place.x || x >= next_x)
            continue;
        const Vec2 diamond[] = {{x, y - radius}, {x + radius, y}, {x, y + radius}, {x - radius, y}};
        shape_polygon(strip->batch, diamond, 4, is_fault ? COLOUR_ERROR : COLOUR_WARNING);
        const char *name = is_fault ? _("fault") : debug_text(strip->mode, entry->name);
        if (x + (ui_text_width(ui, name, FONT_SMALL) + 16) * strip->scale < next_x)
            ui_draw_text(ui, name, FONT_SMALL, (Vec2){x + 2 * radius, y}, ALIGN_START, COLOUR_DIM);
        next_x = x;
    }
}

static void paint_ruler(const Strip *strip) {
    Ui *ui = strip->mode->ui;
    const float top = strip->bands.y + strip->bands.height;
    const int32_t end = strip->mode->strip_end_tick;
    for (int32_t tick = (end - 1) / TICKS_PER_SECOND * TICKS_PER_SECOND; tick > end - STRIP_TICKS;
         tick -= TICKS_PER_SECOND) {
        const bool is_labelled = tick % LABEL_TICKS == 0;
        batch_rect(strip->batch, (Rect){x_of(strip, tick), top, 1, (is_labelled ? 6 : 3) * strip->scale},
                   COLOUR_DISABLED);
        if (is_labelled && tick < end - TICKS_PER_SECOND && tick > end - STRIP_TICKS + TICKS_PER_SECOND)
            ui_draw_text(ui, clock_text(ui, tick), FONT_MONO_SMALL, (Vec2){x_of(strip, tick), top + 14 * strip->scale},
                         ALIGN_CENTRE, COLOUR_FAINT);
    }
}

static void paint_present(const Strip *strip) {
    Ui *ui = strip->mode->ui;
    const int32_t tick = debug_tick(strip->mode);
    const float x = x_of(strip, tick);
    const Rect bands = strip->bands;
    const float last_x = x_of(strip, strip->mode->report->last_tick);
    batch_rect(strip->batch, (Rect){x, bands.y + 1, last_x - x, bands.height - 2}, colour_fade(COLOUR_PANEL, 0.55F));
    batch_rect(strip->batch, (Rect){last_x, bands.y, 1, bands.height}, COLOUR_DIM);
    batch_rect(strip->batch, (Rect){x - 1, strip->place.y, 2, bands.y + bands.height + 6 - strip->place.y},
               COLOUR_WARNING);
    shape_rounded(strip->batch, rect_around((Vec2){x, rect_centre(bands).y}, 9 * strip->scale, 20 * strip->scale),
                  2 * strip->scale, COLOUR_WARNING);
    const char *text = debug_time_text(ui, tick);
    const Vec2 centre = {x, strip->place.y + 8 * strip->scale};
    shape_rounded(strip->batch,
                  rect_around(centre, (ui_text_width(ui, text, FONT_MONO) + 14) * strip->scale, 18 * strip->scale),
                  3 * strip->scale, COLOUR_WARNING);
    ui_draw_text(ui, text, FONT_MONO, centre, ALIGN_CENTRE, COLOUR_INK);
}

static void paint_strip(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const float scale = ui_scale(ui);
    const Rect bands = {place.x, roundf(place.y + EVENTS_HEIGHT * scale), place.width, roundf(BANDS_HEIGHT * scale)};
    const Strip strip = {subject, batch, place, bands, scale};
    shape_rounded(batch, bands, 3 * scale, COLOUR_WELL);
    shape_rounded_outline(batch, bands, 3 * scale, 1, COLOUR_LINE);
    paint_bands(&strip);
    paint_events(&strip);
    paint_ruler(&strip);
    paint_present(&strip);
}

// It scrolls with a running match, and otherwise only when the present has left it.
static void build_strip(DebugMode *mode) {
    const UiResponse response = UI_LEAF(mode->ui, .name = "strip", .height = STRIP_HEIGHT, .clickable = true,
                                        .paint = paint_strip, .subject = mode);
    const int32_t tick = debug_tick(mode);
    const int32_t end = mode->strip_end_tick;
    if (response.held) {
        const float share = (response.pointer.x - response.place.x) / fmaxf(1, response.place.width);
        debug_seek(mode, end - STRIP_TICKS + lroundf(CLAMP(share, 0, 1) * STRIP_TICKS));
    } else if (tick < end - STRIP_TICKS || tick > end - (pace_is_paused(&mode->hud->pace) ? 0 : STRIP_LEAD_TICKS) ||
               end < STRIP_TICKS) {
        mode->strip_end_tick = MAX(tick + STRIP_LEAD_TICKS, STRIP_TICKS);
    }
}

static void build_slider(DebugMode *mode, float width) {
    Ui *ui = mode->ui;
    const int32_t first = (int32_t)mode->report->first_tick;
    const int32_t length = (int32_t)mode->report->last_tick - first;
    UI_ROW (ui, .gap = 8) {
        float share = gauge_share(debug_tick(mode) - first, length);
        if (ui_tinted_slider(ui, "slider", &share, width - 56, COLOUR_WARNING))
            debug_seek(mode, first + lround((double)share * length));
        UI_LABEL(ui, clock_text(ui, first + length), .name = "end", .font = FONT_MONO_SMALL, .colour = COLOUR_DIM,
                 .width = 48, .align = ALIGN_END);
    }
}

static bool build_time_button(Ui *ui, const char *name, Icon icon, bool is_possible, const char *tooltip) {
    return UI_BUTTON(ui, .name = name, .icon = icon, .width = BUTTON_SIDE, .height = BUTTON_SIDE,
                     .disabled = !is_possible, .tooltip = tooltip);
}

static void build_buttons(DebugMode *mode) {
    Ui *ui = mode->ui;
    Pace *pace = &mode->hud->pace;
    const int64_t tick = debug_tick(mode);
    const bool has_past = tick > mode->report->first_tick;
    UI_ROW (ui, .gap = 4) {
        if (build_time_button(ui, "back", ICON_SLOWER, has_past, _("Ten seconds back")))
            debug_seek(mode, tick - SKIP_TICKS);
        if (build_time_button(ui, "tick-back", ICON_TO_PREVIOUS, has_past, _("One tick back (Shift+F6)")))
            debug_seek(mode, tick - 1);
        if (UI_BUTTON(ui, .name = "play", .icon = pace_is_paused(pace) ? ICON_PLAY : ICON_PAUSE, .active = true,
                      .width = BUTTON_SIDE, .height = BUTTON_SIDE, .tooltip = "F5"))
            pace_set_paused(pace, !pace_is_paused(pace));
        if (build_time_button(ui, "tick-on", ICON_TO_NEXT, true, _("One tick on (F6)")))
            debug_ask_plainly(mode, M44__DEBUG_REQUEST__KIND__TICK);
        if (build_time_button(ui, "on", ICON_FASTER, tick < mode->report->last_tick, _("Ten seconds on")))
            debug_seek(mode, tick + SKIP_TICKS);
    }
}

void time_panel_build(DebugMode *mode) {
    Ui *ui = mode->ui;
    const float margin = 20;
    const float strip_width = ui_size(ui).x - BUTTONS_WIDTH - 4 * margin;
    UI_ROW (ui, .name = "time", .anchor = ANCHOR_BOTTOM, .width = ui_size(ui).x, .height = TIME_PANEL_HEIGHT,
            .fill = COLOUR_PANEL, .padding = {margin, 0}, .gap = 1.5F * margin) {
        UI_LEAF(ui, .anchor = ANCHOR_TOP, .width = ui_size(ui).x, .height = 1, .fill = COLOUR_LINE);
        UI_COLUMN (ui, .width = BUTTONS_WIDTH, .gap = 12) {
            UI_ROW (ui, .gap = 4) {
                UI_LABEL(ui, _("Time"), .font = FONT_HEADING, .grow = 1);
                UI_LABEL(ui, _("tick"), .font = FONT_MONO, .colour = COLOUR_FAINT);
                UI_LABEL(ui, ui_format(ui, "%u", mode->report->tick), .name = "tick", .font = FONT_MONO,
                         .colour = COLOUR_DIM);
            }
            build_buttons(mode);
        }
        UI_COLUMN (ui, .width = strip_width, .gap = 2) {
            build_slider(mode, strip_width);
            build_strip(mode);
        }
    }
}
