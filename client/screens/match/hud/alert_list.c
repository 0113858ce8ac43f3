// The latest alerts, at the top right. A click goes to the place, or opens the details.
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"

enum { MAX_SHOWN = 5, LEAST_WIDTH = 240, GREATEST_WIDTH = 330 };

static void build_tone(Ui *ui, AlertTone tone) {
    const struct {
        Icon icon;
        Colour colour;
    } looks[] = {
        [ALERT_GOOD] = {ICON_CHECK, COLOUR_GOOD},         [ALERT_INFO] = {ICON_INFO, COLOUR_SHIELD},
        [ALERT_CAUTION] = {ICON_WARNING, COLOUR_WARNING}, [ALERT_DANGER] = {ICON_WARNING, COLOUR_ERROR},
        [ALERT_FAULT] = {ICON_CODE, COLOUR_ERROR},        [ALERT_BEACON] = {ICON_FLAG, COLOUR_WARNING},
        [ALERT_PROPOSAL] = {ICON_TREATY, COLOUR_WARNING},
    };
    ui_icon(ui, looks[tone].icon, 14, looks[tone].colour);
}

static void build_alert(Hud *hud, const Alert *alert, size_t position) {
    Ui *ui = hud->ui;
    UI_ROW (ui, .name = numbered(ui, "alert", position), .look = LOOK_CARD, .fill = colour_fade(COLOUR_PANEL, 0.92F),
            .border = COLOUR_LINE, .clickable = true, .min_width = LEAST_WIDTH, .max_width = GREATEST_WIDTH,
            .height = 30, .padding = {10, 0}, .gap = 8,
            .tooltip = alert->has_place && !alert->detail ? with_key(hud, _("Look there"), KEY_GO_TO_ALERT) : NULL) {
        build_tone(ui, alert->tone);
        UI_LABEL(ui, alert->count > 1 ? ui_format(ui, "%s ×%u", alert->text, alert->count) : alert->text,
                 .font = FONT_CONTROL, .grow = 1, .elides = true);
        UI_LABEL(ui, clock_text(ui, alert->tick), .font = FONT_MONO_SMALL, .colour = COLOUR_FAINT);
        if (ui_response(ui).pressed && alert->has_place)
            viewpoint_centre_on(&hud->viewpoint, alert->place);
        hud->supply.shows_diplomacy |= ui_response(ui).clicked && alert->tone == ALERT_PROPOSAL;
        if (ui_response(ui).clicked && alert->detail)
            dialog_show(hud, DIALOG_DETAIL, alert->detail);
    }
}

void alert_list_build(Hud *hud) {
    size_t shown = 0;
    UI_COLUMN (hud->ui, .name = "alerts", .gap = 6) {
        for (size_t i = 0; i < hud->alerts.count && shown < MAX_SHOWN; i++) {
            if (alert_is_shown(&hud->alerts.list[i]))
                build_alert(hud, &hud->alerts.list[i], ++shown);
        }
    }
}
