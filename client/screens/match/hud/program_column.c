// Who commands the selection: its module, what that is running and on whose orders, and the formation's buttons.
#include "client/screens/match/control/membership.h"
#include "client/screens/match/control/network.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { COLUMN_WIDTH = 232, CAPTION_WIDTH = 70, LINE_HEIGHT = 22, BUTTON_HEIGHT = 26 };

static void build_caption(Ui *ui, const char *text) {
    UI_LABEL(ui, text, .font = FONT_LABEL, .colour = COLOUR_DIM, .width = CAPTION_WIDTH);
}

static void build_module_list(Hud *hud, const char *present) {
    Ui *ui = hud->ui;
    for (int32_t i = 1; (size_t)i <= view_module_count(hud->view); i++) {
        const ViewModule *module = view_module(hud->view, i);
        const UiOption option = {.text = module->name,
                                 .detail =
                                     module->description[0] != '\0' ? translate_if_any(module->description) : NULL};
        if (module->level == membership_module_level(&hud->control) &&
            ui_option(ui, &option, g_str_equal(module->name, present))) {
            membership_set_module(&hud->control, module);
            ui_popup_hide(ui);
        }
    }
}

static void build_module(Hud *hud, const Running *running) {
    Ui *ui = hud->ui;
    const char *name = view_name(hud->view, running->module);
    UI_ROW (ui, .height = LINE_HEIGHT) {
        build_caption(ui, _("Module"));
        UI_ROW (ui, .name = "module", .look = LOOK_QUIET, .grow = 1, .height = LINE_HEIGHT, .padding = {6, 0},
                .tooltip = with_key(hud, _("Change the module"), KEY_MODULE)) {
            if (ui_response(ui).clicked || hud->wants_modules)
                ui_popup_show(ui);
            UI_LABEL(ui, name, .font = FONT_MONO, .grow = 1, .elides = true);
            ui_icon(ui, ICON_UP, 11, COLOUR_DIM);
            UI_POPUP (ui, ANCHOR_ABOVE)
                build_module_list(hud, name);
        }
    }
}

static void build_running(Hud *hud, const Running *running) {
    Ui *ui = hud->ui;
    const bool is_running = running->algorithm != 0 || running->interruption != 0;
    const char *text = view_name(hud->view, running->algorithm);
    if (running->interruption != 0) {
        const char *interruption = view_name(hud->view, running->interruption);
        text = running->algorithm != 0 ? ui_format(ui, "%s › %s", interruption, text) : interruption;
    }
    UI_ROW (ui, .height = LINE_HEIGHT) {
        build_caption(ui, _("Running"));
        UI_ROW (ui, .look = LOOK_CARD, .fill = is_running ? COLOUR_ACTIVE : COLOUR_PANEL, .grow = 1,
                .height = LINE_HEIGHT, .padding = {6, 0})
            UI_LABEL(ui, is_running ? text : _("nothing"), .name = "running", .font = FONT_MONO,
                     .colour = is_running ? COLOUR_ACCENT : COLOUR_FAINT, .elides = true);
    }
    UI_ROW (ui, .height = LINE_HEIGHT) {
        build_caption(ui, _("Ordered by"));
        UI_LEAF(ui, .width = 6);
        UI_LABEL(ui, ordered_by_label((OrderedBy)running->ordered_by), .name = "ordered-by", .font = FONT_CONTROL,
                 .colour = running->ordered_by == ORDERED_BY_NOBODY ? COLOUR_FAINT : COLOUR_TEXT);
    }
}

static void build_mode(Hud *hud, const Membership *membership) {
    const UiOption modes[] = {
        {"auto", _("Auto"), .detail = with_key(hud, _("Members obey only their formation"), KEY_MANUAL)},
        {"manual", _("Manual"), .detail = with_key(hud, _("They obey you, and remain members"), KEY_MANUAL)},
    };
    int chosen = membership->manual_members == membership->members ? 1 : -1;
    chosen = membership->manual_members == 0 ? 0 : chosen;
    if (UI_SEGMENTS(hud->ui, &chosen, .name = "mode", .options = modes, .count = 2, .height = BUTTON_HEIGHT + 4,
                    .grow = 1))
        membership_set_manual(&hud->control, chosen == 1);
}

static void build_formation_buttons(Hud *hud) {
    Ui *ui = hud->ui;
    const Membership membership = membership_survey(&hud->control);
    const bool joins = membership.formation != 0 && membership.lone_units > 0;
    const char *form_tip = with_key(hud,
                                    joins ? _("Add the others to this formation")
                                          : _("Make these a formation, which a module commands as one"),
                                    KEY_FORM);
    UI_ROW (ui, .gap = 4) {
        bool forms = false;
        if (membership.members == 0) {
            forms = UI_BUTTON(ui, .name = "form", .text = _("Form"), .icon = ICON_FORM, .height = BUTTON_HEIGHT + 4,
                              .grow = 1, .tooltip = form_tip);
        } else {
            build_mode(hud, &membership);
            forms = UI_BUTTON(ui, .name = "form", .icon = ICON_FORM, .height = BUTTON_HEIGHT + 4, .tooltip = form_tip);
            if (UI_BUTTON(ui, .name = "disband", .icon = ICON_DISBAND, .height = BUTTON_HEIGHT + 4,
                          .tooltip = with_key(hud, _("Disband"), KEY_DISBAND)))
                membership_disband(&hud->control);
        }
        if (forms)
            membership_form(&hud->control);
        if (object_can_be_sold(hud->view, selection_leader(&hud->control.selection)) &&
            UI_BUTTON(ui, .name = "sell", .icon = ICON_SELL, .height = BUTTON_HEIGHT + 4, .tooltip = _("Sell")))
            dialog_show(hud, DIALOG_SELL, "");
    }
}

void program_column_build(Hud *hud, const ViewObject *leader) {
    Ui *ui = hud->ui;
    const FormationRecord *commander = view_formation(hud->view, object_commander(leader));
    const Running *running = commander ? &commander->running : &leader->record.running;
    UI_COLUMN (ui, .width = COLUMN_WIDTH, .gap = 3) {
        UI_ROW (ui, .height = LINE_HEIGHT) {
            build_caption(ui, _("Formation"));
            UI_LEAF(ui, .width = 6);
            const FormationRecord *formation = view_formation(hud->view, (uint32_t)leader->record.formation);
            const int members = formation ? formation->member_count : 0;
            UI_LABEL(ui,
                     formation ? ui_format(ui, ngettext("%d member", "%d members", (unsigned long)members), members)
                               : _("none"),
                     .name = "formation", .font = FONT_CONTROL, .colour = formation ? COLOUR_TEXT : COLOUR_FAINT);
        }
        build_module(hud, running);
        build_running(hud, running);
        ui_spacer(ui);
        build_formation_buttons(hud);
    }
}
