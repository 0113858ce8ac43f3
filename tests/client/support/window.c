#include "tests/client/support/window.h"

#include "common/base/format.h"
#include "tests/support/test.h"

#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { PATIENCE_S = 120, LOOK_PERIOD_US = 15000, SHOWN_BYTES = 2500, LISTING_COLUMNS = 7 };

// The X key code of Pause, which the program counts: see client/ui/listing_file.h.
#define MARK_KEY "127"

struct TestWindow {
    GPid display, game;
    char **environment;
    char *listing_path;
    unsigned marks; // that have been sent
    void (*work)(void *context);
    void *work_context;
};

// A failed assertion ends the test's process at once, and must leave nothing running.
static void die_with_parent(G_GNUC_UNUSED void *context) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static GPid start(const TestWindow *window, const char *const *words, GSpawnFlags flags, int *output) {
    GPid process = 0;
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_pipes_and_fds(NULL, words, (const char *const *)window->environment,
                                     flags | G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent, NULL, -1,
                                     -1, -1, NULL, NULL, 0, &process, NULL, output, NULL, &error);
    ASSERT_NO_ERROR(error);
    return process;
}

static void pass_time(const TestWindow *window) {
    if (window->work != NULL) {
        window->work(window->work_context);
    }
    g_usleep(LOOK_PERIOD_US);
}

static void assert_ends_well(const TestWindow *window, GPid process, const char *name) {
    int status = -1;
    while (waitpid(process, &status, window->work != NULL ? WNOHANG : 0) == 0) {
        pass_time(window);
    }
    ck_assert_msg(status == 0, "%s ended with wait status %d", name, status);
}

static void run(const TestWindow *window, const char *const *words) {
    assert_ends_well(window, start(window, words, G_SPAWN_STDOUT_TO_DEV_NULL, NULL), words[0]);
}

