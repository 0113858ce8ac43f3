#include "client/screens/match/debug/state.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { LEAST_PANEL_WIDTH = 780, CARD_WIDTH = 232 };
static const float PANEL_SHARE = 0.56F; // of the window's width

DebugMode *debug_mode_new(Hud *hud) {
    DebugMode *mode = g_new(DebugMode, 1);
    *mode = (DebugMode){
        .hud = hud,
        .ui = hud->ui,
        .session = hud->pace.session,
        .sources.viewer = code_view_new(),
        .breakpoints = g_array_new(false, false, sizeof(BreakLine)),
        .stops_at_faults = true,
        .flipped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_array_set_clear_func(mode->breakpoints, break_line_clear);
    return mode;
}

void debug_mode_free(DebugMode *mode) {
    sources_clear(&mode->sources);
    g_array_unref(mode->breakpoints);
    g_hash_table_unref(mode->flipped);
    g_free(mode->known_place);
    g_free(mode);
}

// ---- Following the player and the match

static float panel_width(const Ui *ui) {
    return roundf(fmaxf(LEAST_PANEL_WIDTH, PANEL_SHARE * ui_size(ui).x));
}

// What the panels leave of the battlefield, in points.
static Rect field_of_view(const Ui *ui) {
    return (Rect){0, TOP_BAR_HEIGHT, ui_size(ui).x - panel_width(ui),
                  ui_size(ui).y - TOP_BAR_HEIGHT - TIME_PANEL_HEIGHT};
}

// What was in the middle of the window goes to the middle of what is left of it, and back.
static void shift_camera(DebugMode *mode) {
    const float shift = mode->is_open ? panel_width(mode->ui) * ui_scale(mode->ui) / 2 : 0;
    viewpoint_set_shift(&mode->hud->viewpoint, shift);
}

static void inspect_selection(DebugMode *mode) {
    const Hud *hud = mode->hud;
    const ViewObject *leader = selection_leader(&hud->control.selection);
    mode->known_selection = hud->control.selection.revision;
    if (leader && !object_has(leader, OBJECT_WRECK) && (is_spectating(hud->view) || object_is_own(hud->view, leader)))
        DEBUG_ASK(mode, INSPECT, .has_object = true, .object = leader->record.id);
}

static void open_or_close(DebugMode *mode) {
    mode->is_open = mode->hud->is_debugging;
    mode->report = NULL;
    mode->wanted_tick = mode->sought_tick = NO_SEEK;
    g_clear_pointer(&mode->known_place, g_free);
    if (!mode->is_open) {
        debug_ask_plainly(mode, M44__DEBUG_REQUEST__KIND__CLOSE);
        return;
    }
    inspect_selection(mode);
    debug_send_breakpoints(mode);
    mode->opening_number = mode->last_number;
}

static void keep_subject_in_sight(DebugMode *mode) {
    Hud *hud = mode->hud;
    const ViewObject *object = view_object(hud->view, mode->report->object);
    if (!object)
        return;
    const Vec2 pixel = camera_to_screen(&hud->viewpoint.camera, object_place(object));
    const float scale = ui_scale(mode->ui);
    if (!rect_contains(rect_inset(field_of_view(mode->ui), 60), (Vec2){pixel.x / scale, pixel.y / scale}))
        viewpoint_centre_on(&hud->viewpoint, object_place(object));
}

// The code and the camera go to each new subject, stop and time. They leave a running match alone, and a typist.
static void follow_place(DebugMode *mode) {
    const M44__DebugReport *report = mode->report;
    const M44__DebugFrame *frame = debug_frame(mode);
    const bool is_stopped = report->stop != M44__DEBUG_REPORT__STOP__NONE;
    const bool is_still = pace_is_paused(&mode->hud->pace) || is_stopped;
    g_autofree char *subject =
        g_strdup_printf("%u %u %u;", report->colony, report->subject->level, report->subject->id);
    g_autofree char *place = g_strdup_printf("%s %u %d %u %zu", subject, report->tick, report->stop,
                                             frame ? frame->line : 0, report->n_frames);
    const bool is_new_subject = !mode->known_place || !g_str_has_prefix(mode->known_place, subject);
    if (!is_new_subject && (!is_still || g_str_equal(place, mode->known_place)))
        return;
    settings_set_text(&mode->known_place, place);
    keep_subject_in_sight(mode);
    g_autofree char *name = field_printable(frame ? frame->file : report->module);
    if (frame && (is_new_subject || is_stopped || !ui_has_keyboard(mode->ui)))
        sources_reveal(mode, name, frame->line);
    else if (!frame && is_new_subject)
        editor_open_module(mode->sources.editor, name);
}

void debug_mode_update(DebugMode *mode) {
    mode->hud->is_debugging &= hud_may_debug(mode->hud);
    if (mode->is_open != mode->hud->is_debugging)
        open_or_close(mode);
    shift_camera(mode);
    const M44__DebugReport *report = mode->is_open ? session_debug_report(mode->session) : NULL;
    mode->report = report && report->answered >= mode->opening_number ? report : NULL;
    if (!mode->report)
        return;
    sources_follow(mode);
    if (!mode->sources.editor) {
        mode->report = NULL;
        return;
    }
    if (mode->known_selection != mode->hud->control.selection.revision)
        inspect_selection(mode);
    debug_follow_breakpoints(mode);
    debug_follow_seek(mode);
    follow_place(mode);
}

bool debug_mode_take_key(DebugMode *mode, const SDL_Keysym *key) {
    return mode->report && toolbar_take_key(mode, key);
}

// ---- The battlefield's corner

static const char *state_text(const DebugMode *mode) {
    const M44__DebugReport *report = mode->report;
    const char *const stops[] = {
        [M44__DEBUG_REPORT__STOP__NONE] = _("Paused"),
        [M44__DEBUG_REPORT__STOP__BREAKPOINT] = _("Breakpoint"),
        [M44__DEBUG_REPORT__STOP__STEP] = _("Paused"),
        [M44__DEBUG_REPORT__STOP__FAULT] = _("Fault"),
        [M44__DEBUG_REPORT__STOP__MATCH_OVER] = _("The match is over"),
    };
    if (report->stop != M44__DEBUG_REPORT__STOP__NONE || pace_is_paused(&mode->hud->pace))
        return stops[report->stop];
    if (report->is_stepping)
        return _("Stepping");
    return report->tick < report->last_tick ? _("Playing again") : NULL;
}

static void build_state(const DebugMode *mode) {
    Ui *ui = mode->ui;
    const M44__DebugReport *report = mode->report;
    const char *text = state_text(mode);
    const Colour colour = report->stop == M44__DEBUG_REPORT__STOP__FAULT ? COLOUR_ERROR : COLOUR_WARNING;
    if (!text)
        return;
    UI_ROW (ui, .name = "state", .look = LOOK_CARD, .fill = COLOUR_PANEL, .border = colour, .height = 32,
            .padding = {12, 0}, .gap = 10) {
        ui_icon(ui, pace_is_paused(&mode->hud->pace) ? ICON_PAUSE : ICON_PLAY, 12, colour);
        UI_LABEL(ui, text, .font = FONT_HEADING, .colour = colour);
        if (report->tick < report->last_tick)
            UI_LABEL(ui, ui_format(ui, _("%.1f s back"), (double)(report->last_tick - report->tick) / TICKS_PER_SECOND),
                     .font = FONT_CONTROL);
    }
}

static void build_card(DebugMode *mode) {
    Ui *ui = mode->ui;
    Hud *hud = mode->hud;
    const M44__DebugReport *report = mode->report;
    const ViewObject *object = view_object(hud->view, report->object);
    const float load = gauge_share((int32_t)report->fuel_used, (int32_t)report->fuel_share);
    UI_ROW (ui, .name = "card", .look = LOOK_PANEL, .width = CARD_WIDTH, .padding = {10, 10}, .gap = 10) {
        if (object)
            build_portrait(hud, object_design(hud->view, object), object->record.colony, 60);
        UI_COLUMN (ui, .grow = 1, .gap = 4) {
            UI_LABEL(ui, report->title.len > 0 ? debug_text(mode, report->title) : "—", .name = "title",
                     .font = FONT_NAME, .elides = true);
            UI_ROW (ui, .name = "fuel", .gap = 6,
                    .tooltip = _("The most fuel that it has used in one tick of the last second, and its share")) {
                ui_icon(ui, ICON_CPU, 14, COLOUR_DIM);
                UI_LABEL(ui, ui_format(ui, "%u / %u", report->fuel_used, report->fuel_share), .font = FONT_MONO_SMALL,
                         .colour = COLOUR_DIM);
            }
            UI_BAR(ui, .share = load, .colour = load >= 1 ? COLOUR_WARNING : COLOUR_ACCENT, .height = 6,
                   .segments = 10);
        }
    }
}

static void build_field(DebugMode *mode) {
    Ui *ui = mode->ui;
    Hud *hud = mode->hud;
    const Rect field = field_of_view(ui);
    const bool commands = !is_spectating(hud->view);
    const bool shows_palettes = commands && mode->shows_palettes;
    UI_COLUMN (ui, .anchor = ANCHOR_TOP_LEFT, .width = field.width, .height = field.y + field.height) {
        UI_COLUMN (ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {HUD_MARGIN, BELOW_TOP_BAR})
            alert_list_build(hud);
        if (shows_palettes) {
            army_palette_build(hud);
            command_palette_build(hud);
        }
        if (commands)
            drop_down_build(hud);
        UI_ROW (ui, .anchor = ANCHOR_TOP_LEFT,
                .offset = {shows_palettes ? BESIDE_ARMY_PALETTE : HUD_MARGIN, BELOW_TOP_BAR})
            build_state(mode);
        UI_COLUMN (ui, .anchor = ANCHOR_BOTTOM_RIGHT, .width = field.width - 2 * HUD_MARGIN, .gap = 6,
                   .offset = {HUD_MARGIN, HUD_MARGIN + (shows_palettes ? PALETTE_HEIGHT + 6 : 0)}) {
            guidance_build(hud);
            UI_ROW (ui, .align = ALIGN_END) {
                if (!shows_palettes)
                    build_card(mode);
                ui_spacer(ui);
                if (commands)
                    mode->shows_palettes ^=
                        UI_BUTTON(ui, .name = "orders", .text = _("Orders"), .active = shows_palettes,
                                  .icon = shows_palettes ? ICON_DOWN : ICON_UP);
            }
        }
    }
}

// ---- The whole

static void build_panel(DebugMode *mode) {
    Ui *ui = mode->ui;
    const float width = panel_width(ui);
    const float height = field_of_view(ui).height;
    SDL_Keysym key = {0};
    UI_ROW (ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {0, TOP_BAR_HEIGHT}, .width = width, .height = height,
            .fill = COLOUR_PANEL, .align = ALIGN_STRETCH) {
        UI_LEAF(ui, .width = 1, .fill = COLOUR_LINE);
        UI_COLUMN (ui, .width = width - 1) {
            toolbar_build(mode);
            ui_divider(ui);
            UI_ROW (ui, .grow = 1, .align = ALIGN_STRETCH) {
                key = code_panel_build(mode);
                UI_LEAF(ui, .width = 1, .fill = COLOUR_LINE);
                side_panel_build(mode, roundf(0.33F * width));
            }
            ui_divider(ui);
            log_panel_build(mode, SECTION_HEADING_HEIGHT + 8 + LIST_ROW_HEIGHT * floorf(height / 130));
        }
    }
    toolbar_take_key(mode, &key);
}

bool debug_mode_build(DebugMode *mode) {
    if (!mode->report)
        return false;
    UI_COLUMN (mode->ui, .name = "debug", .anchor = ANCHOR_FILL) {
        map_marks_list(mode);
        build_field(mode);
        build_panel(mode);
        time_panel_build(mode);
    }
    return true;
}

void debug_mode_draw(DebugMode *mode) {
    if (mode->report)
        map_marks_draw(mode);
}
