#include "client/screens/colony_picker.h"

#include "client/screens/connection.h"
#include "client/screens/file_browser.h"
#include "client/screens/page.h"
#include "client/screens/workshop/store/colonies.h"
#include "client/screens/workshop/store/import.h"
#include "client/screens/workshop/visit.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/colony/packing.h"

struct ColonyPicker {
    App *app;
    int side, difficulty; // the indices of their segments
    FileBrowser *browser;
    GPtrArray *own; // of ColonyEntry: the Workshop's
    ColonyPick pick;
};

void describe_difficulties(UiOption options[ROOM_DIFFICULTY_COUNT]) {
    options[ROOM_EASY] = (UiOption){.name = "easy", .text = _("Easy"), .detail = _("Holds back a great deal")};
    options[ROOM_NORMAL] = (UiOption){.name = "normal", .text = _("Normal"), .detail = _("Holds back a little")};
    options[ROOM_HARD] = (UiOption){.name = "hard", .text = _("Hard"), .detail = _("Plays its best, and never cheats")};
}

static const FileSought colonies_sought = {import_is_colony, ICON_CPU, N_("No colonies here"),
                                           N_("“mirror44-lab new” makes one to start from.")};

ColonyPicker *colony_picker_new(App *app, PickPurpose purpose) {
    ColonyPicker *picker = g_new(ColonyPicker, 1);
    g_autofree char *library = app_colonies_folder(app);
    *picker = (ColonyPicker){.app = app,
                             .own = colonies_list(library),
                             .pick.purpose = purpose,
                             .difficulty = ROOM_NORMAL,
                             .browser = file_browser_new(app, &colonies_sought)};
    if (purpose == PICK_COMPUTER && app_is_on_public_server(app)) {
        session_list_ladder(app->session, LADDER_COLONIES);
    }
    return picker;
}

void colony_picker_free(ColonyPicker *picker) {
    file_browser_free(picker->browser);
    g_ptr_array_unref(picker->own);
    g_free(picker);
}

static void choose(ColonyPicker *picker, const char *colony) {
    picker->pick = (ColonyPick){.purpose = picker->pick.purpose,
                                .is_chosen = true,
                                .colony = colony != NULL ? ui_format(picker->app->ui, "%s", colony) : NULL,
                                .is_ally = picker->side == 1,
                                .difficulty = (RoomDifficulty)picker->difficulty};
}

const char *describe_stored_colony(Ui *ui, const Standing *colony) {
    if (colony->owner == NO_PLAYER) {
        return translate_if_any(colony->description);
    }
    const char *author = ui_format(ui, _("By %s"), colony->owner_name);
    return colony->description[0] != '\0' ? ui_format(ui, "%s · %s", author, colony->description) : author;
}

bool stored_option_build(Ui *ui, const Standing *stored, unsigned number) {
    const UiOption option = {.name = ui_format(ui, "stored-%u", number),
                             .text = ui_format(ui, "%s (%u)", stored->name, stored->rating),
                             .detail = describe_stored_colony(ui, stored),
                             .icon = ICON_TROPHY,
                             .icon_colour = COLOUR_WARNING};
    return ui_option(ui, &option, false);
}

static void build_stored(ColonyPicker *picker) {
    Ui *ui = picker->app->ui;
    size_t count = 0;
    const Standing *colonies = session_ladder(picker->app->session, LADDER_COLONIES, &count);
    unsigned shown = 0;
    for (size_t i = 0; i < count; i++) {
        const Standing *colony = &colonies[i];
        if (colony->owner != NO_PLAYER && stored_option_build(ui, colony, ++shown)) {
            choose(picker, NULL);
            picker->pick.stored_id = colony->id;
        }
    }
}

