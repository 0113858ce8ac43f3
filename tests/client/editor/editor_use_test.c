// The editor under a player's hands.
#include "client/editor/code_view.h"
#include "client/ui/listing.h"
#include "client/ui/pass.h"
#include "tests/client/editor/sitting.h"

#include <SDL_clipboard.h>

static void shortcut(Sitting *sitting, SDL_Scancode key) {
    sitting_press(sitting, key, KMOD_LCTRL);
}

static void send_text(Sitting *sitting, char character) {
    sitting_feed(sitting, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {character}}});
}

TEST(s11_wide_characters_are_typed_pasted_deleted_and_undone) {
    g_autoptr(Sitting) sitting = sitting_new("");
    sitting_type(sitting, "é€🤖");
    ASSERT_READS(sitting, "status", "Ln 1, Col 4");
    sitting_press(sitting, SDL_SCANCODE_LEFT, 0);
    SDL_SetClipboardText("ж字\r\n😀");
    shortcut(sitting, SDL_SCANCODE_V);
    sitting_assert_text(sitting, "é€ж字\n😀🤖");
    sitting_press(sitting, SDL_SCANCODE_DELETE, 0);
    for (int i = 0; i < 4; i++) {
        sitting_press(sitting, SDL_SCANCODE_BACKSPACE, 0);
    }
    sitting_assert_text(sitting, "é€");
    const char *const earlier[] = {"é€ж字\n😀🤖", "é€🤖", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(earlier); i++) {
        shortcut(sitting, SDL_SCANCODE_Z);
        sitting_assert_text(sitting, earlier[i]);
    }
    sitting_press(sitting, SDL_SCANCODE_Z, KMOD_LCTRL | KMOD_LSHIFT);
    sitting_assert_text(sitting, "é€🤖");
}

TEST(s11_altgr_types_braces_and_runs_no_shortcut) {
    g_autoptr(Sitting) sitting = sitting_new("");
    const uint16_t guises[] = {KMOD_RALT, KMOD_MODE, KMOD_LCTRL | KMOD_RALT};
    for (size_t i = 0; i < G_N_ELEMENTS(guises); i++) {
        sitting_press(sitting, SDL_SCANCODE_Z, guises[i]);
        send_text(sitting, '{');
    }
    // Ctrl with a digit comes as text too.
    shortcut(sitting, SDL_SCANCODE_1);
    send_text(sitting, '1');
    sitting_assert_text(sitting, "{{{");
}

TEST(s11_an_error_is_at_the_right_column_after_wide_characters) {
    g_autoptr(Sitting) sitting = sitting_new("fn f() {\n    print(\"é€🤖\" + nope)\n}\n");
    sitting_wait_for(sitting, "problems/1", "unknown name 'nope'");
    ASSERT_READS(sitting, "problems/1/place", "main.mir:2:19");
    ck_assert_int_eq(editor_error_count(sitting->editor, "main.mir"), 1);
    sitting_type(sitting, "\n");
    sitting_click(sitting, "problems/1", 0);
    sitting_type(sitting, "1 + ");
    ASSERT_READS(sitting, "code", "\" + 1 + nope)");
}

TEST(u2_shortcuts_go_by_the_letter_or_else_by_the_place) {
    g_autoptr(Sitting) sitting = sitting_new("");
    const SDL_Keysym undo_keys[] = {{SDL_SCANCODE_W, SDLK_z, KMOD_LCTRL, 0}, {SDL_SCANCODE_Z, 0x44F, KMOD_LCTRL, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(undo_keys); i++) {
        sitting_type(sitting, "я");
        sitting_assert_text(sitting, "я");
        sitting_feed(sitting, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = undo_keys[i]}});
        sitting_assert_text(sitting, "");
    }
}

TEST(a_module_is_typed_with_completion_and_indents_itself) {
    g_autoptr(Sitting) sitting = sitting_new("");
    sitting_type(sitting, "module M : Unit {\non Sig\n {\nawait moveTo(enemy.pos");
    ASSERT_READS(sitting, "suggestions", "position : Vec");
    sitting_wait(sitting);
    sitting_press(sitting, SDL_SCANCODE_TAB, 0);
    sitting_type(sitting, ")\nforward\n}\n}");
    sitting_assert_text(sitting, "module M : Unit {\n"
                                 "    on Sighted(enemy: Contact) {\n"
                                 "        await moveTo(enemy.position)\n"
                                 "        forward\n"
                                 "    }\n"
                                 "}");
    sitting_wait_for(sitting, "problems", "a handler cannot wait");
}

