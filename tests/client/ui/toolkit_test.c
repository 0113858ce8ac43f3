// The toolkit with no window: events go in, and the listing and the picture come out.
#include "client/ui/field.h"
#include "client/ui/input.h"
#include "client/ui/listing.h"
#include "client/ui/overlays.h"
#include "client/ui/paint.h"
#include "client/ui/pass.h"
#include "client/ui/widgets.h"
#include "tests/client/support/canvas.h"
#include "tests/support/test.h"

#include <SDL.h>

typedef struct Bench Bench;
struct Bench {
    Canvas *canvas;
    Ui *ui;
    void (*build)(Bench *bench, Ui *ui);
    float scale;
    double seconds;
    char *listing;
    int clicks, chosen;
    bool has_dialog;
    GString *text;
};

static void pass(Bench *bench) {
    ui_begin(bench->ui, "test", (Vec2){400 * bench->scale, 300 * bench->scale}, bench->scale, bench->seconds);
    bench->build(bench, bench->ui);
    ui_end(bench->ui);
    g_free(bench->listing);
    bench->listing = ui_listing(bench->ui);
}

static Bench *bench_new(void (*build)(Bench *, Ui *), float scale) {
    Bench *bench = g_new(Bench, 1);
    *bench = (Bench){.canvas = canvas_new(400, 300), .build = build, .scale = scale, .text = g_string_new(NULL)};
    bench->ui = ui_new(bench->canvas->batch, true);
    pass(bench);
    return bench;
}

static void bench_free(Bench *bench) {
    ui_free(bench->ui);
    canvas_free(bench->canvas);
    g_free(bench->listing);
    g_string_free(bench->text, true);
    g_free(bench);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

static bool feed(Bench *bench, SDL_Event event) {
    const bool is_taken = ui_feed(bench->ui, &event, true);
    pass(bench);
    pass(bench);
    return is_taken;
}

static bool use_button(Bench *bench, uint32_t type, int x, int y) {
    return feed(bench, (SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .clicks = 1, .x = x, .y = y}});
}

static void click(Bench *bench, int x, int y) {
    use_button(bench, SDL_MOUSEBUTTONDOWN, x, y);
    use_button(bench, SDL_MOUSEBUTTONUP, x, y);
}

