// No text is lost: not to a crash, nor to another program.
#include "common/base/file.h"
#include "common/base/text.h"
#include "common/colony/workspace/draft.h"
#include "tests/client/editor/sitting.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void save(Sitting *sitting) {
    sitting_press(sitting, SDL_SCANCODE_S, KMOD_LCTRL);
}

static char *draft_of_main(void) {
    g_autofree char *drafts = test_path("drafts");
    g_autofree char *colony = test_path("colony");
    g_autofree char *folder = draft_folder(drafts, colony);
    ck_assert(file_make_folder(folder, NULL));
    return draft_file(folder, "main.mir");
}

TEST(saving_keeps_line_ends_mark_link_and_permissions) {
    g_autofree char *target = test_write("elsewhere.mir", BYTE_ORDER_MARK "// a\r\n// b\n// c\r\n");
    g_autofree char *link = test_path("colony/main.mir");
    store("colony.ini", "");
    ck_assert(symlink(target, link) == 0 && g_chmod(target, 0600) == 0);
    g_autoptr(Sitting) sitting = sitting_new(NULL);
    sitting_type(sitting, "// 1\n");
    save(sitting);
    assert_stored(BYTE_ORDER_MARK "// 1\r\n// a\r\n// b\n// c\r\n");
    GStatBuf status;
    ck_assert(g_file_test(link, G_FILE_TEST_IS_SYMLINK) && g_stat(target, &status) == 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0600);
    ck_assert(!editor_is_unsaved(sitting->editor, NULL));
}

