// mirror44: the game's window.
#include "client/screens/shell.h"
#include "client/ui/translate.h"
#include "common/base/cli.h"
#include "common/base/text.h"
#include "common/colony/colony.h"
#include "missions/pack.h"
#include "protocol/replay/playback.h"

#include <errno.h>

enum { LEAST_WINDOW_SIDE = 450, MOST_WINDOW_SIDE = 8192 };

typedef struct {
    char *home, *name, *address, *replay, *mission, *window, *listing_path;
    gboolean is_skirmish, is_watched;
} Arguments;

static void clear_arguments(Arguments *arguments) {
    g_free(arguments->home);
    g_free(arguments->name);
    g_free(arguments->address);
    g_free(arguments->replay);
    g_free(arguments->mission);
    g_free(arguments->window);
    g_free(arguments->listing_path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, clear_arguments)

static void parse(Arguments *arguments, int *argc, char ***argv) {
    const GOptionEntry options[] = {
        {"skirmish", 0, 0, G_OPTION_ARG_NONE, &arguments->is_skirmish,
         "Go straight into a match in SECTOR against these colonies", NULL},
        {"watch", 0, 0, G_OPTION_ARG_NONE, &arguments->is_watched, "Watch these colonies play each other in SECTOR",
         NULL},
        {"connect", 0, 0, G_OPTION_ARG_FILENAME, &arguments->address,
         "Join a server: HOST[:PORT], or a mirror44:// invite", "ADDRESS"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &arguments->replay, "Watch a recorded match", "FILE"},
        {"mission", 0, 0, G_OPTION_ARG_FILENAME, &arguments->mission, "Go straight into the mission in this folder",
         "DIR"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &arguments->name, "Play under this name, for this run", "NAME"},
        {"home", 0, 0, G_OPTION_ARG_FILENAME, &arguments->home, "Keep the settings, key and saved games here", "DIR"},
        {"window", 0, 0, G_OPTION_ARG_FILENAME, &arguments->window, "The window's size in pixels", "WxH"},
        {"widgets", 0, 0, G_OPTION_ARG_FILENAME, &arguments->listing_path,
         "Keep a list of what is on the screen in this file", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    const CommandLine command = {.name = "mirror44",
                                 .operands = "[SECTOR COLONY...]",
                                 .summary =
                                     "A real-time strategy game in which you can program your robots. With no options, "
                                     "opens the menu.\nA COLONY is a stock name, a folder or a .colony file.",
                                 .options = options,
                                 .max_operands = INT_MAX};
    cli_parse(&command, argc, argv);
    // A desktop hands over a clicked link as the only argument.
    if (*argc == 2 && arguments->address == NULL && g_str_has_prefix((*argv)[1], "mirror44://")) {
        arguments->address = g_strdup((*argv)[--*argc]);
    }
}

static const char *misuse_of(const Arguments *arguments, int operand_count) {
    const int ways = arguments->is_skirmish + arguments->is_watched + (arguments->address != NULL) +
                     (arguments->replay != NULL) + (arguments->mission != NULL);
    if (ways > 1) {
        return "choose one of --skirmish, --watch, --connect, --replay and --mission";
    }
    if (arguments->is_skirmish && operand_count < 2) {
        return "--skirmish needs a sector and a colony, as in: --skirmish 44 swarm";
    }
    if (arguments->is_watched && operand_count < 3) {
        return "--watch needs a sector and two colonies, as in: --watch 44 swarm idle";
    }
    return operand_count > 0 && !arguments->is_skirmish && !arguments->is_watched
               ? "a sector and colonies go with --skirmish or --watch"
               : NULL;
}

static bool read_window(const char *text, Launch *launch, GError **error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    uint64_t width = 0;
    uint64_t height = 0;
    if (g_strv_length(sides) != 2) {
        return error_set(error, "--window is '%s', but must be such as 1280x720", text);
    }
    if (!cli_number("the window's width", sides[0], LEAST_WINDOW_SIDE, MOST_WINDOW_SIDE, &width, error) ||
        !cli_number("the window's height", sides[1], LEAST_WINDOW_SIDE, MOST_WINDOW_SIDE, &height, error)) {
        return false;
    }
    launch->width = (int)width;
    launch->height = (int)height;
    return true;
}

// The server would refuse a broken colony too, but its author wants the compiler's messages in the terminal.
static bool check_colonies(const SkirmishPlan *plan, int count, GError **error) {
    if (count + !plan->is_watched > MAX_COLONIES) {
        return error_set(error, "a match holds at most %d colonies", MAX_COLONIES);
    }
    g_autoptr(Stock) stock = stock_load(error);
    for (int i = 0; stock != NULL && i < count; i++) {
        g_autoptr(Colony) colony = colony_load(stock, plan->colonies[i], error);
        if (colony == NULL) {
            return false;
        }
    }
    return stock != NULL;
}

// For its author, who wants its errors in the terminal. It is played with its starter as that stands.
static bool plan_mission(const char *folder, MissionPlan *plan, char **starter_folder, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    g_autoptr(Mission) mission = stock != NULL ? mission_load(stock, folder, error) : NULL;
    if (mission == NULL || !pack_check_mission(stock, mission->files, NULL, error)) {
        return false;
    }
    g_autoptr(Bundle) starter = mission_subfolder(mission->files, STARTER_FOLDER);
    // The folder may spell the starter's name with capitals.
    g_autofree char *above = g_build_filename(starter->origin, "..", NULL);
    g_autofree char *parent = g_canonicalize_filename(above, NULL);
    g_autofree char *name = starter->files->len > 0 ? packing_find_file(parent, STARTER_FOLDER) : NULL;
    *starter_folder = name != NULL ? g_build_filename(parent, name, NULL) : NULL;
    *plan = (MissionPlan){.mission = folder, .colony = *starter_folder, .is_watched = mission->most_entrants == 0};
    return true;
}

static bool open_replay(const char *path, Launch *launch, GError **error) {
    launch->playback = playback_open(path, error);
    return launch->playback != NULL;
}

static bool make_home(const char *home, GError **error) {
    return g_mkdir_with_parents(home, 0700) == 0 ||
           error_at(error, home, 0, 0, "cannot make this folder: %s; choose another with --home", g_strerror(errno));
}

int main(int argc, char **argv) {
    g_auto(Arguments) arguments = {0};
    parse(&arguments, &argc, &argv);
    const char *misuse = misuse_of(&arguments, argc - 1);
    if (misuse != NULL) {
        return cli_usage_error("%s", misuse);
    }
    language_use("");
    if (arguments.home == NULL) {
        arguments.home = g_build_filename(g_get_user_data_dir(), "mirror44", NULL);
    }
    Launch launch = {.home = arguments.home,
                     .name = arguments.name,
                     .listing_path = arguments.listing_path,
                     .address = arguments.address};
    SkirmishPlan plan = {.difficulty = ROOM_HARD, .is_watched = arguments.is_watched, .starts_at_once = true};
    Invite invite;
    g_autoptr(GError) error = NULL;
    if ((arguments.window != NULL && !read_window(arguments.window, &launch, &error)) ||
        (arguments.name != NULL &&
         !text_check_line("--name", arguments.name, strlen(arguments.name), MAX_NAME_CHARACTERS, &error)) ||
        (arguments.address != NULL && !invite_parse(&invite, arguments.address, &error)) ||
        (argc > 1 && !cli_number("SECTOR", argv[1], 0, UINT64_MAX, &plan.sector, &error))) {
        return cli_usage_error("%s", error->message);
    }
    if (argc > 1) {
        plan.colonies = (const char *const *)argv + 2;
        launch.skirmish = &plan;
    }
    MissionPlan mission;
    g_autofree char *starter_folder = NULL;
    launch.mission = arguments.mission != NULL ? &mission : NULL;
    if (arguments.mission != NULL && !plan_mission(arguments.mission, &mission, &starter_folder, &error)) {
        return cli_fail(error);
    }
    if ((argc > 1 && !check_colonies(&plan, argc - 2, &error)) || !make_home(launch.home, &error) ||
        (arguments.replay != NULL && !open_replay(arguments.replay, &launch, &error)) || !shell_run(&launch, &error)) {
        return cli_fail(error);
    }
    return EXIT_DONE;
}
