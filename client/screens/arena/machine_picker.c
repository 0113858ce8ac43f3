#include "client/screens/arena/machine_picker.h"

#include "client/screens/arena/hardware/part_words.h"
#include "client/screens/colony_picker.h"
#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"

enum { COLUMN_WIDTH = 330, ROW_HEIGHT = 52, STOCK_COLOUR = 1 };

struct MachinePicker {
    App *app;
    const Hangar *hangar;
    Wardrobe *wardrobe;
    MachineOffer offer;
    const char *title;
};

MachinePicker *machine_picker_new(App *app, const Hangar *hangar, MachineOffer offer, const char *title) {
    if (offer == OFFER_STORED_TOO && app_is_on_public_server(app)) {
        session_list_ladder(app->session, LADDER_MACHINES);
    } else {
        offer = MIN(offer, OFFER_OWN_AND_STOCK);
    }
    const MachinePicker picker = {app, hangar, wardrobe_new(app->batch), offer, title};
    return g_memdup2(&picker, sizeof picker);
}

void machine_picker_free(MachinePicker *picker) {
    wardrobe_free(picker->wardrobe);
    g_free(picker);
}

const char *describe_hardware(Ui *ui, const Hardware *hardware, const Parts *parts) {
    const char *platform = part_name(&parts->parts[PART_PLATFORM][hardware->platform]);
    const char *right = part_name(&parts->parts[PART_MAIN_WEAPON][hardware->weapons[SLOT_RIGHT_WEAPON]]);
    const char *left = part_name(&parts->parts[PART_MAIN_WEAPON][hardware->weapons[SLOT_LEFT_WEAPON]]);
    return g_str_equal(right, left) ? ui_format(ui, "%s · %s ×2", platform, right)
                                    : ui_format(ui, "%s · %s + %s", platform, right, left);
}

void machine_summary_build(Ui *ui, Wardrobe *wardrobe, const Hangar *hangar, const Berth *berth, float portrait_side) {
    const Hardware *hardware = &berth->machine.hardware;
    if (berth->problem != NULL) {
        UI_ROW (ui, .width = portrait_side, .justify = ALIGN_CENTRE) {
            ui_icon(ui, ICON_WARNING, 22, COLOUR_ERROR);
        }
    } else {
        portrait_build(ui, portrait_of(wardrobe, hardware, hangar->parts, berth->path != NULL ? 0 : STOCK_COLOUR),
                       portrait_side);
    }
    UI_COLUMN (ui, .grow = 1, .gap = 2) {
        UI_LABEL(ui, berth->machine.name, .font = FONT_NAME, .elides = true);
        if (hangar_can_fight(hangar, berth)) {
            UI_LABEL(ui, describe_hardware(ui, hardware, hangar->parts), .font = FONT_LABEL, .colour = COLOUR_DIM,
                     .elides = true);
        } else {
            UI_LABEL(ui, berth->problem != NULL ? _("The file is damaged") : _("Too heavy to fight"),
                     .font = FONT_LABEL, .colour = COLOUR_ERROR, .elides = true);
        }
    }
}

static void build_berths(const MachinePicker *picker, const GPtrArray *berths, MachinePick *pick) {
    Ui *ui = picker->app->ui;
    for (unsigned i = 0; i < berths->len; i++) {
        const Berth *berth = berths->pdata[i];
        UI_ROW (ui, .name = berth->machine.name, .look = LOOK_QUIET, .height = ROW_HEIGHT, .padding = {4, 0}, .gap = 10,
                .disabled = !hangar_can_fight(picker->hangar, berth)) {
            pick->machine = ui_response(ui).clicked ? &berth->machine : pick->machine;
            machine_summary_build(ui, picker->wardrobe, picker->hangar, berth, ROW_HEIGHT - 8);
        }
    }
    if (berths->len == 0) {
        page_empty_note(ui, ICON_CPU, _("No machines yet"), _("Build one in the Arena tab."));
    }
}

static void build_stored(const MachinePicker *picker, MachinePick *pick) {
    Ui *ui = picker->app->ui;
    size_t count = 0;
    const Standing *machines = session_ladder(picker->app->session, LADDER_MACHINES, &count);
    unsigned shown = 0;
    for (size_t i = 0; i < count; i++) {
        if (machines[i].owner != NO_PLAYER && stored_option_build(ui, &machines[i], ++shown)) {
            pick->stored_id = machines[i].id;
        }
    }
    if (shown == 0) {
        page_empty_note(ui, ICON_TROPHY, _("Nobody is rated yet"), "");
    }
}

// `berths` is NULL for those on the server.
static void build_column(const MachinePicker *picker, const char *name, const char *heading, const GPtrArray *berths,
                         MachinePick *pick) {
    Ui *ui = picker->app->ui;
    UI_COLUMN (ui, .width = COLUMN_WIDTH, .gap = 8) {
        page_heading(ui, heading, NULL);
        PAGE_LIST (ui, .name = name, .fill = COLOUR_CARD, .grow = 1) {
            if (berths != NULL) {
                build_berths(picker, berths, pick);
            } else {
                build_stored(picker, pick);
            }
        }
    }
}

MachinePick machine_picker_build(MachinePicker **open_picker) {
    MachinePicker *picker = *open_picker;
    Ui *ui = picker->app->ui;
    const float columns = 1 + (float)picker->offer;
    MachinePick pick = {0};
    bool is_cancelled = false;
    UI_DIALOG (ui, "picker", picker->title, columns * (COLUMN_WIDTH + PAGE_GAP) + 32) {
        UI_ROW (ui, .height = 480, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            build_column(picker, "own", _("Your machines"), picker->hangar->own, &pick);
            if (picker->offer >= OFFER_OWN_AND_STOCK) {
                build_column(picker, "stock", _("Stock machines"), picker->hangar->stock_machines, &pick);
            }
            if (picker->offer == OFFER_STORED_TOO) {
                build_column(picker, "stored", _("On this server"), NULL, &pick);
            }
        }
        UI_ROW (ui, .justify = ALIGN_END) {
            is_cancelled = page_cancel_button(ui);
        }
    }
    if (pick.machine != NULL || pick.stored_id != 0 || is_cancelled) {
        g_clear_pointer(open_picker, machine_picker_free);
    }
    return pick;
}
