#include "client/screens/blueprint.h"
#include "client/screens/page.h"
#include "client/screens/workshop/designer/panels.h"
#include "client/screens/workshop/designer/part_wording.h"
#include "client/ui/translate.h"
#include "common/rules/amounts.h"

enum { COLUMNS = 4 };

typedef enum {
    GAUGE_MASS,
    GAUGE_COST,
    GAUGE_SPEED,
    GAUGE_DAMAGE,
    GAUGE_LOAD,
    GAUGE_BALANCE,
    GAUGE_ENDURANCE,
    GAUGE_PROTECTION,
    GAUGE_COUNT
} GaugeKind;

static const struct {
    const char *name, *label, *unit;
    int better;   // 1 where more is, -1 where less is, 0 where neither
    double usual; // the value that half fills its bar
} gauges[GAUGE_COUNT] = {
    [GAUGE_MASS] = {"mass", N_("Mass"), N_("t"), 0, 60},
    [GAUGE_COST] = {"cost", N_("Cost"), N_("t metal"), 0, 120},
    [GAUGE_SPEED] = {"speed", N_("Speed"), N_("m/s"), 1, 8},
    [GAUGE_DAMAGE] = {"damage", N_("Damage"), N_("MJ/s"), 1, 4},
    [GAUGE_LOAD] = {"load", N_("Load used"), "%", 0, 0},
    [GAUGE_BALANCE] = {"balance", N_("Energy"), N_("MJ/s"), 1, 5},
    [GAUGE_ENDURANCE] = {"endurance", N_("Endurance"), N_("min"), 1, 120},
    [GAUGE_PROTECTION] = {"protection", N_("Protection"), N_("MJ"), 1, 100},
};

static double balance_mw(const Figures *figures, double use_mw) {
    return in_megawatts(figures->output_j) - use_mw;
}

// Infinite where the reactors keep up.
static double endurance_s(const Figures *figures, double use_mw) {
    const double balance = balance_mw(figures, use_mw);
    return balance < 0 ? in_megajoules(figures->energy_j) / -balance : INFINITY;
}

static double reading(GaugeKind kind, const Figures *figures, const Rules *rules) {
    switch (kind) {
    case GAUGE_MASS:
        return in_tonnes(figures->mass_g);
    case GAUGE_COST:
        return in_tonnes(figures->cost_g);
    case GAUGE_SPEED:
        return figures_speed_mps(figures, 0);
    case GAUGE_DAMAGE:
        return in_megawatts(figures->firepower_j);
    case GAUGE_LOAD:
        return figures->capacity_g > 0 ? ceil(100 * (double)figures->load_g / (double)figures->capacity_g) : INFINITY;
    case GAUGE_BALANCE:
        return balance_mw(figures, figures_fighting_mw(figures, rules));
    case GAUGE_ENDURANCE:
        return endurance_s(figures, figures_fighting_mw(figures, rules));
    default:
        return in_megajoules(figures->armour_j + figures->shield_j);
    }
}

static const char *reading_text(Ui *ui, GaugeKind kind, double value) {
    if (isinf(value)) {
        return "∞";
    }
    return kind == GAUGE_ENDURANCE ? page_duration(ui, (uint64_t)fabs(value)) : number_text(ui, value);
}

static const char *explain(const Designer *designer, GaugeKind kind) {
    Ui *ui = designer->ui;
    const Figures *figures = &designer->figures;
    const double moving_mw = figures_moving_mw(figures);
    const double travel_s = endurance_s(figures, moving_mw);
    switch (kind) {
    case GAUGE_MASS:
        return ui_format(ui, _("With empty holds. The hull is %s m across."),
                         number_text(ui, 2 * in_metres(figures->radius)));
    case GAUGE_COST:
        return ui_format(ui, _("A factory builds it in %s s."),
                         number_text(ui, in_tonnes(figures->mass_g) / designer->rules->factory.output_tps));
    case GAUGE_SPEED:
        return ui_format(ui, _("On plain ground. With full holds, %s m/s."),
                         number_text(ui, figures_speed_mps(figures, figures->hold_g)));
    case GAUGE_DAMAGE:
        return ui_format(ui, _("Of all its weapons together. The longest reaches %s m."),
                         number_text(ui, in_metres(figures->range)));
    case GAUGE_LOAD:
        return ui_format(ui, _("It carries %s. The load is %s."), tonnes_text(ui, figures->capacity_g),
                         tonnes_text(ui, figures->load_g));
    case GAUGE_BALANCE:
        return ui_format(ui, _("Its balance in combat: moving, firing and restoring its field. Only moving, %s MJ/s."),
                         number_text(ui, balance_mw(figures, moving_mw)));
    case GAUGE_ENDURANCE:
        return isinf(travel_s) ? _("In combat, on one charge. Moving never drains it.")
                               : ui_format(ui, _("In combat, on one charge. Only moving, it lasts %s and covers %s m."),
                                           page_duration(ui, (uint64_t)travel_s),
                                           number_text(ui, travel_s * figures_speed_mps(figures, 0)));
    default:
        return ui_format(ui, _("Armour takes %s MJ, and the field %s MJ."),
                         number_text(ui, in_megajoules(figures->armour_j)),
                         number_text(ui, in_megajoules(figures->shield_j)));
    }
}

