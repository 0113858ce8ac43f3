#include "client/screens/match/hud/mission_panel.h"

#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/missions/library.h"
#include "client/screens/missions/prose.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/rules/amounts.h"

enum { PANEL_WIDTH = 300, TALLEST_LIST = 300, HINT_WIDTH = 620, TOOL_SIDE = 24 };
enum { BRIEFING_TICKS = 5 * TICKS_PER_SECOND }; // whoever comes from a room this early has not read it
static const float HINT_GLOW_S = 1.5F;

static const char *phrase(const Hud *hud, const char *key) {
    return view_phrase(hud->view, language_in_use(), key);
}

static bool has_phrase(const Hud *hud, const char *key) {
    return phrase(hud, key) != key;
}

static size_t count_done(const Bulletin *bulletin) {
    size_t done = 0;
    for (size_t i = 0; i < bulletin->count; i++)
        done += bulletin->postings[i].kind == POSTING_OBJECTIVE && bulletin->postings[i].state == OBJECTIVE_DONE;
    return done;
}

void mission_follow(Hud *hud) {
    MissionHud *mission = &hud->mission;
    if (!view_match(hud->view)->mission)
        return;
    if (!mission->is_briefed && has_phrase(hud, PHRASE_BRIEFING)) {
        mission->is_briefed = true;
        if (view_tick(hud->view) < BRIEFING_TICKS)
            dialog_show(hud, DIALOG_BRIEFING, "");
    }
    const Bulletin *bulletin = view_bulletin(hud->view);
    const Posting *look = bulletin_find(bulletin, POSTING_LOOK, NULL);
    if (look && look->done != mission->look && (hud->has_found_home || is_spectating(hud->view))) {
        mission->look = look->done;
        if (look->radius > 0)
            viewpoint_show_height(&hud->viewpoint, 2 * in_metres(look->radius));
        viewpoint_centre_on(&hud->viewpoint, world_point_of(look->point));
        viewpoint_scroll(&hud->viewpoint, (Vec2){0, hud->app->size.y / 12});
    }
    if (count_done(bulletin) > mission->done_count)
        audio_play(hud->app->audio, SOUND_RESEARCHED);
    mission->done_count = count_done(bulletin);
    const Posting *hint = bulletin_find(bulletin, POSTING_HINT, NULL);
    if (hint && !g_str_equal(hint->key, mission->hint)) {
        mission->hint_seconds = hud->app->seconds;
        mission->hides_hint = false;
        audio_play(hud->app->audio, SOUND_CHAT);
    }
    g_strlcpy(mission->hint, hint ? hint->key : "", sizeof mission->hint);
}

static void build_objective(Hud *hud, const Posting *objective) {
    const struct {
        Icon icon;
        Colour colour;
        const char *word;
    } looks[] = {[OBJECTIVE_OPEN] = {ICON_FLAG, COLOUR_WARNING, "open"},
                 [OBJECTIVE_DONE] = {ICON_CHECK, COLOUR_GOOD, "done"},
                 [OBJECTIVE_FAILED] = {ICON_CLOSE, COLOUR_ERROR, "failed"}};
    Ui *ui = hud->ui;
    const bool is_open = objective->state == OBJECTIVE_OPEN;
    const Posting *marker = bulletin_find(view_bulletin(hud->view), POSTING_MARKER, objective->key);
    UI_ROW (ui, .name = objective->key, .value = looks[objective->state].word, .gap = 8, .clickable = marker != NULL,
            .tooltip = marker ? _("Look there") : NULL) {
        ui_icon(ui, looks[objective->state].icon, 14, looks[objective->state].colour);
        UI_LABEL(ui, phrase(hud, objective->key), .font = FONT_CONTROL, .grow = 1, .wraps = true,
                 .colour = is_open ? COLOUR_TEXT : COLOUR_FAINT);
        if (is_open && objective->needed > 0)
            UI_LABEL(ui, ui_format(ui, "%d/%d", objective->done, objective->needed), .font = FONT_MONO,
                     .colour = COLOUR_WARNING);
        if (marker && ui_response(ui).clicked)
            viewpoint_centre_on(&hud->viewpoint, world_point_of(marker->point));
    }
}

static void build_readout(Ui *ui, const char *name, const char *label, const char *value) {
    UI_ROW (ui, .name = name, .value = value, .gap = 8) {
        UI_LABEL(ui, label, .colour = COLOUR_DIM, .grow = 1, .wraps = true);
        UI_LABEL(ui, value, .font = FONT_MONO, .elides = true);
    }
}

static void build_postings(Hud *hud, const Bulletin *bulletin, PostingKind kind) {
    Ui *ui = hud->ui;
    for (const Posting *posting = bulletin->postings; posting != bulletin->postings + bulletin->count; posting++) {
        if (posting->kind != kind)
            continue;
        if (kind == POSTING_OBJECTIVE)
            build_objective(hud, posting);
        else if (kind == POSTING_READOUT)
            build_readout(ui, posting->key, phrase(hud, posting->key), posting->detail);
        else if (UI_BUTTON(ui, .name = posting->key, .text = phrase(hud, posting->key)))
            COMMAND_SEND(&hud->control.sink, SIGNAL, .name = posting->key);
    }
}

