#include "client/screens/arena/strength.h"

#include "client/ui/translate.h"
#include "client/ui/widgets.h"

#define SETTLING_S 0.5 // with no change, before a trial begins
#define POLL_PERIOD_S 0.05

void strength_clear(Strength *strength) {
    g_clear_pointer(&strength->trial, trial_stop);
    g_clear_pointer(&strength->problem, g_free);
}

static void note_changes(Strength *strength, double seconds, const Machine *machine, const Machine *opponent,
                         ArenaStart start) {
    const bool is_same_contest = start == strength->start && machines_are_alike(opponent, &strength->opponent);
    if (is_same_contest && machines_are_alike(machine, &strength->machine)) {
        return;
    }
    strength_clear(strength);
    strength->has_tally &= is_same_contest;
    strength->has_former &= is_same_contest;
    strength->machine = *machine;
    strength->opponent = *opponent;
    strength->start = start;
    strength->is_current = false;
    strength->due_seconds = seconds + SETTLING_S;
}

static void take_tally(Strength *strength, Tally tally) {
    strength->has_former = strength->has_tally;
    strength->former = strength->tally;
    strength->tally = tally;
    strength->has_tally = strength->is_current = true;
}

bool strength_update(Strength *strength, App *app, const Hangar *hangar, const Machine *machine,
                     const Machine *opponent, ArenaStart start) {
    note_changes(strength, app->seconds, machine != NULL ? machine : &(Machine){0}, opponent, start);
    strength->due_seconds = machine != NULL ? strength->due_seconds : 0;
    g_autoptr(GError) error = NULL;
    if (strength->due_seconds > 0 && app->seconds >= strength->due_seconds) {
        strength->due_seconds = 0;
        strength->trial = trial_start(hangar, machine, opponent, start, &error);
    }
    Tally tally = {0};
    const bool has_ended = strength->trial != NULL && trial_poll(strength->trial, &tally, &error);
    if (has_ended || error != NULL) {
        strength_clear(strength);
        strength->problem = error != NULL ? g_strdup(error->message) : NULL;
        app->needs_frame = true;
    }
    if (has_ended && error == NULL) {
        take_tally(strength, tally);
    }
    if (strength->trial != NULL || strength->due_seconds > 0) {
        app->wake_seconds = app->seconds + POLL_PERIOD_S;
    }
    return has_ended && error == NULL;
}

typedef struct {
    Tally tally;
    int goal;
    float opacity;
} Gauge;

static void paint_gauge(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Gauge *gauge = subject;
    const int counts[] = {gauge->tally.wins, gauge->tally.draws, gauge->tally.losses};
    const Colour colours[] = {COLOUR_GOOD, COLOUR_DISABLED, colour_mix(COLOUR_PANEL, COLOUR_ERROR, 0.55F)};
    const float step = place.width / TRIAL_ROUNDS;
    batch_rect(batch, place, COLOUR_WELL);
    for (size_t i = 0, before = 0; i < G_N_ELEMENTS(counts); before += (size_t)counts[i++]) {
        batch_rect(batch, (Rect){place.x + step * (float)before, place.y, step * (float)counts[i], place.height},
                   colour_fade(colours[i], gauge->opacity));
    }
    if (gauge->goal > 0) {
        batch_rect(batch,
                   rect_around((Vec2){place.x + step * (float)gauge->goal, rect_centre(place).y}, 2 * ui_scale(ui),
                               place.height * 2),
                   COLOUR_TEXT);
    }
}

static const char *describe(const Strength *strength, Ui *ui, int goal) {
    if (strength->problem != NULL) {
        return strength->problem;
    }
    if (!strength->is_current) {
        return strength->trial != NULL || strength->due_seconds > 0
                   ? ui_format(ui, _("Fighting %d rounds…"), TRIAL_ROUNDS)
                   : _("Too heavy to fight");
    }
    const char *tally = ui_format(ui, _("Won %d, drawn %d, lost %d"), strength->tally.wins, strength->tally.draws,
                                  strength->tally.losses);
    return goal > 0 ? ui_format(ui, _("%s. Win %d to pass."), tally, goal) : tally;
}

void strength_build(const Strength *strength, Ui *ui, int goal) {
    const Gauge gauge = {strength->has_tally ? strength->tally : (Tally){0}, goal, strength->is_current ? 1 : 0.35F};
    const int gain = strength->is_current && strength->has_former ? strength->tally.wins - strength->former.wins : 0;
    UI_ROW (ui, .name = "strength", .grow = 1, .gap = 12,
            .tooltip = _("After each change, the machine fights many rounds against this opponent, out of sight.")) {
        UI_LABEL(ui, strength->has_tally ? ui_format(ui, "%d%%", strength->tally.wins * 100 / TRIAL_ROUNDS) : "–",
                 .name = "wins", .font = FONT_TITLE, .colour = strength->is_current ? COLOUR_TEXT : COLOUR_DISABLED,
                 .width = 72, .align = ALIGN_END);
        UI_COLUMN (ui, .grow = 1, .gap = 5) {
            UI_ROW (ui, .height = 20, .gap = 8) {
                UI_LABEL(ui, describe(strength, ui, goal), .name = "tally", .font = FONT_LABEL,
                         .colour = strength->problem != NULL ? COLOUR_ERROR : COLOUR_DIM, .grow = 1, .elides = true);
                if (gain != 0) {
                    ui_chip(ui, ui_format(ui, _("%+d since the last change"), gain),
                            gain > 0 ? COLOUR_GOOD : COLOUR_ERROR);
                }
            }
            UI_LEAF(ui, .height = 7, .paint = paint_gauge, .subject = ui_keep(ui, &gauge, sizeof gauge));
        }
    }
}