// NULL where it is too small to tell.
static const char *difference_text(Ui *ui, GaugeKind kind, double difference) {
    if (!isfinite(difference) || fabs(difference) < (kind == GAUGE_ENDURANCE ? 1 : 0.01)) {
        return NULL;
    }
    return ui_format(ui, "%s%s", difference > 0 ? "+" : "−", reading_text(ui, kind, fabs(difference)));
}

static Colour bar_colour(GaugeKind kind, double value) {
    const Colour colours[GAUGE_COUNT] = {[GAUGE_SPEED] = COLOUR_ACCENT,
                                         [GAUGE_DAMAGE] = COLOUR_ORE,
                                         [GAUGE_BALANCE] = value < 0 ? COLOUR_WARNING : COLOUR_GOOD,
                                         [GAUGE_ENDURANCE] = COLOUR_GOOD,
                                         [GAUGE_PROTECTION] = COLOUR_SHIELD};
    return colours[kind];
}

static void build_gauge(const Designer *designer, GaugeKind kind, const Figures *saved) {
    Ui *ui = designer->ui;
    const double value = reading(kind, &designer->figures, designer->rules);
    const double difference = value - reading(kind, saved, designer->rules);
    const double share = kind == GAUGE_LOAD ? value / 100 : 1 - gauges[kind].usual / (fabs(value) + gauges[kind].usual);
    const Colour verdict = difference * gauges[kind].better > 0 ? COLOUR_GOOD : COLOUR_WARNING;
    figure_tile_build(
        ui, &(FigureTile){.name = gauges[kind].name,
                          .label = _(gauges[kind].label),
                          .value = reading_text(ui, kind, value),
                          .unit = isinf(value) ? "" : _(gauges[kind].unit),
                          .note = difference_text(ui, kind, difference),
                          .note_colour = gauges[kind].better != 0 ? verdict : COLOUR_DIM,
                          .share = (float)fmin(share, 1),
                          .bar_colour = bar_colour(kind, value),
                          .is_fault = kind == GAUGE_LOAD && designer->figures.load_g > designer->figures.capacity_g,
                          .tooltip = explain(designer, kind)});
}

static void build_footer(const Designer *designer) {
    Ui *ui = designer->ui;
    Workshop *workshop = designer->workshop;
    const Sketch *sketch = workshop->sketch;
    const unsigned errors =
        designer->faults->len + project_has_design_name(workshop->project, designer->design->name, sketch->path);
    const bool is_unsaved = sketch_is_unsaved(sketch);
    ui_icon(ui, errors > 0 ? ICON_WARNING : ICON_CHECK, 15, errors > 0 ? COLOUR_ERROR : COLOUR_GOOD);
    UI_LABEL(ui,
             errors > 0 ? ui_format(ui, ngettext("%u error to mend", "%u errors to mend", errors), errors)
                        : _("It can be built"),
             .name = "verdict", .colour = errors > 0 ? colour_mix(COLOUR_ERROR, COLOUR_WHITE, 0.35F) : COLOUR_DIM,
             .grow = 1, .wraps = true);
    ACTION_BUTTON(workshop, workshop_undo_edit, NULL, .name = "undo", .icon = ICON_UNDO,
                  .disabled = sketch->done->len == 0, .tooltip = _("Undo"));
    ACTION_BUTTON(workshop, workshop_redo_edit, NULL, .name = "redo", .icon = ICON_REDO,
                  .disabled = sketch->undone->len == 0, .tooltip = _("Redo"));
    file_menu_build(workshop, sketch->path, LOOK_BUTTON);
    ACTION_BUTTON(workshop, workshop_revert_design, NULL, .name = "revert", .text = _("Revert"),
                  .disabled = !is_unsaved, .tooltip = _("Go back to the saved design"));
    ACTION_BUTTON(workshop, workshop_save_design, NULL, .name = "save", .text = _("Save"), .look = LOOK_PRIMARY,
                  .icon = errors > 0 ? ICON_LOCK : ICON_SAVE, .min_width = 110,
                  .disabled = errors > 0 || !is_unsaved || sketch_has_conflict(sketch));
}

void figures_panel_build(Designer *designer) {
    Ui *ui = designer->ui;
    const Sketch *sketch = designer->workshop->sketch;
    g_auto(Figures) saved;
    figures_derive(&saved, sketch->saved != NULL ? sketch->saved : designer->design, designer->rules, NULL);
    UI_COLUMN (ui, .name = "figures", .look = LOOK_PANEL, .padding = {14, 14}, .gap = 8) {
        page_heading(ui, _("Derived figures"), sketch_is_unsaved(sketch) ? _("Compared with the saved design") : NULL);
        for (int first = 0; first < GAUGE_COUNT; first += COLUMNS) {
            UI_ROW (ui, .gap = 8) {
                for (int kind = first; kind < first + COLUMNS; kind++) {
                    build_gauge(designer, (GaugeKind)kind, &saved);
                }
            }
        }
        UI_ROW (ui, .gap = 6, .min_height = 36) {
            build_footer(designer);
        }
    }
}