static void run_xdotool(const TestWindow *window, const char *commands) {
    g_autofree char *line = g_strconcat("timeout 60 xdotool ", commands, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    run(window, (const char *const *)words);
}

static void set_variable(TestWindow *window, const char *name, const char *value) {
    window->environment = g_environ_setenv(window->environment, name, value, true);
}

// Keys never repeat, since a busy machine may be slow to release one.
static void start_display(TestWindow *window, int width, int height) {
    g_autofree char *screen = g_strdup_printf("%dx%dx24", width, height);
    int output = -1;
    window->display = start(window,
                            ARGUMENTS("Xvfb", "-displayfd", "1", "-noreset", "-ardelay", "65000", "-nolisten", "tcp",
                                      "-extension", "GLX", "-screen", "0", screen),
                            G_SPAWN_STDERR_TO_DEV_NULL, &output);
    while (poll(&(struct pollfd){.fd = output, .events = POLLIN}, 1, 0) == 0) {
        pass_time(window);
    }
    FILE *stream = fdopen(output, "r");
    char name[16] = ":";
    ck_assert_msg(fgets(name + 1, sizeof name - 1, stream) != NULL, "Xvfb did not start");
    fclose(stream);
    set_variable(window, "DISPLAY", g_strchomp(name));
}

static void prepare_home(const char *home, const char *settings) {
    g_autofree char *path = g_build_filename(home, "settings.ini", NULL);
    g_autofree char *text = g_strconcat("[display]\nframe_limit = 8\n[match]\nedge_scrolling = off\n", settings, NULL);
    ck_assert_int_eq(g_mkdir_with_parents(home, 0700), 0);
    ck_assert(g_file_test(path, G_FILE_TEST_EXISTS) || g_file_set_contents(path, text, -1, NULL));
}

static void prepare_environment(TestWindow *window) {
    static const char *const variables[][2] = {
        {"SDL_VIDEODRIVER", "x11"},
        {"SDL_AUDIODRIVER", "none"},
        {"SDL_RENDER_DRIVER", "software"},
        {"SDL_FRAMEBUFFER_ACCELERATION", "0"},
        // Two clicks on one pixel are a double click, and no others are, whatever the machine's speed.
        {"SDL_MOUSE_DOUBLE_CLICK_TIME", "3600000"},
        {"SDL_MOUSE_DOUBLE_CLICK_RADIUS", "0"},
        {"LC_ALL", "C.UTF-8"},
        {"LANGUAGE", ""},
        {"XMODIFIERS", "@im=none"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
        {"LSAN_OPTIONS", "print_suppressions=0:suppressions='" SOURCE_DIR "/tests/client/support/leaks.supp'"},
    };
    window->environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        set_variable(window, variables[i][0], variables[i][1]);
    }
}

TestWindow *window_open(const WindowOptions *options) {
    TestWindow *window = g_new(TestWindow, 1);
    *window = (TestWindow){.work = options->work, .work_context = options->work_context};
    const int width = options->width > 0 ? options->width : 1280;
    const int height = options->height > 0 ? options->height : 720;
    g_autofree char *home = options->home != NULL ? g_strdup(options->home) : test_path("home");
    g_autofree char *size = g_strdup_printf("%dx%d", width, height);
    window->listing_path = g_build_filename(home, "widgets.tsv", NULL);
    g_unlink(window->listing_path);
    prepare_home(home, options->settings);
    prepare_environment(window);
    start_display(window, width, height);
    if (options->layout != NULL) {
        run(window, ARGUMENTS("setxkbmap", options->layout));
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, PROGRAM_DIR "/mirror44", "--home", home, "--window", size, "--widgets",
                            window->listing_path, NULL);
    for (const char *const *argument = options->arguments; argument != NULL && *argument != NULL; argument++) {
        g_strv_builder_add(builder, *argument);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    window->game = start(window, (const char *const *)words, G_SPAWN_DEFAULT, NULL);
    window_wait(window, "");
    run_xdotool(window, "search --sync --onlyvisible --class mirror44 windowfocus --sync");
    window_catch_up(window);
    return window;
}

void window_close(TestWindow *window) {
    kill(window->game, SIGTERM);
    assert_ends_well(window, window->game, "mirror44");
    kill(window->display, SIGTERM);
    waitpid(window->display, NULL, 0);
    g_strfreev(window->environment);
    g_free(window->listing_path);
    g_free(window);
}

const char *window_display_name(const TestWindow *window) {
    return g_environ_getenv(window->environment, "DISPLAY");
}

static bool path_ends_with(const char *path, const char *end) {
    const size_t before = strlen(path) - strlen(end);
    return g_str_has_suffix(path, end) && (end[0] == '\0' || before == 0 || path[before - 1] == '/');
}

GArray *window_list(TestWindow *window, const char *path) {
    GArray *widgets = g_array_new(false, false, sizeof(Widget));
    g_autofree char *listing = NULL;
    g_auto(GStrv) lines =
        g_strsplit_set(g_file_get_contents(window->listing_path, &listing, NULL, NULL) ? listing : "", "\n", 0);
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) columns = g_strsplit_set(*line, "\t", LISTING_COLUMNS);
        if (g_strv_length(columns) == LISTING_COLUMNS && path_ends_with(columns[0], path)) {
            Widget widget = {
                .x = atoi(columns[1]), .y = atoi(columns[2]), .width = atoi(columns[3]), .height = atoi(columns[4])};
            g_strlcpy(widget.path, columns[0], sizeof widget.path);
            g_strlcpy(widget.states, columns[5], sizeof widget.states);
            g_strlcpy(widget.text, columns[6], sizeof widget.text);
            g_array_append_val(widgets, widget);
        }
    }
    return widgets;
}

bool window_shows(TestWindow *window, const char *path) {
    g_autoptr(GArray) widgets = window_list(window, path);
    return widgets->len > 0;
}

static void fail_showing_screen(TestWindow *window, const char *what) {
    g_autoptr(GArray) widgets = window_list(window, "");
    for (unsigned i = 0; i < widgets->len; i++) {
        const Widget *widget = &g_array_index(widgets, Widget, i);
        if (!path_ends_with(widget->path, "label")) {
            fprintf(stderr, "%s [%s] %.100s\n", widget->path, widget->states, widget->text);
        }
    }
    ck_abort_msg("waited in vain for %s", what);
}

void window_wait_until(TestWindow *window, WindowCondition *holds, void *context, const char *what) {
    const char *patience = g_getenv("TEST_PATIENCE_S");
    const int64_t deadline =
        g_get_monotonic_time() + (int64_t)(patience != NULL ? atoi(patience) : PATIENCE_S) * G_USEC_PER_SEC;
    while (!holds(window, context)) {
        if (waitpid(window->game, NULL, WNOHANG) != 0) {
            ck_abort_msg("mirror44 ended while the test waited for %s", what);
        }
        if (g_get_monotonic_time() > deadline) {
            fail_showing_screen(window, what);
        }
        pass_time(window);
    }
}

