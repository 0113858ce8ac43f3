#include "client/screens/missions/launch.h"

#include "client/screens/connection.h"
#include "client/ui/translate.h"
#include "missions/mission.h"

static Bundle *gather_files(const MissionPlan *plan, GError **error) {
    g_autoptr(Bundle) files = plan->files ? bundle_ref(plan->files) : mission_read(plan->mission, error);
    for (const char *const *pair = plan->parameters; files && pair && pair[0]; pair += 2) {
        if (!mission_set_parameter(files, pair[0], pair[1], error))
            return NULL;
    }
    return g_steal_pointer(&files);
}

bool app_open_mission(App *app, const MissionPlan *plan) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files = gather_files(plan, &error);
    if (!files) {
        app_show_message(app, _("The mission cannot be opened"), error->message);
        return false;
    }
    if (!app_play_alone(app))
        return false;
    RoomOptions options = room_default_options(plan->sector);
    options.slot_limit = MAX_COLONIES;
    options.allow_spectators = plan->is_watched;
    session_create_room(app->session, _("Mission"), &options, plan->is_watched);
    session_choose_mission(app->session, files);
    if (plan->colony)
        session_choose_colony(app->session, plan->colony);
    for (const char *const *colony = plan->computers; colony && *colony; colony++)
        session_add_computer(app->session, *colony, OWN_TEAM, ROOM_NORMAL);
    session_start(app->session);
    app->next_screen = plan->return_screen;
    app->skips_lobby = true;
    app->return_tab = plan->return_tab;
    return true;
}