TEST(help_shows_where_the_pointer_rests_and_the_definition_is_in_the_library) {
    g_autoptr(Sitting) sitting = sitting_new("module M : Unit {\n    on Idle() { start Move(home) }\n}\n");
    const Vec2 at = sitting_point(sitting, "line/2", 23);
    sitting_feed(sitting, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y}});
    ck_assert_ptr_null(sitting_read(sitting, "help"));
    sitting_wait(sitting);
    ASSERT_READS(sitting, "help", "algorithm Move(to: Vec) Go to a point");
    sitting_use_button(sitting, SDL_MOUSEBUTTONDOWN, at, SDL_BUTTON_RIGHT, 1);
    sitting_click(sitting, "menu/popup/definition", 0);
    ck_assert(editor_current_file(sitting->editor).is_stock);
    sitting_type(sitting, "x");
    ASSERT_READS(sitting, "code", "algorithm Move(to: Vec)");
    ASSERT_READS(sitting, "notice", "read-only");
    sitting_press(sitting, SDL_SCANCODE_LEFT, KMOD_LALT);
    ASSERT_READS(sitting, "status", "Ln 2, Col 24");
}

TEST(the_mouse_selects_characters_words_and_lines) {
    g_autoptr(Sitting) sitting = sitting_new("one two three\nfour five\n");
    const char *const selected[] = {"wo three\nf", "two three\nfour", "one two three\nfour five\n"};
    for (uint8_t clicks = 1; clicks <= 3; clicks++) {
        sitting_use_button(sitting, SDL_MOUSEBUTTONDOWN, sitting_point(sitting, "line/1", 5), SDL_BUTTON_LEFT, clicks);
        sitting_use_button(sitting, SDL_MOUSEBUTTONUP, sitting_point(sitting, "line/2", 1), SDL_BUTTON_LEFT, clicks);
        shortcut(sitting, SDL_SCANCODE_C);
        char *copied = SDL_GetClipboardText();
        ck_assert_str_eq(copied, selected[clicks - 1]);
        SDL_free(copied);
    }
}

TEST(text_is_found_and_replaced_and_that_is_undone_at_once) {
    g_autoptr(Sitting) sitting = sitting_new("ore Ore more\nore\n");
    shortcut(sitting, SDL_SCANCODE_H);
    sitting_type(sitting, "ore\n");
    ASSERT_READS(sitting, "tally", "2/4");
    sitting_click(sitting, "find/words", 0);
    sitting_click(sitting, "replacement", 0);
    sitting_type(sitting, "\\1\n");
    sitting_wait(sitting);
    sitting_assert_text(sitting, "ore \\1 more\nore\n");
    sitting_click(sitting, "replace-all", 0);
    sitting_assert_text(sitting, "\\1 \\1 more\n\\1\n");
    sitting_click(sitting, "find/close", 0);
    shortcut(sitting, SDL_SCANCODE_Z);
    sitting_assert_text(sitting, "ore \\1 more\nore\n");
}

TEST(marks_stay_with_their_lines) {
    g_autoptr(Sitting) sitting = sitting_new("fn f() {\n    print(1)\n}\n");
    const CodeMark mark = {{.path = "main.mir"}, 2, MARK_BREAKPOINT, "a note"};
    sitting->options = (EditorOptions){"editor", &mark, 1, true};
    sitting_type(sitting, "\n\n");
    sitting_wait(sitting);
    ASSERT_READS(sitting, "gutter/4", "breakpoint");
    sitting_click(sitting, "gutter/5", 0);
    ck_assert_int_eq(sitting->gutter_line, 3);
    ck_assert_int_eq(editor_line_now(sitting->editor, mark.file, 2), 4);
    editor_pin_lines(sitting->editor);
    sitting_click(sitting, "gutter/5", 0);
    ck_assert_int_eq(sitting->gutter_line, 5);
}

TEST(tabs_are_opened_by_name_and_ask_before_losing_text) {
    store("deep/other.mir", "// other\n");
    g_autoptr(Sitting) sitting = sitting_new("// main\n");
    shortcut(sitting, SDL_SCANCODE_P);
    sitting_type(sitting, "OTH\n");
    sitting_type(sitting, " ");
    ASSERT_READS(sitting, "tabs/deep/other.mir", "other.mir *");
    shortcut(sitting, SDL_SCANCODE_W);
    sitting_click(sitting, "unsaved/no", 0);
    ck_assert(editor_is_unsaved(sitting->editor, "deep/other.mir"));
    sitting_click(sitting, "other.mir/close", 0);
    sitting_click(sitting, "unsaved/discard", 0);
    ck_assert(!editor_is_unsaved(sitting->editor, NULL));
    ASSERT_READS(sitting, "code", "// main");
}

TEST(a_code_view_scrolls_to_the_line_that_is_asked_for) {
    g_autoptr(Canvas) canvas = canvas_new(300, 200);
    Ui *ui = ui_new(canvas->batch, true);
    CodeView *view = code_view_new();
    g_autofree char *text = g_strnfill(1000, '\n');
    code_view_set_text(view, text);
    code_view_reveal(view, 700);
    for (int i = 0; i < 2; i++) {
        ui_begin(ui, "test", (Vec2){300, 200}, 1, 0);
        code_view_build(view, ui, &(CodeViewOptions){"view", &(CodeMark){.line = 700, .kind = MARK_RUNNING}, 1});
        ui_end(ui);
    }
    g_autofree char *listing = ui_listing(ui);
    ASSERT_CONTAINS(listing, "\trunning\ntest/view/line/700\t");
    code_view_free(view);
    ui_free(ui);
}
