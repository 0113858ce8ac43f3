// Asks before a harbour, or the selection, is sold.
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/supply/signs.h"
#include "client/screens/match/supply/supply.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "common/rules/amounts.h"
#include "common/rules/figures.h"

typedef struct {
    GArray *units; // of uint32_t
    double refund_t;
    bool serves_network;
} Sale;

static void add_to_sale(Sale *sale, const View *view, const ViewObject *unit) {
    if (!unit || !object_can_be_sold(view, unit))
        return;
    const SupplyRules *rules = network_rules(view);
    g_auto(Figures) figures = {0};
    figures_derive(&figures, object_design(view, unit), &view_match(view)->rules, &(TechLevels){0});
    g_array_append_vals(sale->units, &unit->record.id, 1);
    sale->refund_t += in_tonnes(figures.cost_g) * rules->refund_share;
    for (Duty duty = 0; duty < DUTY_COUNT; duty++)
        sale->serves_network |= duty != DUTY_GRADER && (figures.blocks & rules->duties[duty]);
}

static Answer ask(Hud *hud, const Sale *sale) {
    Ui *ui = hud->ui;
    const char *title = sale->units->len == 1
                            ? ui_format(ui, _("Sell %s?"), unit_title(hud, g_array_index(sale->units, uint32_t, 0)))
                            : ui_format(ui, _("Sell the selected units (%u)?"), sale->units->len);
    const char *text =
        ui_format(ui, _("%.0f t of metal come back, if one of your sites is near enough to take it."), sale->refund_t);
    if (sale->serves_network)
        text = ui_format(ui, "%s %s", text, _("Every route that depends on it ends at once."));
    return ui_question(ui, "sell", title, text, _("Sell"), _("Keep"));
}

void sale_dialog_build(Hud *hud) {
    if (hud->dialogs.shown != DIALOG_SELL)
        return;
    const Selection *selection = &hud->control.selection;
    g_autoptr(GArray) units = g_array_new(false, false, sizeof(uint32_t));
    Sale sale = {.units = units};
    add_to_sale(&sale, hud->view, view_object(hud->view, hud->supply.unit_for_sale));
    for (size_t i = 0; hud->supply.unit_for_sale == 0 && i < selection_count(selection); i++)
        add_to_sale(&sale, hud->view, selection_object(selection, i));
    const Answer answer = units->len > 0 ? ask(hud, &sale) : ANSWER_NO;
    if (answer == ANSWER_YES)
        COMMAND_SEND(&hud->control.sink, SELL, .units = units);
    if (answer != ANSWER_NONE) {
        hud->supply.unit_for_sale = 0;
        dialog_show(hud, DIALOG_NONE, "");
    }
}