typedef struct {
    const char *path, *text, *state;
    bool is_usable;
    Widget found;
} Search;

static bool has_state(const Widget *widget, const char *state) {
    return strstr(widget->states, state) != NULL;
}

static bool finds(TestWindow *window, void *context) {
    Search *search = context;
    g_autoptr(GArray) widgets = window_list(window, search->path);
    for (unsigned i = 0; i < widgets->len; i++) {
        const Widget *widget = &g_array_index(widgets, Widget, i);
        const bool is_usable = !has_state(widget, "disabled") && !has_state(widget, "covered");
        if (strstr(widget->text, search->text) != NULL && has_state(widget, search->state) &&
            (is_usable || !search->is_usable)) {
            search->found = *widget;
            return true;
        }
    }
    return false;
}

static Widget wait_for(TestWindow *window, Search search) {
    g_autofree char *what =
        g_strdup_printf("%s'%s' with the text '%s' and the state '%s'", search.is_usable ? "a usable " : "",
                        search.path, search.text, search.state);
    window_wait_until(window, finds, &search, what);
    return search.found;
}

Widget window_wait(TestWindow *window, const char *path) {
    return window_wait_text(window, path, "");
}

Widget window_wait_text(TestWindow *window, const char *path, const char *part) {
    return wait_for(window, (Search){.path = path, .text = part, .state = ""});
}

Widget window_wait_state(TestWindow *window, const char *path, const char *state) {
    return wait_for(window, (Search){.path = path, .text = "", .state = state});
}

static bool is_gone(TestWindow *window, void *context) {
    return !window_shows(window, ((const Search *)context)->path);
}

void window_wait_gone(TestWindow *window, const char *path) {
    g_autofree char *what = g_strdup_printf("'%s' to go", path);
    window_wait_until(window, is_gone, &(Search){.path = path}, what);
}

static bool is_reachable_control(const Widget *widget) {
    return has_state(widget, "clickable") && !has_state(widget, "covered") && !has_state(widget, "hidden") &&
           strstr(widget->path, "/popup/") == NULL;
}

static bool collide(const Widget *a, const Widget *b) {
    const bool is_nested = g_str_has_prefix(b->path, a->path) && b->path[strlen(a->path)] == '/';
    return is_reachable_control(a) && is_reachable_control(b) && !is_nested && a->x < b->x + b->width &&
           b->x < a->x + a->width && a->y < b->y + b->height && b->y < a->y + a->height;
}

void window_assert_fits(TestWindow *window) {
    g_autoptr(GArray) widgets = window_list(window, "");
    g_autoptr(GString) faults = g_string_new(NULL);
    for (unsigned i = 0; i < widgets->len; i++) {
        const Widget *widget = &g_array_index(widgets, Widget, i);
        if (has_state(widget, "clipped")) {
            g_string_append_printf(faults, "\n%s is clipped: %s", widget->path, widget->text);
        }
        for (unsigned j = i + 1; j < widgets->len; j++) {
            if (collide(widget, &g_array_index(widgets, Widget, j))) {
                g_string_append_printf(faults, "\n%s overlaps %s", widget->path,
                                       g_array_index(widgets, Widget, j).path);
            }
        }
    }
    ck_assert_uint_gt(widgets->len, 0);
    ck_assert_msg(faults->len == 0, "%.*s", SHOWN_BYTES, faults->str);
}

static bool has_counted_marks(TestWindow *window, G_GNUC_UNUSED void *context) {
    g_autoptr(GArray) lines = window_list(window, "marks");
    return lines->len > 0 && g_ascii_strtoull(g_array_index(lines, Widget, 0).text, NULL, 10) == window->marks;
}

// `commands` is empty, or ends in a space. `verb` is for the mark key, which then goes down or up `marks` times.
static void send_marked(TestWindow *window, const char *commands, const char *verb, unsigned marks) {
    g_autofree char *line = g_strconcat(commands, verb, " --delay 0 " MARK_KEY, NULL);
    run_xdotool(window, line);
    window->marks += marks;
    window_wait_until(window, has_counted_marks, NULL, "the input to be taken in");
}

