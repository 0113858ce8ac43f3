#include "client/screens/missions/library.h"

#include "client/screens/workshop/visit.h"
#include "client/ui/translate.h"
#include "protocol/session/session.h"
#include "protocol/view/view.h"

#include "client/screens/workshop/store/colonies.h"

char *app_packs_folder(const App *app) {
    return g_build_filename(app->home, "missions", NULL);
}

static bool is_campaign(const Pack *pack) {
    return pack->is_stock && g_str_equal(pack->name, CAMPAIGN_PACK);
}

static int campaign_first(const void *first, const void *second) {
    return (int)is_campaign(*(const Pack *const *)second) - (int)is_campaign(*(const Pack *const *)first);
}

GPtrArray *app_list_packs(const App *app, bool checks) {
    g_autofree char *folder = app_packs_folder(app);
    g_autoptr(Stock) stock = checks ? stock_load(NULL) : NULL;
    GPtrArray *packs = packs_list(folder, stock);
    g_ptr_array_sort(packs, campaign_first);
    return packs;
}

PackPlace packs_find(const GPtrArray *packs, const char *id) {
    for (guint i = 0; id && i < packs->len; i++) {
        const Pack *pack = g_ptr_array_index(packs, i);
        for (size_t index = 0; index < pack->missions->len; index++) {
            g_autofree char *own_id = pack_mission_id(pack, index);
            if (g_str_equal(own_id, id))
                return (PackPlace){pack, index};
        }
    }
    return (PackPlace){0};
}

char *pack_place_next_id(PackPlace place) {
    const bool has_next = place.pack && place.index + 1 < place.pack->missions->len;
    return has_next ? pack_mission_id(place.pack, place.index + 1) : NULL;
}

const char *pack_place_phrase(PackPlace place, const char *key, const char *fallback) {
    const char *text = phrases_find(pack_mission(place.pack, place.index)->phrases, language_in_use(), key);
    return text ? text : fallback;
}

const char *pack_place_title(PackPlace place) {
    return pack_place_phrase(place, PHRASE_TITLE, pack_mission(place.pack, place.index)->name);
}

static char *progress_path(const App *app) {
    return g_build_filename(app->home, PROGRESS_FILE, NULL);
}

Progress *app_read_progress(App *app) {
    g_autofree char *path = progress_path(app);
    g_autoptr(GError) error = NULL;
    Progress *progress = progress_read(path, &error);
    if (!progress)
        app_show_message(app, _("Your progress cannot be read"), error->message);
    return progress;
}

void app_note_mission_result(App *app) {
    const View *view = session_view(app->session);
    const M44__MatchResult *result = session_result(app->session);
    const ViewMatch *match = view && result ? view_match(view) : NULL;
    if (!match || !match->mission || *match->mission == '\0' || (size_t)match->own_colony >= result->n_colonies ||
        !result->colonies[match->own_colony]->won)
        return;
    g_autofree char *path = progress_path(app);
    g_autoptr(GError) error = NULL;
    if (!progress_note_win(path, match->mission, view_bulletin(view)->score, result->ticks, &error))
        app_show_message(app, _("Your progress cannot be kept"), error->message);
}

static Bundle *starter_of(PackPlace place) {
    return mission_subfolder(pack_mission(place.pack, place.index)->files, STARTER_FOLDER);
}

bool pack_place_has_starter(PackPlace place) {
    g_autoptr(Bundle) starter = starter_of(place);
    return starter->files->len > 0;
}

char *app_mission_colony_folder(const App *app, PackPlace place) {
    g_autofree char *colonies = app_colonies_folder(app);
    return g_strdup_printf("%s/%s%s-%s", colonies, place.pack->is_stock ? "" : "pack-", place.pack->name,
                           pack_mission(place.pack, place.index)->name);
}

static bool set_aside(const App *app, const char *folder, GError **error) {
    g_autofree char *library = app_colonies_folder(app);
    g_autofree char *drafts = app_drafts_folder(app);
    return colonies_set_aside(library, drafts, folder, error);
}

bool app_prepare_mission_colony(App *app, PackPlace place, bool afresh) {
    g_autofree char *folder = app_mission_colony_folder(app, place);
    const bool exists = g_file_test(folder, G_FILE_TEST_EXISTS);
    if (exists && !afresh)
        return true;
    g_autoptr(Bundle) starter = starter_of(place);
    g_autoptr(GError) error = NULL;
    if ((!exists || set_aside(app, folder, &error)) && packing_write_folder(starter, folder, &error))
        return true;
    app_show_message(app, _("The mission cannot be opened"), error->message);
    return false;
}

Bundle *pack_place_files(PackPlace place) {
    Bundle *files = mission_files_in_pack(place.pack->files, pack_mission(place.pack, place.index)->name);
    g_autofree char *id = pack_mission_id(place.pack, place.index);
    mission_set_parameter(files, "id", id, NULL);
    return files;
}

void app_go_to_mission(App *app, const char *id, MissionWish wish) {
    settings_set_text(&app->missions.id, id);
    app->missions.wish = wish;
    app->next_screen = SCREEN_MISSIONS;
    app->tab = TAB_PLAY;
    app->wants_to_leave = app->session != NULL;
}
