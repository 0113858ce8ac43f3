// The campaign and the other packs: their missions at the left, and the chosen one's briefing at the right.
#include "client/screens/file_browser.h"
#include "client/screens/missions/ground_picture.h"
#include "client/screens/missions/launch.h"
#include "client/screens/missions/library.h"
#include "client/screens/missions/prose.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/screens/workshop/visit.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/file.h"

#include "client/screens/workshop/store/disk.h"

enum { LIST_WIDTH = 400, ROW_HEIGHT = 46, ACTION_HEIGHT = 48, WIDEST_TEXT = 760 };

typedef enum { ASKING_NOTHING, ASKING_TO_START_OVER, ASKING_TO_REMOVE, ASKING_TO_REPLACE } Asking;

typedef struct {
    App *app;
    GPtrArray *packs;
    Progress *progress;
    PackPlace chosen; // its pack may be a refused one, which has no missions
    bool has_starter;
    GroundPicture picture;
    FileBrowser *browser;
    Asking asking;
    char *offered; // the path of the pack that would replace the chosen one
} MissionsPage;

static MissionRecord record_of(const MissionsPage *page, PackPlace place) {
    g_autofree char *id = pack_mission_id(place.pack, place.index);
    return progress_record(page->progress, id);
}

static void choose(MissionsPage *page, PackPlace place) {
    page->chosen = place;
    ground_picture_clear(&page->picture);
    if (!place.pack || place.pack->problem)
        return;
    g_autofree char *id = pack_mission_id(place.pack, place.index);
    settings_set_text(&page->app->missions.id, id);
    page->has_starter = pack_place_has_starter(place);
    ground_picture_make(&page->picture, page->app->renderer, pack_mission(place.pack, place.index)->files);
}

static void choose_first_unwon(MissionsPage *page, const Pack *pack) {
    PackPlace place = {pack, 0};
    while (pack && place.index + 1 < pack->missions->len && record_of(page, place).is_won)
        place.index++;
    choose(page, place);
}

// `wanted` is a mission's id, a pack's path, or a stock pack's name.
static void list_packs(MissionsPage *page, const char *wanted) {
    g_clear_pointer(&page->packs, g_ptr_array_unref);
    page->packs = app_list_packs(page->app, true);
    const PackPlace place = packs_find(page->packs, wanted);
    const Pack *named = page->packs->len > 0 ? g_ptr_array_index(page->packs, 0) : NULL;
    for (guint i = 0; wanted && i < page->packs->len; i++) {
        const Pack *pack = g_ptr_array_index(page->packs, i);
        named = g_str_equal(pack->is_stock ? pack->name : pack->path, wanted) ? pack : named;
    }
    if (place.pack)
        choose(page, place);
    else
        choose_first_unwon(page, named);
}

static void play(const MissionsPage *page) {
    App *app = page->app;
    if (page->has_starter && !app_prepare_mission_colony(app, page->chosen, false))
        return;
    g_autofree char *colony = page->has_starter ? app_mission_colony_folder(app, page->chosen) : NULL;
    g_autoptr(Bundle) files = pack_place_files(page->chosen);
    app_open_mission(app, &(MissionPlan){.files = files,
                                         .colony = colony,
                                         .is_watched = page->picture.is_only_watched,
                                         .return_screen = SCREEN_MISSIONS});
}

static const char *first_file(const Bundle *files, const char *extension) {
    for (guint i = 0; i < files->files->len; i++) {
        if (file_has_extension(bundle_file(files, i)->path, extension))
            return bundle_file(files, i)->path;
    }
    return NULL;
}

static void edit(const MissionsPage *page) {
    if (!page->has_starter || !app_prepare_mission_colony(page->app, page->chosen, false))
        return;
    g_autoptr(Bundle) starter =
        mission_subfolder(pack_mission(page->chosen.pack, page->chosen.index)->files, STARTER_FOLDER);
    const char *source = first_file(starter, ".mir");
    g_autofree char *folder = app_mission_colony_folder(page->app, page->chosen);
    app_open_workshop(page->app, folder, source ? source : first_file(starter, ".design"));
}

