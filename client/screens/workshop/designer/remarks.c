#include "client/screens/workshop/designer/remarks.h"

#include "client/screens/workshop/designer/part_wording.h"
#include "client/ui/translate.h"
#include "common/rules/amounts.h"
#include "common/rules/design_edit.h"

static Remark describe_parameter(const Designer *designer, const DesignFault *fault) {
    Ui *ui = designer->ui;
    const Bounds bounds = design_parameter_bounds(designer->design, designer->rules, fault->parameter);
    const double factor = fault->parameter == PARAMETER_RECHARGE ? 100 : 1;
    const bool is_inside = fault->parameter == PARAMETER_RADIUS && fault->value < bounds.greatest;
    return (Remark){.title = is_inside ? _("The field is inside the hull") : _("Out of range"),
                    .text = ui_format(ui, _("It must be from %s to %s."), number_text(ui, bounds.least * factor),
                                      number_text(ui, bounds.greatest * factor)),
                    .mend = ui_format(ui, _("Set to %s"), number_text(ui, fault->value * factor))};
}

static Remark describe(const Designer *designer, const DesignFault *fault) {
    Ui *ui = designer->ui;
    const Figures *figures = &designer->figures;
    const char *mass = tonnes_text(ui, fault->mass_g);
    const char *set_mass = ui_format(ui, _("Set to %s"), mass);
    switch (fault->kind) {
    case FAULT_BLOCK_MASS:
        return (Remark){.title = designer->rules->fixed_mass_t[designer->design->blocks[fault->block].kind] > 0
                                     ? ui_format(ui, _("It always weighs %s"), mass)
                                     : ui_format(ui, _("A block weighs %s or more"), mass),
                        .mend = set_mass};
    case FAULT_PARAMETER:
        return describe_parameter(designer, fault);
    case FAULT_NEEDS_RADAR:
        return (Remark){.title = _("It needs a radar"), .mend = _("Add one")};
    case FAULT_REPEATED_BLOCK:
        return (Remark){.title = _("A unit may have only one"), .mend = _("Remove")};
    case FAULT_TOO_LIGHT:
        return (Remark){.title = _("Too light"),
                        .text = ui_format(ui, _("A unit weighs %s or more."),
                                          tonnes_text(ui, grams_of(designer->rules->hull.least_mass_t))),
                        .mend = set_mass};
    case FAULT_TOO_HEAVY:
        return (Remark){
            .title = _("Too heavy"),
            .text = ui_format(ui, _("A unit weighs %s at most."), tonnes_text(ui, figures->mass_g - fault->mass_g)),
            .mend = ui_format(ui, _("Take %s off"), mass)};
    default:
        return (Remark){
            .title = ui_format(ui, _("Overloaded by %s"), tonnes_text(ui, figures->load_g - figures->capacity_g)),
            .text = ui_format(ui, _("It carries %s. The load is %s."), tonnes_text(ui, figures->capacity_g),
                              tonnes_text(ui, figures->load_g)),
            .mend = set_mass};
    }
}

bool part_has_fault(const Designer *designer, int part) {
    for (unsigned i = 0; i < designer->faults->len; i++) {
        if (g_array_index(designer->faults, DesignFault, i).block == part) {
            return true;
        }
    }
    return false;
}

const DesignFault *part_faults_build(const Designer *designer, int part) {
    const DesignFault *mended = NULL;
    for (unsigned i = 0, shown = 0; i < designer->faults->len; i++) {
        const DesignFault *fault = &g_array_index(designer->faults, DesignFault, i);
        if (fault->block == part) {
            Remark remark = describe(designer, fault);
            remark.name = ++shown == 1 ? "fault" : ui_format(designer->ui, "fault-%u", shown);
            remark.is_error = true;
            mended = remark_build(designer->ui, &remark) == REMARK_MEND ? fault : mended;
        }
    }
    return mended;
}

static void fit_radar(Designer *designer, double range_m) {
    const int64_t step_g = TONNE / 20;
    Design *design = designer->design;
    if (!block_set_has(design_blocks(design), BLOCK_RADAR)) {
        design_add_block(design, designer->rules, BLOCK_RADAR);
    }
    const int64_t needed_g = grams_of(pow(range_m / designer->rules->radar.range_m, 2));
    for (Block *block = design->blocks; block < design->blocks + design->block_count; block++) {
        if (block->kind == BLOCK_RADAR) {
            block->mass_g = MAX(block->mass_g, (needed_g + step_g - 1) / step_g * step_g);
        }
    }
}

void oversight_build(Designer *designer) {
    Ui *ui = designer->ui;
    const Oversight oversight = figures_oversight(&designer->figures);
    const double range_m = in_metres(figures_cannon_range(&designer->figures));
    Remark remark = {.name = "oversight",
                     .title = _("It has no energy"),
                     .text = _("With no accumulator or reactor, it can neither move nor work."),
                     .mend = _("Add one")};
    if (oversight == OVERSIGHT_SHORT_SIGHT) {
        remark.title = _("It shoots further than it sees");
        remark.text = ui_format(ui, _("Past %s m, a friend must spot for it."),
                                number_text(ui, in_metres(designer->figures.sight)));
        remark.mend = _("Fit a radar");
    }
    if (oversight == OVERSIGHT_NONE || remark_build(ui, &remark) != REMARK_MEND) {
        return;
    }
    if (oversight == OVERSIGHT_SHORT_SIGHT) {
        fit_radar(designer, range_m);
    } else {
        design_add_block(designer->design, designer->rules, BLOCK_ACCUMULATOR);
    }
    designer->is_edited = true;
}
