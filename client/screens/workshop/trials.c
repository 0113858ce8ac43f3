#include "client/screens/workshop/trials.h"

#include "client/screens/connection.h"
#include "client/screens/missions/launch.h"
#include "client/screens/missions/library.h"
#include "client/ui/translate.h"

#define SPARRING_PARTNER "swarm"

static bool is_ready(Workshop *workshop) {
    if (!workshop_save_all(workshop)) {
        return false;
    }
    if (workshop->project->problem != NULL) {
        app_show_message(workshop->app, _("This colony cannot play yet"), workshop->project->problem);
    }
    return workshop->project->problem == NULL;
}

void workshop_try_design(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    if (is_ready(workshop) && workshop->sketch != NULL) {
        app_open_mission(workshop->app,
                         &(MissionPlan){.mission = "range",
                                        .parameters = (const char *[]){"design", workshop->sketch->design->name, NULL},
                                        .colony = workshop->project->entry->folder,
                                        .return_screen = workshop->app->next_screen,
                                        .return_tab = TAB_WORKSHOP});
    }
}

static void open_skirmish(Workshop *workshop, bool is_watched) {
    if (!is_ready(workshop)) {
        return;
    }
    const char *folder = workshop->project->entry->folder;
    const char *const colonies[] = {folder, SPARRING_PARTNER, NULL};
    app_open_skirmish(workshop->app, &(SkirmishPlan){.sector = random_sector_number(),
                                                     .colonies = is_watched ? colonies : colonies + 1,
                                                     .own_colony = is_watched ? NULL : folder,
                                                     .difficulty = is_watched ? ROOM_HARD : ROOM_EASY,
                                                     .is_watched = is_watched,
                                                     .starts_at_once = true});
    workshop->app->skips_lobby = workshop->app->session != NULL;
    workshop->app->return_tab = TAB_WORKSHOP;
}

void workshop_play_skirmish(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    open_skirmish(workshop, false);
}

void workshop_watch_match(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    open_skirmish(workshop, true);
}

void workshop_play_mission(Workshop *workshop, const char *subject) {
    if (is_ready(workshop)) {
        app_go_to_mission(workshop->app, subject, WISH_TO_PLAY);
    }
}