static void *open_missions(App *app) {
    MissionsPage *page = g_new0(MissionsPage, 1);
    page->app = app;
    page->progress = app_read_progress(app);
    list_packs(page, app->missions.id);
    return page;
}

static void close_missions(void *state) {
    MissionsPage *page = state;
    g_ptr_array_unref(page->packs);
    g_clear_pointer(&page->progress, progress_free);
    g_clear_pointer(&page->browser, file_browser_free);
    ground_picture_clear(&page->picture);
    g_free(page->offered);
    g_free(page);
}

static void install(MissionsPage *page, const char *path) {
    g_autofree char *folder = app_packs_folder(page->app);
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    g_autofree char *installed = stock ? pack_install(path, folder, stock, &error) : NULL;
    if (installed)
        list_packs(page, installed);
    else
        app_show_message(page->app, _("The pack cannot be installed"), error->message);
    page->app->needs_frame = true;
}

// Asks first if an installed pack has its name, since that may be another one altogether.
static void offer(MissionsPage *page, const char *path) {
    g_autoptr(Pack) offered = pack_read(path, NULL);
    for (guint i = 0; offered && i < page->packs->len; i++) {
        const Pack *pack = g_ptr_array_index(page->packs, i);
        if (g_str_equal(pack->name, offered->name) && file_has_extension(pack->path, PACK_EXTENSION)) {
            choose_first_unwon(page, pack);
            settings_set_text(&page->offered, path);
            page->asking = ASKING_TO_REPLACE;
            return;
        }
    }
    install(page, path);
}

static void update_missions(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    MissionsPage *page = state;
    const MissionWish wish = page->app->missions.wish;
    page->app->missions.wish = WISH_NOTHING;
    if (page->app->dropped_path && !page->browser && !page->asking)
        offer(page, page->app->dropped_path);
    if (!page->chosen.pack || page->chosen.pack->problem)
        return;
    if (wish == WISH_TO_PLAY)
        play(page);
    else if (wish == WISH_TO_EDIT)
        edit(page);
}

static const char *describe_record(Ui *ui, MissionRecord record) {
    const char *time = page_duration(ui, (uint64_t)MAX(record.ticks, 0) / TICKS_PER_SECOND);
    return record.score != 0 ? ui_format(ui, "%" G_GINT64_FORMAT " · %s", record.score, time) : time;
}

static void build_mission_row(MissionsPage *page, PackPlace place) {
    Ui *ui = page->app->ui;
    const MissionRecord record = record_of(page, place);
    const bool is_chosen = place.index == page->chosen.index;
    UI_ROW (ui, .name = pack_mission(place.pack, place.index)->name, .look = LOOK_QUIET, .active = is_chosen,
            .height = ROW_HEIGHT, .padding = {12, 0}, .gap = 12) {
        UI_LABEL(ui, ui_format(ui, "%zu", place.index + 1), .font = FONT_RESOURCE, .width = 28, .align = ALIGN_END,
                 .colour = is_chosen ? COLOUR_ACCENT : COLOUR_FAINT);
        UI_COLUMN (ui, .grow = 1, .gap = 1) {
            UI_LABEL(ui, pack_place_title(place), .font = FONT_NAME, .elides = true);
            const char *summary = pack_place_phrase(place, PHRASE_SUMMARY, NULL);
            if (summary)
                UI_LABEL(ui, summary, .font = FONT_LABEL, .colour = COLOUR_DIM, .elides = true);
        }
        if (record.is_won) {
            UI_LABEL(ui, describe_record(ui, record), .name = "won", .font = FONT_MONO, .colour = COLOUR_DIM);
            ui_icon(ui, ICON_CHECK, 16, COLOUR_GOOD);
        }
        if (ui_response(ui).clicked && !is_chosen)
            choose(page, place);
    }
}

