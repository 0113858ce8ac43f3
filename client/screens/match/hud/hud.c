#include "client/screens/match/hud/hud.h"

#include "client/screens/match/control/orders.h"
#include "client/screens/match/control/request.h"

enum { MAX_LOG_LINES = 100 };

static void send_command(void *context, const M44__Command *command) {
    const App *app = context;
    session_command(app->session, command);
}

static void clear_log_line(void *element) {
    LogLine *line = element;
    g_free(line->speaker);
    g_free(line->text);
}

Hud *hud_new(App *app) {
    View *view = app->playback ? playback_view(app->playback) : session_view(app->session);
    Hud *hud = g_new(Hud, 1);
    *hud = (Hud){
        .app = app,
        .ui = app->ui,
        .pace = pace_of(app->session, app->playback),
        .view = view,
        .scene = scene_new(app->batch, app->audio, view),
        .rings = atlas_new(app->renderer),
        .viewpoint = viewpoint_of_sector(view_match(view)->width_m, view_match(view)->height_m, view_match(view)->wraps,
                                         app->size),
        .alerts.audio = app->audio,
        .mission = {.place = epilogue_of(app, view), .is_briefed = app->skips_lobby || app->playback},
        .argument = g_string_new(NULL),
        .chat = {.lines = g_array_new(false, false, sizeof(LogLine)), .draft = g_string_new(NULL)},
        .dialogs.subject = g_string_new(NULL),
    };
    g_array_set_clear_func(hud->chat.lines, clear_log_line);
    control_init(&hud->control, view, (CommandSink){send_command, app}, app->audio);
    return hud;
}

void hud_free(Hud *hud) {
    g_clear_pointer(&hud->dialogs.settings, settings_panel_free);
    g_clear_pointer(&hud->dialogs.saves, g_ptr_array_unref);
    g_string_free(hud->dialogs.subject, true);
    g_string_free(hud->chat.draft, true);
    g_array_unref(hud->chat.lines);
    g_string_free(hud->argument, true);
    g_free(hud->choices.button);
    epilogue_clear(&hud->mission.place);
    alerts_clear(&hud->alerts);
    control_clear(&hud->control);
    atlas_free(hud->rings);
    scene_free(hud->scene);
    g_free(hud);
}

static void take_notices(Hud *hud) {
    size_t count = 0;
    const ViewNotice *notices = view_notices(hud->view, &count);
    for (size_t i = 0; i < count; i++) {
        if (notices[i].kind == NOTICE_PRINT)
            hud_log(hud, NULL, -1, notices[i].text);
        else if (!view_match(hud->view)->drives || notices[i].kind == NOTICE_FAULT) // a driver sees the whole field
            alerts_add_notice(&hud->alerts, hud->view, &notices[i]);
    }
}

// A match opens on the base, selected, so that its production menu is the first thing that a newcomer sees.
static void find_home(Hud *hud) {
    const ViewObject *home = home_unit(hud->view, MAX(view_match(hud->view)->own_colony, 0));
    const bool is_watching = is_spectating(hud->view);
    if (!home || !object_design(hud->view, home) || (!is_watching && hud->control.army_palette.buttons->len == 0))
        return;
    hud->has_found_home = true;
    viewpoint_centre_on(&hud->viewpoint, object_place(home));
    viewpoint_scroll(&hud->viewpoint, (Vec2){0, hud->app->size.y / 12});
    if (!is_watching)
        pick_object(&hud->control.selection, hud->view, home, false);
}

static void tell_focus(Hud *hud) {
    const Camera *camera = &hud->viewpoint.camera;
    const Selection *selection = &hud->control.selection;
    Focus focus = {.screen_min = cell_of(sector_point_near(hud->view, camera_to_world(camera, (Vec2){0}))),
                   .screen_max = cell_of(sector_point_near(hud->view, camera_to_world(camera, hud->app->size)))};
    if (camera->girth_m > 0)
        focus.screen_max.x =
            focus.screen_min.x + (int32_t)MIN(camera->width / camera->pixels_per_metre, camera->girth_m);
    for (size_t i = 0; i < MIN(selection_count(selection), MAX_FOCUS); i++)
        focus.objects[i] = selection_id(selection, i);
    for (guint i = 0; focus.formation == 0 && i < hud->control.palette.parties->len; i++)
        focus.formation = palette_party(&hud->control.palette, i)->formation;
    view_set_focus(hud->view, &focus);
}

