#include "client/screens/arena/fight/fight_view.h"

#include "client/screens/arena/fight/field.h"
#include "client/screens/arena/fight/side_panel.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

#define AFTERGLOW_S 0.6F     // of the match's time
#define PASSING_GLOW 0.55F   // of a chip that has run and been left
#define VERDICT_DELAY_S 1.2F // so that the last blast is seen

enum { TOOL_SIDE = 28, RECENT_BITS = 16, TIMELINE_WIDTH = 260 };

Fight *fight_open(App *app, Session *session, Playback *playback) {
    View *view = playback != NULL ? playback_view(playback) : session_view(session);
    const Slot *own = playback != NULL ? NULL : session_own_slot(session);
    Fight *fight = g_new0(Fight, 1);
    fight->app = app;
    fight->pace = pace_of(session, playback);
    fight->view = view;
    fight->scene = scene_new(app->batch, app->audio, view);
    fight->wardrobe = wardrobe_new(app->batch);
    fight->shows_fans = true;
    fight->fighter_count = view_match(view)->participant_count;
    fight->own_slot = own != NULL ? MIN((int32_t)(own - session_room(session)->slots), fight->fighter_count - 1) : -1;
    fight->watched = MAX(0, fight->own_slot);
    audio_play(app->audio, SOUND_MATCH_START);
    return fight;
}

void fight_close(Fight *fight) {
    scene_free(fight->scene);
    wardrobe_free(fight->wardrobe);
    g_free(fight);
}

void fight_reveal_logic(Fight *fight, int32_t slot, const ChipGrid *grid) {
    fight->fighters[slot].board.grid = *grid;
}

static void follow_logic(Fighter *fighter, float match_s) {
    Board *board = &fighter->board;
    const int32_t side = board->grid.side;
    const int32_t running = fighter_cell(fighter);
    for (int32_t cell = 0; cell < side * side; cell++) {
        const div_t bit = div(cell / side * MAX_GRID_SIDE + cell % side, RECENT_BITS);
        const bool has_run = fighter->is_alive && match_s > 0 && (fighter->machine.recent[bit.quot] >> bit.rem & 1);
        const float fading = fminf(PASSING_GLOW, board->glow[cell]) - match_s * PASSING_GLOW / AFTERGLOW_S;
        board->glow[cell] = cell == running ? 1 : has_run ? PASSING_GLOW : fmaxf(0, fading);
    }
    board->selected = running != NO_CELL ? cells_of(running) : 0;
}

static void follow_fighters(Fight *fight, float match_s) {
    for (int32_t slot = 0; slot < fight->fighter_count; slot++) {
        fight->fighters[slot].is_alive = false;
    }
    size_t count = 0;
    const ViewObject *objects = view_objects(fight->view, &count);
    for (size_t i = 0; i < count; i++) {
        const MachineRecord *machine = view_machine(fight->view, objects[i].record.id);
        Fighter *fighter = &fight->fighters[objects[i].record.colony];
        if (machine != NULL && !(objects[i].record.flags & OBJECT_WRECK)) {
            fight->is_framed &= fighter->is_seen;
            fighter->is_seen = fighter->is_alive = true;
            fighter->object = objects[i].record;
            fighter->machine = *machine;
            fighter->pose = objects[i].pose;
        }
    }
    for (int32_t slot = 0; slot < fight->fighter_count; slot++) {
        follow_logic(&fight->fighters[slot], match_s);
    }
}

// NULL until the fight has been shown to its end.
static const M44__MatchResult *result_of(const Fight *fight) {
    const Playback *playback = fight->pace.playback;
    if (playback == NULL) {
        return session_result(fight->pace.session);
    }
    return pace_replay_tick(&fight->pace) == playback_last_tick(playback) ? playback_result(playback) : NULL;
}

static bool is_own_victory(const Fight *fight, const M44__MatchResult *result) {
    return result->has_winning_team && fight_participant(fight, fight->own_slot)->team == result->winning_team;
}

