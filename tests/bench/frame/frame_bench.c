// Times the match screen on a battle that a private server runs: the player selects every fighter and attack-moves.
//
// Building a frame is all that the client's own thread does before handing it to SDL: taking in packets, the scene, the
// interface, textures and vertices. The whole frame adds the other threads and the renderer, which with no GPU is most
// of it.
#include "client/screens/connection.h"
#include "client/screens/display.h"
#include "client/screens/match/control/viewpoint.h"
#include "client/screens/match/match_screen.h"
#include "client/ui/paint.h"
#include "client/ui/pass.h"
#include "common/base/cli.h"
#include "common/base/clock.h"
#include "common/base/compare.h"
#include "common/base/file.h"
#include "protocol/view/view.h"
#include "tests/bench/frame/battle.h"

#include "client/screens/missions/launch.h"
#include <SDL.h>
#include <glib/gstdio.h>

enum {
    CROWD_UNITS = 5800,      // of which the player sees 5,000 or more
    SELECTION_UNITS = 14600, // of which 10,000 are selected
    USUAL_UNITS = 150,
    GREAT_BATTLE_UNITS = 20000,
    ARMIES_MET_TICK = 20 * TICKS_PER_SECOND,
    WARM_UP_FRAMES = 40,
    FRAME_MS = 16,
    LEAST_MEASURED_FRAMES = 50,
    MEASURED_TICKS = 10 * TICKS_PER_SECOND, // so that a fast machine sees as much of the battle as a slow one
};

typedef struct {
    const char *name;
    int units; // 0 for the great battle, which is only watched
    int width, height;
    // Only a corner of the window is filled, so that frames come about as often as with a GPU. Every vertex is still
    // made and handed to the renderer.
    bool spares_pixels;
} Case;

typedef struct {
    double building_ms, whole_ms;
    size_t vertices, draw_calls;
} FrameCost;

static FrameCost run_frame(App *app, void *screen) {
    SDL_PumpEvents();
    const double before = app->seconds;
    app->seconds = (double)g_get_monotonic_time() / G_USEC_PER_SEC;
    const double process_start = clock_cpu_seconds();
    const double thread_start = clock_thread_cpu_seconds();
    session_poll(app->session);
    match_screen.update(screen, (float)fmin(app->seconds - before, 1));
    ui_begin(app->ui, match_screen.name, app->size, ui_scale_for(app->size, 0), app->seconds);
    match_screen.build(screen);
    ui_end(app->ui);
    SDL_RenderClear(app->renderer);
    match_screen.draw(screen);
    ui_draw(app->ui);
    const double building_s = clock_thread_cpu_seconds() - thread_start;
    batch_flush(app->batch);
    SDL_RenderPresent(app->renderer);
    const BatchTotals totals = batch_take_totals(app->batch);
    return (FrameCost){1000 * building_s, 1000 * (clock_cpu_seconds() - process_start), totals.vertices,
                       totals.draw_calls};
}

static void press_key(void *screen, const Settings *settings, KeyAction action) {
    const SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = settings->keys.actions[action].scancode}};
    match_screen.handle_event(screen, &event);
}

static void attack(App *app, void *screen) {
    press_key(screen, app->settings, KEY_SELECT_FIGHTERS);
    press_key(screen, app->settings, KEY_PALETTE_5);
    const SDL_Event click = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                        .button = SDL_BUTTON_LEFT,
                                        .x = (int)app->size.x - 10,
                                        .y = (int)app->size.y / 2}};
    match_screen.handle_event(screen, &click);
}

static void zoom_out_to_field(App *app, void *screen, int units) {
    const double usual_height_m = 900 / CAMERA_DEFAULT_PIXELS_PER_METRE;
    for (int notch = 0; usual_height_m * pow(VIEWPOINT_ZOOM_PER_NOTCH, notch + 0.5) < battle_height_m(units); notch++)
        press_key(screen, app->settings, KEY_ZOOM_OUT);
}

static size_t count_objects(const Session *session) {
    size_t count = 0;
    view_objects(session_view(session), &count);
    return count;
}

static bool await_units(App *app, int units, GError **error) {
    while (!session_view(app->session) || count_objects(app->session) < (size_t)units * 2 / 3) {
        session_wait(&app->session, 1);
        session_poll(app->session);
        size_t count = 0;
        const SessionEvent *events = session_events(app->session, &count);
        if (count > 0 && events[0].kind == SESSION_EVENT_REFUSED)
            return error_set(error, "%s %s", events[0].problem.reason, events[0].problem.detail);
        if (session_status(app->session) == SESSION_CLOSED)
            return error_set(error, "%s", session_failure(app->session).reason);
    }
    return true;
}

static bool enter_great_battle(App *app, GError **error) {
    if (!app_open_mission(app, &(MissionPlan){.mission = "great-battle", .is_watched = true}))
        return error_set(error, "%s", app->message);
    return await_units(app, GREAT_BATTLE_UNITS, error);
}