// Until the next action, the screen stays as the listing now shows it.
static void hold_screen(TestWindow *window) {
    send_marked(window, "", "keydown", 1);
}

static void act(TestWindow *window, const char *commands) {
    const bool is_held = window->marks % 2 == 1;
    send_marked(window, commands, is_held ? "keyup" : "key", is_held ? 1 : 2);
}

void window_catch_up(TestWindow *window) {
    act(window, "");
}

void window_do(TestWindow *window, const char *format, ...) {
    g_autofree char *commands = NULL;
    FORMAT_ARGUMENTS(commands, format);
    g_autofree char *spaced = g_strconcat(commands, " ", NULL);
    act(window, spaced);
}

static bool has_moved(TestWindow *window, void *context) {
    const Search *before = context;
    Search now = *before;
    return finds(window, &now) && (now.found.y != before->found.y || now.found.height != before->found.height);
}

// A hidden widget is listed where it would be, which says which way to turn the wheel.
static void scroll_towards(TestWindow *window, Search *hidden) {
    g_autoptr(GArray) widgets = window_list(window, "");
    Widget scroller = {0};
    for (unsigned i = 0; i < widgets->len; i++) {
        const Widget *widget = &g_array_index(widgets, Widget, i);
        scroller =
            has_state(widget, "scrolls") && g_str_has_prefix(hidden->found.path, widget->path) ? *widget : scroller;
    }
    ck_assert_msg(scroller.height > 0, "%s is out of sight, and nothing scrolls", hidden->found.path);
    window_click_at(window, scroller.x + 2, scroller.y + scroller.height / 2, hidden->found.y < scroller.y ? 4 : 5);
    window_wait_until(window, has_moved, hidden, "a list to scroll");
}

// Gives the widget's middle for its place, and leaves the screen held.
static Widget reach(TestWindow *window, const char *path) {
    Search search = {.path = path, .text = "", .state = "", .is_usable = true};
    for (;;) {
        wait_for(window, search);
        hold_screen(window);
        if (!finds(window, &search)) {
            window_catch_up(window);
        } else if (has_state(&search.found, "hidden")) {
            scroll_towards(window, &search);
        } else {
            break;
        }
    }
    search.found.x += search.found.width / 2;
    search.found.y += search.found.height / 2;
    return search.found;
}

void window_hover(TestWindow *window, const char *path) {
    const Widget middle = reach(window, path);
    window_do(window, "mousemove %d %d", middle.x, middle.y);
}

void window_click_at(TestWindow *window, int x, int y, int button) {
    window_do(window, "mousemove %d %d click --delay 1 %d", x, y, button);
}

void window_click(TestWindow *window, const char *path) {
    const Widget middle = reach(window, path);
    window_click_at(window, middle.x, middle.y, 1);
}

void window_click_with(TestWindow *window, const char *modifier, const char *path) {
    const Widget middle = reach(window, path);
    window_do(window, "mousemove %d %d keydown %s click --delay 1 1 keyup %s", middle.x, middle.y, modifier, modifier);
}

void window_right_click(TestWindow *window, const char *path) {
    const Widget middle = reach(window, path);
    window_click_at(window, middle.x, middle.y, 3);
}

void window_choose(TestWindow *window, const char *path, const char *option) {
    g_autofree char *option_path = g_strconcat(path, "/popup/", option, NULL);
    window_click(window, path);
    window_click(window, option_path);
    window_wait_gone(window, option_path);
}

void window_fill(TestWindow *window, const char *path, const char *text) {
    window_click(window, path);
    window_wait_state(window, path, "focused");
    window_do(window, "key ctrl+a BackSpace");
    window_type(window, text);
    window_wait_text(window, path, text);
}

void window_drag(TestWindow *window, int from_x, int from_y, int to_x, int to_y) {
    window_do(window, "mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", from_x, from_y, to_x, to_y);
}

void window_key(TestWindow *window, const char *keys) {
    window_do(window, "key %s", keys);
}

void window_type(TestWindow *window, const char *text) {
    // xdotool types Return for a carriage return, and a key that few keyboards have for a line feed.
    g_autofree char *keys = g_strdelimit(g_strdup(text), "\n", '\r');
    run(window, ARGUMENTS("xdotool", "type", "--delay", "4", "--", keys));
    window_catch_up(window);
}
