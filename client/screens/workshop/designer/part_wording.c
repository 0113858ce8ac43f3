#include "client/screens/workshop/designer/part_wording.h"

#include "client/screens/match/control/wording.h"
#include "client/ui/translate.h"
#include "common/base/text.h"
#include "common/rules/amounts.h"
#include "common/rules/figures.h"

static const char *hundredths_text(Ui *ui, int64_t hundredths) {
    g_autofree char *text = text_from_decimal(ABS(hundredths), 100);
    return ui_format(ui, "%s%s", hundredths < 0 ? "−" : "", text);
}

const char *number_text(Ui *ui, double value) {
    const int64_t coarse_step = fabs(value) < 100 ? 10 : 100;
    const int64_t step = fabs(value) < 3 ? 1 : coarse_step;
    return hundredths_text(ui, llround(value * 100 / (double)step) * step);
}

const char *tonnes_text(Ui *ui, int64_t mass_g) {
    return ui_format(ui, _("%s t"), hundredths_text(ui, llround(in_tonnes(mass_g) * 100)));
}

const char *block_title(Ui *ui, BlockKind kind) {
    const char *label = block_label(kind);
    char first[8] = {0};
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(label)), first);
    return ui_format(ui, "%s%s", first, g_utf8_next_char(label));
}

const char *block_purpose(BlockKind kind) {
    static const char *const purposes[BLOCK_KIND_COUNT] = {
        [BLOCK_REACTOR] = N_("Makes energy, and charges friends that touch it."),
        [BLOCK_ACCUMULATOR] = N_("Stores energy."),
        [BLOCK_RADAR] = N_("Sees further than the hull does."),
        [BLOCK_ANALYSER] = N_("Shows the ore within the radar's range."),
        [BLOCK_SHIELD] = N_("Raises a field that takes hits first, and recovers."),
        [BLOCK_CANNON] = N_("Hits at once. The longer its range, the weaker it is."),
        [BLOCK_ROCKETS] = N_("Slow rockets that fly far, and over walls."),
        [BLOCK_DISCHARGER] = N_("Great power, at contact distance only."),
        [BLOCK_DRILL] = N_("Turns ore into concentrate."),
        [BLOCK_HOLD] = N_("Carries concentrate, wrecks and units. The chassis must bear it full."),
        [BLOCK_REPAIR] = N_("Mends a friend's armour."),
        [BLOCK_TELEPORT] = N_("Sends units to another teleport."),
        [BLOCK_REFINERY] = N_("Makes metal of concentrate and wrecks."),
        [BLOCK_FACTORY] = N_("Builds units."),
        [BLOCK_LABORATORY] = N_("Researches technologies."),
        [BLOCK_DEPOT] = N_("Makes a standing unit a site of the supply network."),
        [BLOCK_GRADER] = N_("Lays roads."),
        [BLOCK_HARBOUR] = N_("Joins its site to the sea."),
        [BLOCK_AIRFIELD] = N_("Joins its site to others by air."),
        [BLOCK_BEACON] = N_("Opens shallow water to supply."),
    };
    return purposes[kind] != NULL ? _(purposes[kind]) : NULL;
}

const char *chassis_purpose(Ui *ui, Chassis chassis, const Rules *rules) {
    static const char *const purposes[CHASSIS_COUNT] = {
        [CHASSIS_WHEELED] = N_("Fast on plain ground, but slow on sand and swamp."),
        [CHASSIS_TRACKED] = N_("Strong, and steady on any land."),
        [CHASSIS_BIPED] = N_("Jumps far and sidesteps. Standing costs energy."),
        [CHASSIS_MULTILEG] = N_("No ground slows it, and it jumps. Standing costs energy."),
        [CHASSIS_ROTOR] = N_("Flies over everything, at a great cost in energy."),
        [CHASSIS_BOAT] = N_("Carries the most, but only on water."),
    };
    const ChassisRules *figures = &rules->chassis[chassis];
    return ui_format(ui, _("%s\nA tonne of it carries %s t. Speed × %s."), _(purposes[chassis]),
                     number_text(ui, figures->load_per_t), number_text(ui, figures->speed_factor));
}

static const char *tonnes_a_second(Ui *ui, int64_t grams_a_tick) {
    return ui_format(ui, _("%s t/s"), number_text(ui, in_tonnes(grams_a_tick * TICKS_PER_SECOND)));
}

static const char *effect_of(Ui *ui, BlockKind kind, const Figures *figures) {
    if (figures->weapon_count > 0) {
        return ui_format(ui, _("%s MJ a shot · %s m"), number_text(ui, in_megajoules(figures->weapons[0].power_j)),
                         number_text(ui, in_metres(figures->range)));
    }
    switch (kind) {
    case BLOCK_REACTOR:
        return ui_format(ui, _("%s MJ/s"), number_text(ui, in_megawatts(figures->output_j)));
    case BLOCK_REPAIR:
        return ui_format(ui, _("%s MJ/s"), number_text(ui, in_megawatts(figures->repair_j)));
    case BLOCK_ACCUMULATOR:
        return ui_format(ui, _("%s MJ"), number_text(ui, in_megajoules(figures->energy_j)));
    case BLOCK_RADAR:
        return ui_format(ui, _("sees %s m"), number_text(ui, in_metres(figures->sight)));
    case BLOCK_SHIELD:
        return ui_format(ui, _("%s MJ · %s MJ/s"), number_text(ui, in_megajoules(figures->shield_j)),
                         number_text(ui, in_megawatts(figures->shield_recharge_j)));
    case BLOCK_HOLD:
        return ui_format(ui, _("carries %s"), tonnes_text(ui, figures->hold_g));
    case BLOCK_DRILL:
        return tonnes_a_second(ui, figures->drill_g);
    case BLOCK_REFINERY:
        return tonnes_a_second(ui, figures->refinery_g);
    case BLOCK_FACTORY:
        return tonnes_a_second(ui, figures->production_g);
    default:
        return "";
    }
}

// From a design of the same mass, and so of the same size, that has no other block.
const char *block_effect(Ui *ui, const Block *block, int64_t unit_mass_g, const Rules *rules) {
    Block only = *block;
    const Design alone = {.chassis_g = unit_mass_g - block->mass_g, .blocks = &only, .block_count = 1};
    g_auto(Figures) figures;
    figures_derive(&figures, &alone, rules, NULL);
    return effect_of(ui, block->kind, &figures);
}