static void type_and_crash(const char *text) {
    store("main.mir", "// old\r\n");
    g_autofree char *folder = test_path("");
    const pid_t child = fork();
    if (child == 0) {
        Sitting *sitting = sitting_in(folder);
        sitting_type(sitting, text);
        sitting_wait(sitting);
        raise(SIGKILL);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
}

TEST(unsaved_text_survives_a_crash) {
    type_and_crash("// 🤖\n");
    assert_stored("// old\r\n");
    g_autoptr(Sitting) sitting = sitting_new(NULL);
    ASSERT_READS(sitting, "notice", "unsaved changes");
    save(sitting);
    assert_stored("// 🤖\r\n// old\r\n");
    g_autofree char *draft = draft_of_main();
    ck_assert(!g_file_test(draft, G_FILE_TEST_EXISTS));
}

TEST(a_file_that_changed_after_the_crash_is_a_conflict_until_it_is_settled) {
    type_and_crash("// mine\n");
    store("main.mir", "// theirs\n");
    for (int visit = 0; visit < 2; visit++) {
        g_autoptr(Sitting) sitting = sitting_new(NULL);
        save(sitting);
        ASSERT_READS(sitting, "conflict", "Another program");
        sitting_assert_text(sitting, "// mine\n// old\n");
        assert_stored("// theirs\n");
    }
}

TEST(an_outside_change_shows_by_itself_and_can_be_undone) {
    g_autoptr(Sitting) sitting = sitting_new("// aé\n");
    store("main.mir", "// aè\n");
    sitting_wait(sitting);
    ASSERT_READS(sitting, "code", "// aè");
    ck_assert(!editor_is_unsaved(sitting->editor, NULL));
    sitting_press(sitting, SDL_SCANCODE_Z, KMOD_LCTRL);
    sitting_assert_text(sitting, "// aé\n");
    store("new.mir", "fn f( {");
    sitting_wait_for(sitting, "problems", "new.mir:1:7");
}

TEST_LOOP(when_both_sides_change_the_player_chooses_and_undo_has_the_other, 2) {
    const char *const texts[] = {" old", "theirs"};
    g_autoptr(Sitting) sitting = sitting_new("old");
    sitting_type(sitting, " ");
    store("main.mir", texts[1]);
    g_autoptr(GError) error = NULL;
    ck_assert(!editor_save_all(sitting->editor, &error));
    ASSERT_ERROR(error, "main.mir: Another program");
    assert_stored(texts[1]);
    sitting_wait(sitting);
    sitting_click(sitting, run == 0 ? "keep-mine" : "take-theirs", 0);
    save(sitting);
    assert_stored(texts[run]);
    sitting_click(sitting, "line/1", 0);
    sitting_press(sitting, SDL_SCANCODE_Z, KMOD_LCTRL);
    sitting_assert_text(sitting, texts[1 - run]);
}

TEST(a_removed_file_can_be_put_back_and_an_unreadable_one_is_left_alone) {
    g_autoptr(Sitting) sitting = sitting_new("// kept\n");
    g_autofree char *path = test_path("colony/main.mir");
    g_unlink(path);
    sitting_wait(sitting);
    sitting_click(sitting, "missing/put-back", 0);
    assert_stored("// kept\n");
    store("main.mir", "// caf\xE9\n");
    sitting_wait_for(sitting, "problems", "main.mir:1:7");
    ASSERT_READS(sitting, "unreadable", "not UTF-8");
    sitting_type(sitting, "x");
    save(sitting);
    assert_stored("// caf\xE9\n");
}

TEST(unsaved_text_follows_a_renamed_file) {
    Sitting *sitting = sitting_new("// a\n");
    sitting_type(sitting, " ");
    g_autofree char *from = test_path("colony/main.mir");
    g_autofree char *to = test_path("colony/b.mir");
    ck_assert_int_eq(g_rename(from, to), 0);
    editor_follow_file(sitting->editor, "main.mir", "b.mir");
    sitting_free(sitting);
    g_autoptr(Sitting) later = sitting_new("");
    ck_assert(editor_is_unsaved(later->editor, "b.mir") && !editor_is_unsaved(later->editor, "main.mir"));
}

TEST(two_games_on_one_home_each_keep_their_unsaved_text) {
    Sitting *first = sitting_new("");
    sitting_type(first, "1");
    sitting_wait(first);
    Sitting *second = sitting_new(NULL);
    sitting_type(second, "2");
    sitting_free(second);
    sitting_free(first);
    const char *const texts[] = {"1", "21"};
    unsigned found = 0;
    for (int visit = 0; visit < 2; visit++) {
        g_autoptr(Sitting) later = sitting_new(NULL);
        for (unsigned i = 0; i < G_N_ELEMENTS(texts); i++) {
            found |= (unsigned)g_str_equal(sitting_read(later, "code"), texts[i]) << i;
        }
        sitting_click(later, "main.mir/close", 0);
        sitting_click(later, "unsaved/discard", 0);
    }
    ck_assert_uint_eq(found, 3);
}

TEST(a_draft_that_could_not_be_written_is_reported_and_tried_again) {
    g_autofree char *obstacle = test_write("drafts", "");
    Sitting *sitting = sitting_new("");
    sitting_type(sitting, "1");
    sitting_wait(sitting);
    g_autoptr(GError) error = NULL;
    ck_assert(!editor_keep_drafts(sitting->editor, &error));
    ASSERT_ERROR(error, "Not a directory");
    g_unlink(obstacle);
    sitting_free(sitting);
    g_autoptr(Sitting) later = sitting_new(NULL);
    sitting_assert_text(later, "1");
}

TEST(saving_all_still_tells_of_a_failure_once_a_later_file_is_saved) {
    g_autoptr(Sitting) sitting = sitting_new("");
    const char *const paths[] = {"blocked/a.mir", "b.mir"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        editor_open(sitting->editor, (CodeFile){.path = paths[i]}, 0, 0);
        editor_focus(sitting->editor);
        sitting_wait(sitting);
        sitting_type(sitting, "1");
    }
    store("blocked", "");
    sitting_press(sitting, SDL_SCANCODE_S, KMOD_LCTRL | KMOD_LSHIFT);
    ck_assert(!editor_is_unsaved(sitting->editor, "b.mir"));
    ASSERT_READS(sitting, "notice", "blocked");
}

TEST(a_deleted_file_is_not_saved_again_and_its_unsaved_text_can_come_back) {
    g_autoptr(Sitting) sitting = sitting_new("");
    sitting_type(sitting, "1");
    g_autofree char *path = test_path("colony/main.mir");
    g_unlink(path);
    g_autofree char *draft = editor_put_away(sitting->editor, "main.mir");
    ck_assert(draft != NULL && editor_save_all(sitting->editor, NULL) && !g_file_test(path, G_FILE_TEST_EXISTS));
    store("main.mir", "");
    editor_recover_drafts(sitting->editor);
    sitting_assert_text(sitting, "1");
}

TEST(a_draft_of_the_first_version_opens_and_a_newer_one_is_left_untouched) {
    g_autofree char *place = draft_of_main();
    g_autofree char *fixture = file_read_text(SOURCE_DIR "/tests/fixtures/version-1.draft", 1000, NULL);
    ck_assert(file_write(place, fixture, strlen(fixture), NULL));
    Sitting *sitting = sitting_new("// old\n");
    save(sitting);
    assert_stored("// 🤖\r\n// old\r\n");
    sitting_free(sitting);

    const char *newer = "{\"version\": 2}";
    g_free(draft_of_main());
    ck_assert(file_write(place, newer, strlen(newer), NULL));
    sitting = sitting_new(NULL);
    ASSERT_READS(sitting, "notice", "this draft is of version 2");
    sitting_type(sitting, "x");
    sitting_free(sitting);
    g_autofree char *kept = file_read_text(place, 1000, NULL);
    ck_assert_str_eq(kept, newer);
}