static void build_heading(Hud *hud, const Bulletin *bulletin) {
    Ui *ui = hud->ui;
    MissionHud *mission = &hud->mission;
    UI_ROW (ui, .gap = 2) {
        UI_LABEL(ui, has_phrase(hud, PHRASE_TITLE) ? phrase(hud, PHRASE_TITLE) : _("Mission"), .name = "title",
                 .font = FONT_HEADING, .grow = 1, .elides = true);
        if (mission->hides_hint && bulletin_find(bulletin, POSTING_HINT, NULL) &&
            build_icon_button(ui, "show-hint", ICON_INFO, TOOL_SIDE, false, _("Show the hint")))
            mission->hides_hint = false;
        if (has_phrase(hud, PHRASE_BRIEFING) &&
            build_icon_button(ui, "briefing", ICON_FILE, TOOL_SIDE, false, _("Briefing")))
            dialog_show(hud, DIALOG_BRIEFING, "");
        if (mission->place.id &&
            build_icon_button(ui, "restart", ICON_REPEAT, TOOL_SIDE, false, _("Begin the mission again")))
            dialog_show(hud, DIALOG_RESTART, "");
        mission->is_folded ^=
            build_icon_button(ui, "fold", mission->is_folded ? ICON_DOWN : ICON_UP, TOOL_SIDE, false, _("Objectives"));
    }
}

static void build_way_to_workshop(Hud *hud) {
    App *app = hud->app;
    const bool came_from_there = app->skips_lobby && app->return_tab == TAB_WORKSHOP;
    if (!(came_from_there || hud->mission.place.has_starter) ||
        !UI_BUTTON(hud->ui, .name = "workshop", .text = _("To the Workshop"), .icon = ICON_REPAIR,
                   .tooltip = _("Leaves this attempt")))
        return;
    if (came_from_there)
        app->wants_to_leave = true;
    else
        app_go_to_mission(app, hud->mission.place.id, WISH_TO_EDIT);
}

void mission_panel_build(Hud *hud) {
    Ui *ui = hud->ui;
    const Bulletin *bulletin = view_bulletin(hud->view);
    if (!view_match(hud->view)->mission)
        return;
    UI_COLUMN (ui, .name = "mission", .look = LOOK_PANEL, .width = PANEL_WIDTH, .padding = {14, 10}, .gap = 8) {
        build_heading(hud, bulletin);
        if (!hud->mission.is_folded) {
            UI_COLUMN (ui, .name = "list", .max_height = TALLEST_LIST, .gap = 7, .scrolls = true) {
                UI_COLUMN (ui, .name = "objectives", .gap = 7)
                    build_postings(hud, bulletin, POSTING_OBJECTIVE);
                build_postings(hud, bulletin, POSTING_READOUT);
                if (bulletin->score != 0)
                    build_readout(ui, "score", _("Score"), amount_text(ui, bulletin->score));
                if (!is_spectating(hud->view))
                    build_postings(hud, bulletin, POSTING_BUTTON);
            }
            build_way_to_workshop(hud);
        }
    }
}

void mission_hint_build(Hud *hud) {
    Ui *ui = hud->ui;
    const Posting *hint = bulletin_find(view_bulletin(hud->view), POSTING_HINT, NULL);
    if (!hint || hud->mission.hides_hint)
        return;
    const float glow = fmaxf(0, 1 - (float)(hud->app->seconds - hud->mission.hint_seconds) / HINT_GLOW_S);
    UI_ROW (ui, .name = "advice", .max_width = HINT_WIDTH, .padding = {14, 9}, .gap = 12,
            .fill = colour_fade(colour_mix(COLOUR_PANEL, COLOUR_WARNING, 0.35F * glow), 0.95F),
            .border = colour_fade(COLOUR_WARNING, 0.8F)) {
        ui_icon(ui, ICON_INFO, 18, COLOUR_WARNING);
        UI_COLUMN (ui, .grow = 1, .gap = 6)
            prose_build(ui, phrase(hud, hint->key), FONT_NAME);
        hud->mission.hides_hint = build_icon_button(ui, "hide", ICON_CLOSE, 22, false, _("Hide this hint"));
    }
}

static void build_restart(Hud *hud) {
    const Answer answer =
        ui_question(hud->ui, "restart", _("Begin the mission again"),
                    _("What has happened since you last saved will be lost."), _("Start"), _("Play on"));
    if (answer != ANSWER_NONE)
        dialog_show(hud, DIALOG_NONE, "");
    if (answer == ANSWER_YES)
        app_go_to_mission(hud->app, hud->mission.place.id, WISH_TO_PLAY);
}

static void build_briefing(Hud *hud) {
    if (prose_dialog_build(hud->ui, phrase(hud, PHRASE_TITLE), phrase(hud, PHRASE_BRIEFING), _("Play on")))
        dialog_show(hud, DIALOG_NONE, "");
}

void mission_dialogs_build(Hud *hud) {
    if (hud->dialogs.shown == DIALOG_BRIEFING)
        build_briefing(hud);
    else if (hud->dialogs.shown == DIALOG_RESTART)
        build_restart(hud);
}