static void press(Bench *bench, SDL_Scancode key) {
    feed(bench, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
}

#define ASSERT_LISTS(bench, part) ASSERT_CONTAINS((bench)->listing, part)
#define ASSERT_OMITS(bench, part) ck_assert_msg(strstr((bench)->listing, part) == NULL, "%s", (bench)->listing)

static void build_boxes(G_GNUC_UNUSED Bench *bench, Ui *ui) {
    UI_ROW (ui, .height = 50, .padding = {10, 5}, .gap = 10, .align = ALIGN_STRETCH) {
        UI_LEAF(ui, .name = "fixed", .width = 40);
        UI_LEAF(ui, .name = "capped", .grow = 5, .max_width = 10);
        UI_LEAF(ui, .name = "one", .grow = 1);
        UI_LEAF(ui, .name = "two", .grow = 2);
    }
    UI_COLUMN (ui, .name = "corner", .anchor = ANCHOR_BOTTOM_RIGHT, .offset = {12, 12}, .padding = {4, 4}) {
        UI_LEAF(ui, .width = 30, .height = 20);
    }
}

TEST(spare_room_is_shared_by_weight_within_limits_at_any_scale) {
    g_autoptr(Bench) bench = bench_new(build_boxes, 1);
    ASSERT_LISTS(bench, "capped\t60\t5\t10\t40");
    ASSERT_LISTS(bench, "one\t80\t5\t100\t40");
    ASSERT_LISTS(bench, "two\t190\t5\t200\t40");
    ASSERT_LISTS(bench, "corner\t350\t260\t38\t28");
    bench->scale = 2;
    pass(bench);
    ASSERT_LISTS(bench, "two\t380\t10\t400\t80");
    ASSERT_LISTS(bench, "corner\t700\t520\t76\t56");
}

TEST(the_scale_never_leaves_less_than_the_least_room) {
    ck_assert_float_eq(ui_scale_for((Vec2){3200, 1800}, 0), 2);
    ck_assert_float_eq(ui_scale_for((Vec2){1920, 1080}, 125), 1.25F);
    ck_assert_float_eq(ui_scale_for((Vec2){1920, 1080}, 200), 1.5F);
    ck_assert_float_eq(ui_scale_for((Vec2){1280, 1800}, 0), 1);
}

static void build_labels(G_GNUC_UNUSED Bench *bench, Ui *ui) {
    UI_COLUMN (ui, .width = 90) {
        UI_LABEL(ui, "Wrapped over several lines", .wraps = true);
        UI_LABEL(ui, "Somebody's very long name", .elides = true);
        UI_LABEL(ui, "Too long for its column", .font = FONT_BODY);
        UI_LABEL(ui, "<b>\tЖ名\xFF\n", .elides = true);
    }
    UI_COLUMN (ui, .height = 6) {
        UI_LABEL(ui, "Too high", .font = FONT_BODY);
    }
}

TEST(the_listing_tells_which_labels_lack_room) {
    g_autoptr(Bench) bench = bench_new(build_labels, 1);
    ASSERT_LISTS(bench, "\t\tWrapped over several lines\n");
    ASSERT_LISTS(bench, "\t\tSomebody's very long name\n");
    ASSERT_LISTS(bench, "\tclipped\tToo long for its column\n");
    ASSERT_LISTS(bench, "\t<b> Ж名");
    ASSERT_LISTS(bench, "\tclipped\tToo high\n");
}

static void build_controls(Bench *bench, Ui *ui) {
    static const UiOption options[] = {{.text = "first"}, {.text = "second"}};
    UI_COLUMN (ui, .width = 200) {
        UI_DROPDOWN(ui, &bench->chosen, .name = "choice", .options = options, .count = 2, .height = 30);
        bench->clicks += UI_BUTTON(ui, .name = "go", .text = "Go", .height = 90);
        bench->clicks +=
            UI_BUTTON(ui, .name = "locked", .text = "Locked", .height = 30, .disabled = true, .tooltip = "Because");
        UI_FIELD(ui, bench->text, .name = "field", .height = 30);
    }
    if (bench->has_dialog) {
        bench->has_dialog = ui_question(ui, "question", "Title", "Text", "Yes", NULL) == ANSWER_NONE;
    }
}

TEST(a_click_begins_and_ends_on_an_enabled_button) {
    g_autoptr(Bench) bench = bench_new(build_controls, 1);
    click(bench, 50, 50);
    click(bench, 50, 130);
    ck_assert(use_button(bench, SDL_MOUSEBUTTONDOWN, 50, 50));
    use_button(bench, SDL_MOUSEBUTTONUP, 300, 50);
    ck_assert(!use_button(bench, SDL_MOUSEBUTTONDOWN, 300, 50));
    ck_assert(!use_button(bench, SDL_MOUSEBUTTONUP, 50, 50));
    ck_assert_int_eq(bench->clicks, 1);
}

TEST(a_list_that_drops_down_covers_what_is_below) {
    g_autoptr(Bench) bench = bench_new(build_controls, 1);
    click(bench, 50, 15);
    click(bench, 50, 85);
    ck_assert_int_eq(bench->chosen, 1);
    ASSERT_OMITS(bench, "popup");
    click(bench, 50, 15);
    click(bench, 50, 115);
    ASSERT_OMITS(bench, "popup");
    ck_assert_int_eq(bench->clicks, 0);
}

TEST(a_disabled_button_says_why_after_a_moment) {
    g_autoptr(Bench) bench = bench_new(build_controls, 1);
    feed(bench, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 50, .y = 130}});
    ASSERT_OMITS(bench, "Because");
    bench->seconds = 1;
    pass(bench);
    ASSERT_LISTS(bench, "Because");
}

TEST(no_tooltip_from_below_covers_a_list_that_has_dropped_down) {
    g_autoptr(Bench) bench = bench_new(build_controls, 1);
    click(bench, 50, 15);
    feed(bench, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 50, .y = 130}});
    bench->seconds = 1;
    pass(bench);
    ASSERT_LISTS(bench, "popup");
    ASSERT_OMITS(bench, "Because");
}