static void build_pack(MissionsPage *page, const Pack *pack) {
    Ui *ui = page->app->ui;
    size_t won = 0;
    double score = 0;
    for (size_t i = 0; i < pack->missions->len; i++) {
        const MissionRecord record = record_of(page, (PackPlace){pack, i});
        won += record.is_won;
        score += (double)record.score;
    }
    UI_COLUMN (ui, .name = ui_format(ui, "%s-%s", pack->is_stock ? "stock" : "installed", pack->name), .gap = 2) {
        UI_ROW (ui, .name = "heading", .look = LOOK_BUTTON, .height = TALL_CONTROL_HEIGHT, .padding = {12, 0},
                .gap = 10) {
            ui_icon(ui, pack == page->chosen.pack ? ICON_DOWN : ICON_RIGHT, 12, COLOUR_DIM);
            UI_LABEL(ui, pack_title(pack, language_in_use()), .font = FONT_NAME, .grow = 1, .elides = true);
            if (score != 0)
                UI_LABEL(ui, ui_format(ui, "%.0f ·", score), .name = "score", .font = FONT_MONO, .colour = COLOUR_DIM);
            if (pack->problem)
                ui_chip(ui, _("Has errors"), COLOUR_ERROR);
            else
                UI_LABEL(ui, ui_format(ui, "%zu / %u", won, pack->missions->len), .font = FONT_MONO,
                         .colour = won == pack->missions->len ? COLOUR_GOOD : COLOUR_DIM);
            if (ui_response(ui).clicked && pack != page->chosen.pack)
                choose_first_unwon(page, pack);
        }
        for (size_t i = 0; pack == page->chosen.pack && i < pack->missions->len; i++)
            build_mission_row(page, (PackPlace){pack, i});
    }
}

static void build_actions(MissionsPage *page) {
    Ui *ui = page->app->ui;
    const Pack *pack = page->chosen.pack;
    const bool has_starter = page->has_starter && !pack->problem;
    if (!pack->is_stock && g_file_test(pack->path, G_FILE_TEST_IS_REGULAR) &&
        UI_BUTTON(ui, .name = "remove", .text = _("Remove the pack"), .icon = ICON_TRASH, .height = ACTION_HEIGHT))
        page->asking = ASKING_TO_REMOVE;
    if (has_starter &&
        UI_BUTTON(ui, .name = "start-over", .text = _("Start over"), .icon = ICON_UNDO, .height = ACTION_HEIGHT,
                  .tooltip = _("Go back to the files that the mission gave you")))
        page->asking = ASKING_TO_START_OVER;
    ui_spacer(ui);
    if (has_starter && UI_BUTTON(ui, .name = "workshop", .text = _("Workshop"), .icon = ICON_REPAIR,
                                 .height = ACTION_HEIGHT, .min_width = 160))
        edit(page);
    const bool is_starting = page->app->session != NULL;
    if (!pack->problem &&
        (UI_BUTTON(ui, .name = "play", .text = is_starting ? _("Starting…") : _("Start"), .icon = ICON_PLAY,
                   .look = LOOK_PRIMARY, .height = ACTION_HEIGHT, .min_width = 200, .disabled = is_starting) ||
         (!is_starting && !page->browser && !page->asking && ui_take_key(ui, SDL_SCANCODE_RETURN))))
        play(page);
}

