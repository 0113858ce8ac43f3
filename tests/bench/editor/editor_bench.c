// What the editor's work costs on a colony that is given: editor-bench COLONY FILE. Nothing is saved.
#include "client/editor/desk/checkup.h"
#include "client/editor/editor.h"
#include "client/ui/input.h"
#include "client/ui/paint.h"
#include "client/ui/pass.h"
#include "common/base/cli.h"
#include "common/base/clock.h"

#include <SDL.h>

enum { WIDTH = 1280, HEIGHT = 720, ROUNDS = 20 };

typedef struct {
    Ui *ui;
    Batch *batch;
    Editor *editor;
    double seconds;
} Bench;

static void pass(const Bench *bench) {
    ui_begin(bench->ui, "bench", (Vec2){WIDTH, HEIGHT}, 1, bench->seconds);
    editor_build(bench->editor, bench->ui, &(EditorOptions){.name = "editor"});
    ui_end(bench->ui);
}

// As the shell does: two passes for the event, and one for the frame. Returns milliseconds, the renderer's left out.
static double take(const Bench *bench, SDL_Event event) {
    const double start = clock_thread_cpu_seconds();
    ui_feed(bench->ui, &event, true);
    for (int i = 0; i < 3; i++) {
        pass(bench);
    }
    ui_draw(bench->ui);
    const double spent = clock_thread_cpu_seconds() - start;
    batch_flush(bench->batch);
    return spent * 1000;
}

static double press(const Bench *bench, SDL_Scancode key, uint16_t modifiers) {
    return take(bench, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key, .mod = modifiers}}});
}

static double type(const Bench *bench, char character) {
    return take(bench, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {character}}});
}

static void report(json_t *figures, const char *name, double milliseconds) {
    json_object_set_new(figures, name, json_real(round(milliseconds * 10) / 10));
}

// Types words at the start of the file's last line but two, which is inside a function in most files.
static void measure(Bench *bench, json_t *figures) {
    press(bench, SDL_SCANCODE_END, KMOD_LCTRL);
    for (int i = 0; i < 3; i++) {
        press(bench, SDL_SCANCODE_UP, 0);
    }
    type(bench, ' ');
    report(figures, "first_completion_ms", type(bench, 'm'));
    double space = 0;
    double first = 0;
    double later = 0;
    double look = 0;
    for (int i = 0; i < ROUNDS; i++) {
        space += type(bench, ';');
        first += type(bench, 'm');
        later += type(bench, 'o');
    }
    report(figures, "key_ms", space / ROUNDS);
    report(figures, "first_letter_ms", first / ROUNDS);
    report(figures, "later_letter_ms", later / ROUNDS);
    press(bench, SDL_SCANCODE_F, KMOD_LCTRL);
    report(figures, "find_a_letter_ms", type(bench, 'e'));
    for (int i = 0; i < ROUNDS; i++) {
        bench->seconds += 1;
        look += take(bench, (SDL_Event){0});
    }
    report(figures, "idle_frame_ms", look / ROUNDS);
}

int main(int argc, char **argv) {
    cli_parse(&(CommandLine){.name = "editor-bench",
                             .operands = "FOLDER FILE",
                             .min_operands = 2,
                             .max_operands = 2,
                             .summary = "Times the editor, in CPU time, on a colony's folder and one of its files."},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    if (stock == NULL) {
        return cli_fail(error);
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    Bench bench = {.batch = batch_new(renderer)};
    bench.ui = ui_new(bench.batch, false);
    json_t *figures = json_object();
    g_autoptr(Workspace) workspace = workspace_open(stock, argv[1], true);
    double start = clock_cpu_seconds();
    g_ptr_array_unref(checkup_finish(checkup_start(workspace)));
    report(figures, "background_check_ms", (clock_cpu_seconds() - start) * 1000);
    start = clock_thread_cpu_seconds();
    bench.editor = editor_new(&(EditorSetup){.stock = stock, .folder = argv[1]});
    editor_open(bench.editor, (CodeFile){.path = argv[2]}, 0, 0);
    editor_focus(bench.editor);
    report(figures, "open_ms", (clock_thread_cpu_seconds() - start) * 1000);
    take(&bench, (SDL_Event){0});
    measure(&bench, figures);
    report(figures, "peak_rss_mb", clock_peak_rss_mb());
    cli_print_json(figures);
    editor_free(bench.editor);
    ui_free(bench.ui);
    batch_free(bench.batch);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return EXIT_DONE;
}