void fight_update(Fight *fight, float elapsed_s) {
    const M44__MatchResult *result = result_of(fight);
    const double ticks_per_second = pace_advance(&fight->pace, elapsed_s);
    view_advance(fight->view, elapsed_s, ticks_per_second);
    follow_fighters(fight, (float)(elapsed_s * ticks_per_second / TICKS_PER_SECOND));
    field_frame(fight, elapsed_s);
    scene_set_particle_percent(fight->scene, fight->app->settings->particles_percent);
    scene_update(fight->scene, &fight->camera, elapsed_s);
    const bool was_awaited = fight->decided_s < VERDICT_DELAY_S;
    fight->decided_s = result != NULL ? fight->decided_s + elapsed_s : 0;
    if (was_awaited && result != NULL && fight->decided_s >= VERDICT_DELAY_S && fight->own_slot >= 0) {
        audio_play(fight->app->audio, is_own_victory(fight, result) ? SOUND_VICTORY : SOUND_DEFEAT);
    }
}

static void build_pace(Fight *fight) {
    Ui *ui = fight->app->ui;
    Pace *pace = &fight->pace;
    const bool is_paused = pace_is_paused(pace);
    if (build_icon_button(ui, "pause", is_paused ? ICON_PLAY : ICON_PAUSE, TOOL_SIDE, is_paused,
                          is_paused ? _("Resume") : _("Pause")) ||
        ui_take_key(ui, SDL_SCANCODE_SPACE)) {
        pace_set_paused(pace, !is_paused);
    }
    if (!pace_is_free(pace)) {
        return;
    }
    if (build_icon_button(ui, "slower", ICON_MINUS, TOOL_SIDE, false, _("Slower")) ||
        ui_take_key(ui, SDL_SCANCODE_MINUS)) {
        pace_step(pace, -1);
    }
    UI_LABEL(ui, ui_format(ui, "×%g", (double)pace_percent(pace) / NORMAL_SPEED_PERCENT), .name = "speed",
             .font = FONT_MONO, .colour = COLOUR_DIM, .width = 44, .align = ALIGN_CENTRE);
    if (build_icon_button(ui, "faster", ICON_PLUS, TOOL_SIDE, false, _("Faster")) ||
        ui_take_key(ui, SDL_SCANCODE_EQUALS)) {
        pace_step(pace, 1);
    }
}

static void build_timeline(Fight *fight) {
    const int32_t first = playback_first_tick(fight->pace.playback);
    const int32_t length = playback_last_tick(fight->pace.playback) - first;
    float share = gauge_share(pace_replay_tick(&fight->pace) - first, length);
    if (ui_slider(fight->app->ui, "time", &share, TIMELINE_WIDTH)) {
        pace_seek(&fight->pace, first + (int32_t)lround((double)share * length));
    }
}

static FightWish build_bar(Fight *fight, const FightOffers *offers) {
    Ui *ui = fight->app->ui;
    FightWish wish = FIGHT_GOES_ON;
    UI_ROW (ui, .name = "top", .height = FIGHT_BAR_HEIGHT, .fill = COLOUR_PANEL, .padding = {FIGHT_MARGIN, 0},
            .gap = 6) {
        wish = UI_BUTTON(ui, .name = "leave", .text = offers->leave, .icon = ICON_LEFT, .look = LOOK_QUIET)
                   ? FIGHT_LEAVE
                   : wish;
        if (offers->restarts_early &&
            UI_BUTTON(ui, .name = "again", .text = offers->again, .icon = ICON_REPEAT, .look = LOOK_QUIET)) {
            wish = FIGHT_AGAIN;
        }
        UI_ROW (ui, .anchor = ANCHOR_CENTRE, .gap = 8) {
            UI_LABEL(ui, clock_text(ui, view_tick(fight->view)), .name = "clock", .font = FONT_CLOCK,
                     .colour = pace_is_paused(&fight->pace) ? COLOUR_WARNING : COLOUR_TEXT);
            UI_LABEL(ui, ui_format(ui, "/ %s", page_duration(ui, view_match(fight->view)->time_limit_s)),
                     .font = FONT_MONO, .colour = COLOUR_FAINT);
        }
        ui_spacer(ui);
        if (fight->pace.playback != NULL) {
            build_timeline(fight);
        }
        if (fight->pace.playback != NULL || (fight->own_slot >= 0 && result_of(fight) == NULL)) {
            build_pace(fight);
            ui_divider(ui);
        }
        fight->shows_whole_field ^= build_icon_button(ui, "whole-field", ICON_EYE, TOOL_SIDE, fight->shows_whole_field,
                                                      _("Show the whole field"));
    }
    UI_LEAF(ui, .height = 1, .fill = COLOUR_LINE);
    return wish;
}