void hud_update(Hud *hud, float elapsed_s) {
    view_advance(hud->view, elapsed_s, pace_advance(&hud->pace, elapsed_s));
    control_follow_view(&hud->control, elapsed_s);
    if (!hud->has_found_home)
        find_home(hud);
    hud_follow_selection(hud);
    count_roles(hud->view, hud->role_counts);

    if (view_tick(hud->view) < hud->tick)
        alerts_forget_after(&hud->alerts, view_tick(hud->view));
    hud->tick = view_tick(hud->view);
    alerts_age(&hud->alerts, elapsed_s);
    for (guint i = 0; i < hud->chat.lines->len; i++)
        g_array_index(hud->chat.lines, LogLine, i).age_s += elapsed_s;
    take_notices(hud);

    viewpoint_update(&hud->viewpoint, hud->app->size, elapsed_s);
    const Camera *camera = &hud->viewpoint.camera;
    hud->pointed = ui_has_pointer(hud->ui) ? (Target){{-1, -1}, 0} : target_at(hud->view, camera, ui_pointer(hud->ui));
    tell_focus(hud);
    scene_set_particle_percent(hud->scene, hud->app->settings->particles_percent);
    scene_update(hud->scene, camera, elapsed_s);
}

void hud_follow_selection(Hud *hud) {
    if (control_follow_selection(&hud->control)) {
        hud_open_choices(hud, NULL, false);
        request_open_menu(&hud->control);
    }
}

void hud_look_at_selection(Hud *hud) {
    WorldPoint centre = {0};
    if (selection_centre(&hud->control.selection, &centre))
        viewpoint_centre_on(&hud->viewpoint, centre);
}

const ColonyRecord *hud_shown_colony(const Hud *hud) {
    const ViewObject *leader = selection_leader(&hud->control.selection);
    if (is_spectating(hud->view))
        return view_colony(hud->view, leader ? leader->record.colony : MAX(view_eyes(hud->view), 0));
    return view_colony(hud->view, view_match(hud->view)->own_colony);
}

void hud_open_choices(Hud *hud, const char *button, bool for_army) {
    char *name = g_strdup(button);
    g_free(hud->choices.button);
    hud->choices = (OpenChoices){name, for_army};
}

bool hud_take_aim(Hud *hud, Target target) {
    hud_open_choices(hud, NULL, false);
    if ((hud->is_marking || hud->held.alt) && !is_spectating(hud->view)) {
        const Cell cell = cell_of(sector_point_near(hud->view, target.point));
        session_beacon(hud->pace.session, (uint32_t)cell.x, (uint32_t)cell.y);
        hud->is_marking = false;
        return true;
    }
    if (request_question(&hud->control) != QUESTION_TARGET)
        return false;
    request_give_target(&hud->control, target, hud->held.shift);
    return true;
}

void hud_right_click(Hud *hud, Target target) {
    if (hud->is_marking || request_question(&hud->control) == QUESTION_TARGET) {
        hud_cancel(hud);
        return;
    }
    hud_open_choices(hud, NULL, false);
    order_obvious(&hud->control, target, hud->held.shift);
}

bool hud_cancel(Hud *hud) {
    const bool was_busy = hud->is_marking || hud->choices.button || hud->control.request.algorithm;
    hud->is_marking = false;
    hud_open_choices(hud, NULL, false);
    control_end_request(&hud->control);
    return was_busy;
}

bool hud_may_debug(const Hud *hud) {
    return hud->pace.session && hud->app->is_single_player && !session_result(hud->pace.session);
}

void hud_log(Hud *hud, const char *speaker, int32_t colour, const char *text) {
    const LogLine line = {.speaker = g_strdup(speaker), .text = g_strdup(text), .colour = colour};
    if (hud->chat.lines->len == MAX_LOG_LINES)
        g_array_remove_index(hud->chat.lines, 0);
    g_array_append_val(hud->chat.lines, line);
}

void hud_open_chat(Hud *hud) {
    hud->chat.is_open = hud->pace.session != NULL;
    hud->chat.is_new = true;
}