TEST(the_keyboard_alone_works_the_controls) {
    static const SDL_Scancode keys[] = {SDL_SCANCODE_TAB,    SDL_SCANCODE_RETURN, SDL_SCANCODE_DOWN,  SDL_SCANCODE_DOWN,
                                        SDL_SCANCODE_RETURN, SDL_SCANCODE_TAB,    SDL_SCANCODE_SPACE, SDL_SCANCODE_TAB};
    g_autoptr(Bench) bench = bench_new(build_controls, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        press(bench, keys[i]);
    }
    feed(bench, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "Жук"}});
    ck_assert_int_eq(bench->chosen, 1);
    ck_assert_int_eq(bench->clicks, 1);
    ck_assert_str_eq(bench->text->str, "Жук");
    ck_assert(ui_has_keyboard(bench->ui));
    press(bench, SDL_SCANCODE_ESCAPE);
    ck_assert(!ui_has_keyboard(bench->ui));
}

TEST(a_dialog_takes_all_input) {
    g_autoptr(Bench) bench = bench_new(build_controls, 1);
    click(bench, 50, 165);
    bench->has_dialog = true;
    pass(bench);
    feed(bench, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "x"}});
    click(bench, 50, 35);
    press(bench, SDL_SCANCODE_RETURN);
    ck_assert(!bench->has_dialog);
    ck_assert_int_eq(bench->clicks, 0);
    ck_assert_str_eq(bench->text->str, "");
}

// Enter puts another field in this one's place, as when an order asks for its arguments in turn.
static void build_questions(Bench *bench, Ui *ui) {
    const char *name = ui_format(ui, "answer-%d", bench->chosen);
    bench->chosen += UI_FIELD(ui, bench->text, .name = name, .takes_focus = true).submitted;
}

TEST(text_that_is_typed_ahead_reaches_the_next_field) {
    ck_assert_int_eq(SDL_Init(SDL_INIT_EVENTS), 0);
    g_autoptr(Bench) bench = bench_new(build_questions, 1);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_RETURN}});
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "7"}});
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        feed(bench, event);
    }
    ASSERT_LISTS(bench, "answer-1\t");
    ck_assert_str_eq(bench->text->str, "7");
    SDL_Quit();
}

TEST(an_input_method_works_only_in_a_field_and_what_it_left_unfinished_is_dropped) {
    g_autoptr(Bench) bench = bench_new(build_controls, 1);
    ck_assert(!SDL_IsTextInputActive());
    click(bench, 50, 165);
    ck_assert(SDL_IsTextInputActive());
    feed(bench, (SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "に"}});
    press(bench, SDL_SCANCODE_ESCAPE);
    ck_assert(ui_has_keyboard(bench->ui));
    click(bench, 300, 250);
    ck_assert(!SDL_IsTextInputActive());
    click(bench, 50, 165);
    press(bench, SDL_SCANCODE_ESCAPE);
    ck_assert(!ui_has_keyboard(bench->ui));
}

static void build_list(Bench *bench, Ui *ui) {
    UI_COLUMN (ui, .name = "list", .width = 200, .height = 100, .scrolls = true) {
        for (int i = 0; i < 10; i++) {
            if (UI_LEAF(ui, .name = ui_format(ui, "%d", i), .height = 50, .fill = colour_hex(0x10U + (unsigned)i),
                        .clickable = true)
                    .clicked) {
                bench->chosen = i;
            }
        }
    }
}

TEST(a_list_scrolls_by_wheel_and_bar_and_shows_only_its_window) {
    g_autoptr(Bench) bench = bench_new(build_list, 1);
    click(bench, 50, 125);
    ck_assert_int_eq(bench->chosen, 0);
    click(bench, 50, 75);
    feed(bench, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
    click(bench, 50, 75);
    ck_assert_int_eq(bench->chosen, 2);
    use_button(bench, SDL_MOUSEBUTTONDOWN, 196, 20);
    feed(bench, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 300, .y = 280}});
    ui_draw(bench->ui);
    ck_assert_uint_eq(canvas_pixel(bench->canvas, 50, 75), 0x19);
    ck_assert_uint_eq(canvas_pixel(bench->canvas, 50, 125), 0);
}

static void build_namesakes(Bench *bench, Ui *ui) {
    for (int i = 1; i <= 3; i++) {
        UI_ROW (ui, .name = "Twin", .height = 40) {
            bench->chosen += UI_BUTTON(ui, .name = "delete", .grow = 1) ? i : 0;
        }
    }
}

TEST(boxes_of_one_name_each_have_their_own_clicks) {
    g_autoptr(Bench) bench = bench_new(build_namesakes, 1);
    click(bench, 100, 60);
    ck_assert_int_eq(bench->chosen, 2);
}