static const char *describe_outcome(const Fight *fight, const M44__MatchResult *result) {
    Ui *ui = fight->app->ui;
    if (!result->has_winning_team) {
        return result->end == M44__MATCH_RESULT__END__STOPPED ? _("No result") : _("Draw");
    }
    if (fight->own_slot >= 0) {
        return is_own_victory(fight, result) ? _("Victory") : _("Defeat");
    }
    const int32_t winner = fight_participant(fight, 0)->team == result->winning_team ? 0 : 1;
    return ui_format(ui, _("%s wins"),
                     fight->fighter_count == 2 ? fighter_name(fight, winner)
                                               : page_team_name(ui, result->winning_team % MAX_COLONIES));
}

static FightWish build_verdict(const Fight *fight, const M44__MatchResult *result, const FightOffers *offers) {
    Ui *ui = fight->app->ui;
    const bool is_personal = fight->own_slot >= 0 && result->has_winning_team;
    const Colour colour = !is_personal ? COLOUR_TEXT : is_own_victory(fight, result) ? COLOUR_ACCENT : COLOUR_ERROR;
    const float room = ui_size(ui).x - FIGHT_PANEL_WIDTH - 3 * FIGHT_MARGIN;
    FightWish wish = FIGHT_GOES_ON;
    UI_ROW (ui, .name = "verdict", .look = LOOK_PANEL, .anchor = ANCHOR_BOTTOM_LEFT,
            .offset = {FIGHT_MARGIN, FIGHT_MARGIN}, .width = room, .padding = {20, 14}, .gap = 10) {
        UI_COLUMN (ui, .grow = 1, .gap = 2) {
            UI_LABEL(ui, describe_outcome(fight, result), .name = "outcome", .font = FONT_TITLE, .colour = colour,
                     .elides = true);
            UI_LABEL(ui,
                     result->ticks >= view_match(fight->view)->time_limit_s * TICKS_PER_SECOND
                         ? _("Time ran out, and the share of hit points left decided.")
                         : ui_format(ui, _("After %s"), clock_text(ui, (int32_t)result->ticks)),
                     .colour = COLOUR_DIM, .wraps = true);
        }
        wish =
            UI_BUTTON(ui, .name = "leave", .text = offers->leave, .height = 44, .min_width = 100) ? FIGHT_LEAVE : wish;
        if (offers->has_replay &&
            UI_BUTTON(ui, .name = "replay", .text = _("Replay"), .icon = ICON_EYE, .height = 44)) {
            wish = FIGHT_REPLAY;
        }
        if (UI_BUTTON(ui, .name = "again", .text = offers->again, .icon = ICON_REPEAT, .look = LOOK_PRIMARY,
                      .height = 44)) {
            wish = FIGHT_AGAIN;
        }
    }
    return wish;
}

FightWish fight_build(Fight *fight, const FightOffers *offers) {
    Ui *ui = fight->app->ui;
    const FightWish wish = build_bar(fight, offers);
    const UiResponse field = UI_LEAF(ui, .name = "field", .width = ui_size(ui).x - FIGHT_PANEL_WIDTH - FIGHT_MARGIN,
                                     .height = ui_size(ui).y - 4 * FIGHT_BAR_HEIGHT, .clickable = true);
    const int32_t clicked = field.pressed ? field_slot_at(fight, field.pointer) : -1;
    fight->watched = clicked >= 0 ? clicked : fight->watched;
    fight_panel_build(fight);
    const M44__MatchResult *result = fight->decided_s >= VERDICT_DELAY_S ? result_of(fight) : NULL;
    const FightWish last_wish = result != NULL ? build_verdict(fight, result, offers) : FIGHT_GOES_ON;
    return wish != FIGHT_GOES_ON ? wish : last_wish;
}