static void build_stock(ColonyPicker *picker) {
    Ui *ui = picker->app->ui;
    const ServerInfo *server = session_server(picker->app->session);
    page_heading(ui,
                 picker->pick.purpose == PICK_COMPUTER && !picker->app->is_single_player ? _("On this server")
                                                                                         : _("Stock colonies"),
                 NULL);
    PAGE_LIST (ui, .name = "stock", .grow = 1) {
        if (picker->pick.purpose == PICK_OWN && ui_option(ui,
                                                          &(UiOption){.name = "none",
                                                                      .text = _("None"),
                                                                      .detail = _("Stock designs and modules"),
                                                                      .icon = ICON_USER},
                                                          false)) {
            choose(picker, NULL);
        }
        for (size_t i = 0; i < server->colony_count; i++) {
            const StockColony *colony = &server->colonies[i];
            const char *detail = translate_if_any(colony->description);
            if (ui_option(
                    ui,
                    &(UiOption){.text = colony->name, .detail = detail, .icon = ICON_CPU, .icon_colour = COLOUR_ORE},
                    false)) {
                choose(picker, colony->name);
            }
        }
        if (picker->pick.purpose == PICK_COMPUTER) {
            build_stored(picker);
        }
    }
}

static void build_own(ColonyPicker *picker) {
    Ui *ui = picker->app->ui;
    page_heading(ui, _("Your colonies"), NULL);
    PAGE_LIST (ui, .name = "own", .max_height = 136) {
        for (unsigned i = 0; i < picker->own->len; i++) {
            const ColonyEntry *entry = picker->own->pdata[i];
            const UiOption option = {.name = strrchr(entry->folder, '/') + 1,
                                     .text = entry->name,
                                     .icon = ICON_CPU,
                                     .icon_colour = COLOUR_ACCENT};
            if (ui_option(ui, &option, false)) {
                choose(picker, entry->folder);
            }
        }
    }
}

static void build_files(ColonyPicker *picker) {
    if (picker->own->len > 0) {
        build_own(picker);
    }
    page_heading(picker->app->ui, _("A folder or .colony file of yours"), NULL);
    const char *path = file_browser_build(picker->browser);
    if (path != NULL) {
        choose(picker, path);
    }
}

static void build_role(ColonyPicker *picker) {
    Ui *ui = picker->app->ui;
    const UiOption sides[] = {{.name = "opponent", .text = _("Opponent")}, {.name = "ally", .text = _("Ally")}};
    UiOption difficulties[ROOM_DIFFICULTY_COUNT];
    describe_difficulties(difficulties);
    UI_ROW (ui, .gap = 20) {
        if (session_own_slot(picker->app->session) != NULL) {
            UI_SEGMENTS(ui, &picker->side, .name = "side", .options = sides, .count = G_N_ELEMENTS(sides),
                        .height = TALL_CONTROL_HEIGHT, .grow = 1);
        }
        UI_SEGMENTS(ui, &picker->difficulty, .name = "difficulty", .options = difficulties,
                    .count = ROOM_DIFFICULTY_COUNT, .height = TALL_CONTROL_HEIGHT, .grow = 1);
    }
}

ColonyPick colony_picker_build(ColonyPicker **open_picker) {
    static const char *const titles[] = {[PICK_COMPUTER] = N_("Add a computer colony"),
                                         [PICK_OWN] = N_("Bring your own designs and modules"),
                                         [PICK_TO_STORE] = N_("Store a colony")};
    ColonyPicker *picker = *open_picker;
    Ui *ui = picker->app->ui;
    const PickPurpose purpose = picker->pick.purpose;
    bool is_cancelled = false;
    UI_DIALOG (ui, "picker", _(titles[purpose]), purpose == PICK_TO_STORE ? 600 : 960) {
        if (purpose == PICK_COMPUTER) {
            build_role(picker);
        }
        UI_ROW (ui, .height = 400, .gap = 20, .align = ALIGN_STRETCH) {
            if (purpose != PICK_TO_STORE) {
                UI_COLUMN (ui, .grow = 1, .gap = 8) {
                    build_stock(picker);
                }
            }
            UI_COLUMN (ui, .grow = 1, .gap = 8) {
                build_files(picker);
            }
        }
        UI_ROW (ui, .gap = 12) {
            UI_LABEL(ui, _("You can also drop a colony on the window."), .font = FONT_LABEL, .colour = COLOUR_FAINT,
                     .grow = 1);
            is_cancelled = page_cancel_button(ui);
        }
    }
    const ColonyPick pick = picker->pick;
    if (pick.is_chosen || is_cancelled) {
        g_clear_pointer(open_picker, colony_picker_free);
    }
    return pick;
}
