// The Arena tab: the hall, or the workbench of the machine or lesson that was chosen there.
#include "client/screens/arena/entry.h"
#include "client/screens/arena/hall.h"
#include "client/screens/arena/workbench.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/ui/translate.h"

// It has a hall or a bench, unless the game's data is damaged.
typedef struct {
    App *app;
    Hangar *hangar;
    Wardrobe *wardrobe;
    GPtrArray *lessons;
    Hall *hall;
    Workbench *bench;
    unsigned next_lesson; // the one after that on the bench
} ArenaScreen;

static void enter_hall(ArenaScreen *screen) {
    g_clear_pointer(&screen->bench, workbench_close);
    screen->hall = hall_new(screen->app, screen->hangar, screen->wardrobe, screen->lessons);
}

static void enter_lesson(ArenaScreen *screen, const Lesson *lesson) {
    g_clear_pointer(&screen->bench, workbench_close);
    screen->bench = workbench_open_lesson(screen->app, screen->hangar, screen->wardrobe, lesson);
    g_ptr_array_find(screen->lessons, lesson, &screen->next_lesson);
    screen->next_lesson++;
}

static void *open_arena(App *app) {
    ArenaScreen *screen = g_new(ArenaScreen, 1);
    *screen = (ArenaScreen){.app = app, .hangar = app_open_hangar(app), .wardrobe = wardrobe_new(app->batch)};
    g_autoptr(GError) error = NULL;
    if (screen->hangar != NULL) {
        screen->lessons = garage_lessons(screen->hangar->parts, language_in_use(), &error);
    }
    if (screen->lessons != NULL) {
        enter_hall(screen);
    } else if (error != NULL) {
        app_show_message(app, _("Cannot open the arena"), error->message);
    }
    app->tab = screen->hall != NULL ? app->tab : TAB_PLAY;
    return screen;
}

static void close_arena(void *state) {
    ArenaScreen *screen = state;
    g_clear_pointer(&screen->bench, workbench_close);
    g_clear_pointer(&screen->hall, hall_free);
    g_clear_pointer(&screen->lessons, g_ptr_array_unref);
    g_clear_pointer(&screen->hangar, hangar_free);
    wardrobe_free(screen->wardrobe);
    g_free(screen);
}

static void update_arena(void *state, float elapsed_seconds) {
    const ArenaScreen *screen = state;
    if (screen->bench != NULL) {
        workbench_update(screen->bench, elapsed_seconds);
    } else if (screen->hall != NULL) {
        hall_update(screen->hall);
    }
}

static void build_hall(ArenaScreen *screen) {
    HallChoice choice = {0};
    PAGE (screen->app) {
        choice = hall_build(screen->hall);
    }
    if (choice.lesson != NULL) {
        enter_lesson(screen, choice.lesson);
    } else if (choice.berth != NULL) {
        screen->bench = workbench_open(screen->app, screen->hangar, screen->wardrobe, choice.berth, choice.is_new);
    }
    if (screen->bench != NULL) {
        g_clear_pointer(&screen->hall, hall_free);
    }
}

static void build_arena(void *state) {
    ArenaScreen *screen = state;
    if (screen->hall != NULL) {
        build_hall(screen);
        return;
    }
    const BenchWish wish = screen->bench != NULL ? workbench_build(screen->bench) : BENCH_STAY;
    if (wish == BENCH_NEXT_LESSON && screen->next_lesson < screen->lessons->len) {
        enter_lesson(screen, screen->lessons->pdata[screen->next_lesson]);
    } else if (wish != BENCH_STAY) {
        enter_hall(screen);
    }
}

static void draw_arena(void *state) {
    const ArenaScreen *screen = state;
    if (screen->bench != NULL) {
        workbench_draw(screen->bench);
    }
}

const ScreenType arena_screen = {.name = "arena",
                                 .open = open_arena,
                                 .close = close_arena,
                                 .update = update_arena,
                                 .build = build_arena,
                                 .draw = draw_arena};