static void build_briefing(const MissionsPage *page) {
    Ui *ui = page->app->ui;
    const PackPlace place = page->chosen;
    const char *problem = place.pack->problem;
    UI_COLUMN (ui, .gap = 4) {
        UI_LABEL(ui, pack_title(place.pack, language_in_use()), .font = FONT_HEADING, .elides = true);
        UI_LABEL(ui, problem ? _("This pack is refused") : pack_place_title(place), .name = "title", .font = FONT_TITLE,
                 .elides = true);
    }
    UI_ROW (ui, .grow = 1, .gap = 24, .align = ALIGN_STRETCH) {
        UI_COLUMN (ui, .name = ui_format(ui, "text-%zu", place.index + 1), .grow = 1, .gap = 12, .scrolls = true,
                   .max_width = WIDEST_TEXT) {
            if (problem)
                UI_LABEL(ui, problem, .name = "problem", .font = FONT_MONO, .colour = COLOUR_ERROR, .wraps = true);
            else
                prose_build(ui, pack_place_phrase(place, PHRASE_BRIEFING, ""), FONT_LEAD);
        }
        ground_picture_build(&page->picture, ui, ui_size(ui).x / 4);
    }
}

static Answer put_question(const MissionsPage *page) {
    Ui *ui = page->app->ui;
    const char *title = pack_title(page->chosen.pack, language_in_use());
    if (page->asking == ASKING_TO_REMOVE)
        return page_confirm_deletion(ui, title);
    if (page->asking == ASKING_TO_REPLACE)
        return page_confirm_replacing(ui, title);
    return ui_question(ui, "confirm", _("Start over?"),
                       _("You get the mission's files anew. Your present ones stay among your colonies."),
                       _("Start over"), _("Cancel"));
}

static void remove_pack(MissionsPage *page) {
    g_autoptr(GError) error = NULL;
    disk_erase(page->chosen.pack->path, &error);
    if (app_check(page->app, error))
        list_packs(page, CAMPAIGN_PACK);
}

static void ask(MissionsPage *page) {
    const Answer answer = put_question(page);
    if (answer == ANSWER_YES && page->asking == ASKING_TO_START_OVER)
        app_prepare_mission_colony(page->app, page->chosen, true);
    else if (answer == ANSWER_YES && page->asking == ASKING_TO_REPLACE)
        install(page, page->offered);
    else if (answer == ANSWER_YES)
        remove_pack(page);
    page->asking = answer == ANSWER_NONE ? page->asking : ASKING_NOTHING;
}

static void build_missions(void *state) {
    static const FileSought PACKS = {pack_is_named_by, ICON_FLAG, N_("No mission packs here"),
                                     N_("A pack is a .missions file, or a folder with a pack.ini.")};
    MissionsPage *page = state;
    App *app = page->app;
    Ui *ui = app->ui;
    PAGE (app) {
        UI_ROW (ui, .gap = 8) {
            if (page_title(ui, _("Missions"), !page->browser && !page->asking))
                app->next_screen = SCREEN_MENU;
            ui_spacer(ui);
            if (UI_BUTTON(ui, .name = "install", .text = _("Install a pack"), .icon = ICON_FOLDER))
                page->browser = file_browser_new(app, &PACKS);
        }
        UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            UI_COLUMN (ui, .look = LOOK_PANEL, .width = LIST_WIDTH, .padding = {12, 12}) {
                UI_COLUMN (ui, .name = "packs", .grow = 1, .gap = 6, .scrolls = true) {
                    for (guint i = 0; i < page->packs->len; i++)
                        build_pack(page, g_ptr_array_index(page->packs, i));
                }
            }
            UI_COLUMN (ui, .name = "briefing", .look = LOOK_PANEL, .grow = 1, .padding = {24, 20}, .gap = 16) {
                if (page->chosen.pack) {
                    build_briefing(page);
                    UI_ROW (ui, .gap = 10)
                        build_actions(page);
                }
            }
        }
    }
    const char *path = page->browser ? file_browser_build_dialog(&page->browser, _("Install a pack")) : NULL;
    if (path)
        offer(page, path);
    if (page->asking != ASKING_NOTHING)
        ask(page);
}

const ScreenType missions_screen = {.name = "missions",
                                    .open = open_missions,
                                    .close = close_missions,
                                    .update = update_missions,
                                    .build = build_missions};
