#include "client/screens/missions/task.h"

#include "client/screens/missions/library.h"
#include "client/screens/missions/prose.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { TALLEST_TEXT = 110 };

void mission_task_clear(MissionTask *task) {
    g_free(task->folder);
    g_free(task->id);
    g_free(task->title);
    g_free(task->text);
    g_free(task->briefing);
    *task = (MissionTask){0};
}

static void look_up(MissionTask *task, const App *app, const char *folder) {
    mission_task_clear(task);
    task->folder = g_strdup(folder);
    g_autofree char *wanted = g_canonicalize_filename(folder, NULL);
    g_autoptr(GPtrArray) packs = app_list_packs(app, false);
    for (guint i = 0; i < packs->len; i++) {
        for (PackPlace place = {g_ptr_array_index(packs, i), 0}; place.index < place.pack->missions->len;
             place.index++) {
            g_autofree char *own = app_mission_colony_folder(app, place);
            g_autofree char *canonical = g_canonicalize_filename(own, NULL);
            if (!g_str_equal(canonical, wanted))
                continue;
            task->id = pack_mission_id(place.pack, place.index);
            task->title = g_strdup(pack_place_title(place));
            task->text = g_strdup(pack_place_phrase(place, PHRASE_TASK, task->title));
            task->briefing = g_strdup(pack_place_phrase(place, PHRASE_BRIEFING, ""));
            return;
        }
    }
}

bool mission_task_build(MissionTask *task, App *app, const char *folder) {
    Ui *ui = app->ui;
    if (g_strcmp0(task->folder, folder) != 0)
        look_up(task, app, folder);
    if (!task->id)
        return false;
    bool plays = false;
    UI_ROW (ui, .name = "task", .fill = colour_mix(COLOUR_PANEL, COLOUR_WARNING, 0.08F), .padding = {16, 8},
            .gap = 12) {
        ui_icon(ui, ICON_FLAG, 18, COLOUR_WARNING);
        UI_COLUMN (ui, .name = "text", .grow = 1, .gap = 5, .max_height = TALLEST_TEXT, .scrolls = true)
            prose_build(ui, task->text, FONT_CONTROL);
        task->shows_briefing |= UI_BUTTON(ui, .name = "read", .text = _("Briefing"), .icon = ICON_FILE);
        const bool is_busy = app->session != NULL && !app->is_single_player;
        plays = UI_BUTTON(ui, .name = "play", .text = _("Play the mission"), .icon = ICON_PLAY, .look = LOOK_PRIMARY,
                          .disabled = is_busy);
    }
    if (task->shows_briefing)
        task->shows_briefing = !prose_dialog_build(ui, task->title, task->briefing, _("Close"));
    return plays;
}