// Holds the match still until the whole battle has arrived.
static bool enter_match(App *app, int units, GError **error) {
    g_autofree char *save_path = g_build_filename(app->home, "battle.save", NULL);
    g_autoptr(GBytes) save = battle_save(units, error);
    if (!save || !file_write(save_path, g_bytes_get_data(save, NULL), g_bytes_get_size(save), error))
        return false;
    if (!app_play_alone(app))
        return error_set(error, "%s", app->message);
    session_load_match(app->session, save_path);
    session_set_pace(app->session, true, NORMAL_SPEED_PERCENT);
    return await_units(app, units, error);
}

static int by_building_time(const void *first, const void *second) {
    const FrameCost *a = first;
    const FrameCost *b = second;
    return COMPARE(a->building_ms, b->building_ms);
}

static bool is_before(const App *app, int32_t tick) {
    return session_status(app->session) != SESSION_CLOSED && view_tick(session_view(app->session)) < tick;
}

static void begin_attack(App *app, void *screen, const Case *bench) {
    if (bench->spares_pixels)
        SDL_RenderSetViewport(app->renderer, &(SDL_Rect){.w = 16, .h = 16});
    zoom_out_to_field(app, screen, bench->units);
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++) {
        run_frame(app, screen);
        SDL_Delay(FRAME_MS);
    }
    attack(app, screen);
    session_set_pace(app->session, false, NORMAL_SPEED_PERCENT);
}

static json_t *measure(App *app, const Case *bench) {
    void *screen = match_screen.open(app);
    run_frame(app, screen);
    if (bench->units > 0)
        begin_attack(app, screen, bench);
    while (bench->units == 0 && is_before(app, ARMIES_MET_TICK))
        run_frame(app, screen);
    const int32_t first_tick = view_tick(session_view(app->session));
    g_autoptr(GArray) costs = g_array_new(false, false, sizeof(FrameCost));
    FrameCost sum = {0};
    const double start_s = app->seconds;
    while (costs->len < LEAST_MEASURED_FRAMES || is_before(app, first_tick + MEASURED_TICKS)) {
        const FrameCost cost = run_frame(app, screen);
        g_array_append_val(costs, cost);
        sum = (FrameCost){sum.building_ms + cost.building_ms, sum.whole_ms + cost.whole_ms,
                          sum.vertices + cost.vertices, sum.draw_calls + cost.draw_calls};
    }
    match_screen.close(screen);
    g_array_sort(costs, by_building_time);
    const guint frames = costs->len;
    SDL_RendererInfo renderer;
    SDL_GetRendererInfo(app->renderer, &renderer);
    return json_pack("{sI ss sf sf sf sf sf sI sI}", "objects", (json_int_t)count_objects(app->session), "renderer",
                     renderer.name, "build_ms_mean", sum.building_ms / frames, "build_ms_p95",
                     g_array_index(costs, FrameCost, frames * 95 / 100).building_ms, "frame_cpu_ms_mean",
                     sum.whole_ms / frames, "frames_per_second", frames / (app->seconds - start_s), "ticks_per_second",
                     (view_tick(session_view(app->session)) - first_tick) / (app->seconds - start_s), "vertices",
                     (json_int_t)(sum.vertices / frames), "draw_calls", (json_int_t)(sum.draw_calls / frames));
}

static json_t *run_case(const Case *bench, const char *home, GError **error) {
    App app = {.home = home, .settings = settings_load(home, NULL)};
    json_t *figures = NULL;
    if (display_open(&app, bench->width, bench->height, error)) {
        app.batch = batch_new(app.renderer);
        app.ui = ui_new(app.batch, false);
        const bool entered =
            bench->units > 0 ? enter_match(&app, bench->units, error) : enter_great_battle(&app, error);
        figures = entered ? measure(&app, bench) : NULL;
        app_disconnect(&app);
        ui_free(app.ui);
        batch_free(app.batch);
    }
    display_close(&app);
    settings_free(app.settings);
    return figures;
}

static void remove_home(const char *home) {
    g_autoptr(GPtrArray) names = file_list_folder(home, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(home, g_ptr_array_index(names, i), NULL);
        g_unlink(path);
    }
    g_rmdir(home);
}

int main(int argc, char **argv) {
    static const Case CASES[] = {{"crowd", CROWD_UNITS, 1920, 1080, true},
                                 {"usual", USUAL_UNITS, 1280, 720, false},
                                 {"selection", SELECTION_UNITS, 1920, 1080, true},
                                 {"battle", 0, 1280, 720, false}};
    const CommandLine command = {
        .name = "frame-bench",
        .operands = "crowd|usual|selection|battle",
        .summary = "Times the frames of a battle: 5,000 units at 1920x1080, 150 at 1280x720, 10,000 selected, or the "
                   "great battle. Prints JSON. Needs a display, which may be xvfb-run's.",
        .min_operands = 1,
        .max_operands = 1};
    cli_parse(&command, &argc, &argv);
    const Case *bench = CASES;
    while (!g_str_equal(argv[1], bench->name))
        if (++bench == CASES + G_N_ELEMENTS(CASES))
            return cli_usage_error("choose one of %s", command.operands);

    g_autoptr(GError) error = NULL;
    g_autofree char *home = g_dir_make_tmp("frame-bench-XXXXXX", &error);
    json_t *figures = home ? run_case(bench, home, &error) : NULL;
    if (home)
        remove_home(home);
    if (!figures)
        return cli_fail(error);
    cli_print_json(figures);
    return EXIT_DONE;
}
