#include "tests/client/editor/sitting.h"

#include "client/ui/input.h"
#include "client/ui/listing.h"
#include "client/ui/paint.h"
#include "client/ui/pass.h"

#include <SDL.h>

enum { WIDTH = 720, HEIGHT = 480, CELL_WIDTH = 9 };

static void pass(Sitting *sitting) {
    ui_begin(sitting->ui, "test", (Vec2){WIDTH, HEIGHT}, 1, sitting->seconds);
    const int gutter_line = editor_build(sitting->editor, sitting->ui, &sitting->options).gutter_line;
    sitting->gutter_line = gutter_line > 0 ? gutter_line : sitting->gutter_line;
    ui_end(sitting->ui);
    g_free(sitting->listing);
    sitting->listing = ui_listing(sitting->ui);
}

void store(const char *name, const char *bytes) {
    g_autofree char *path = g_build_filename("colony", name, NULL);
    g_free(test_write(path, bytes));
}

Sitting *sitting_new(const char *text) {
    store("colony.ini", "[colony]\nname = Test\n");
    if (text != NULL) {
        store("main.mir", text);
    }
    g_autofree char *home = test_path("");
    return sitting_in(home);
}

Sitting *sitting_in(const char *home) {
    // For the clipboard.
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    ck_assert_int_eq(SDL_VideoInit(NULL), 0);
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autofree char *folder = g_build_filename(home, "colony", NULL);
    g_autofree char *drafts = g_build_filename(home, "drafts", NULL);
    Sitting *sitting = g_new(Sitting, 1);
    *sitting = (Sitting){.canvas = canvas_new(WIDTH, HEIGHT),
                         .editor = editor_new(&(EditorSetup){stock, folder, .drafts_folder = drafts}),
                         .options.name = "editor"};
    sitting->ui = ui_new(sitting->canvas->batch, true);
    editor_open(sitting->editor, (CodeFile){.path = "main.mir"}, 0, 0);
    editor_focus(sitting->editor);
    pass(sitting);
    pass(sitting);
    return sitting;
}

void sitting_free(Sitting *sitting) {
    editor_free(sitting->editor);
    ui_free(sitting->ui);
    canvas_free(sitting->canvas);
    g_free(sitting->listing);
    g_free(sitting);
}

void sitting_wait(Sitting *sitting) {
    sitting->seconds += 1;
    pass(sitting);
    ui_draw(sitting->ui);
    batch_flush(sitting->canvas->batch);
}

void sitting_wait_for(Sitting *sitting, const char *path, const char *part) {
    enum { POLL_US = 20000, MOST_POLLS = 1500 };
    for (int i = 0; i < MOST_POLLS && !sitting_shows(sitting, path, part); i++) {
        g_usleep(POLL_US);
        sitting->seconds += 1;
        pass(sitting);
    }
    ASSERT_READS(sitting, path, part);
    sitting_wait(sitting);
}

void sitting_feed(Sitting *sitting, SDL_Event event) {
    ui_feed(sitting->ui, &event, true);
    pass(sitting);
    pass(sitting);
}

void sitting_press(Sitting *sitting, SDL_Scancode key, uint16_t modifiers) {
    sitting_feed(sitting, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key, .mod = modifiers}}});
}

void sitting_type(Sitting *sitting, const char *text) {
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        sitting_press(sitting, *text == '\n' ? SDL_SCANCODE_RETURN : SDL_SCANCODE_UNKNOWN, 0);
        SDL_Event event = {.text.type = SDL_TEXTINPUT};
        g_utf8_strncpy(event.text.text, text, 1);
        if (*text != '\n') {
            sitting_feed(sitting, event);
        }
    }
}

// The columns after the path, or NULL.
static char **find(const Sitting *sitting, const char *path) {
    g_autofree char *end = g_strdup_printf("/%s\t", path);
    const char *found = strstr(sitting->listing, end);
    g_autofree char *line = found != NULL ? g_strndup(found, strcspn(found, "\n")) : NULL;
    return line != NULL ? g_strsplit(line + strlen(end), "\t", -1) : NULL;
}

const char *sitting_read(Sitting *sitting, const char *path) {
    g_auto(GStrv) columns = find(sitting, path);
    return columns != NULL ? ui_format(sitting->ui, "%s", columns[5]) : NULL;
}

bool sitting_shows(Sitting *sitting, const char *path, const char *part) {
    const char *text = sitting_read(sitting, path);
    return text != NULL && strstr(text, part) != NULL;
}

Vec2 sitting_point(Sitting *sitting, const char *path, int cell) {
    g_auto(GStrv) columns = find(sitting, path);
    ck_assert_msg(columns != NULL, "no %s in:\n%.3000s", path, sitting->listing);
    return (Vec2){strtof(columns[0], NULL) + (float)(cell * CELL_WIDTH) + 4,
                  strtof(columns[1], NULL) + strtof(columns[3], NULL) / 2};
}

void sitting_use_button(Sitting *sitting, uint32_t type, Vec2 at, uint8_t button, uint8_t clicks) {
    sitting_feed(
        sitting,
        (SDL_Event){.button = {.type = type, .button = button, .clicks = clicks, .x = (int)at.x, .y = (int)at.y}});
}

void sitting_click(Sitting *sitting, const char *path, int cell) {
    const Vec2 at = sitting_point(sitting, path, cell);
    sitting_use_button(sitting, SDL_MOUSEBUTTONDOWN, at, SDL_BUTTON_LEFT, 1);
    sitting_use_button(sitting, SDL_MOUSEBUTTONUP, at, SDL_BUTTON_LEFT, 1);
}

void sitting_assert_text(Sitting *sitting, const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files = editor_files(sitting->editor, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_str_eq(bundle_find(files, "main.mir")->text, text);
}

void assert_stored(const char *bytes) {
    g_autofree char *path = test_path("colony/main.mir");
    g_autofree char *stored = NULL;
    ck_assert(g_file_get_contents(path, &stored, NULL, NULL));
    ck_assert_str_eq(stored, bytes);
}
