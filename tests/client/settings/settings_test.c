#include "client/settings/settings.h"
#include "common/base/file.h"
#include "tests/support/test.h"

static Settings *load(GError **problem) {
    g_autofree char *home = test_path(".");
    return settings_load(home, problem);
}

static Settings *load_text(const char *text, GError **problem) {
    g_free(test_write("settings.ini", text));
    return load(problem);
}

static Settings *saved_and_loaded(Settings *settings) {
    ck_assert(settings_save(settings, NULL));
    g_autoptr(GError) problem = NULL;
    Settings *loaded = load(&problem);
    ASSERT_NO_ERROR(problem);
    return loaded;
}

static bool some_file_holds(const char *text) {
    g_autofree char *home = test_path(".");
    g_autoptr(GPtrArray) names = file_list_folder(home, NULL);
    bool is_found = false;
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = test_path(names->pdata[i]);
        g_autofree char *content = NULL;
        is_found |= g_file_get_contents(path, &content, NULL, NULL) && g_str_equal(content, text);
    }
    return is_found;
}

static const char *const names[] = {"Ada", "Жанна 名前", "a ; b # c", "\"quoted\"", "100%41 \\n", "[x] = y"};

TEST_LOOP(settings_last, G_N_ELEMENTS(names)) {
    g_autoptr(Settings) settings = load(NULL);
    settings_set_text(&settings->name, names[run]);
    settings_set_text(&settings->language, "ru");
    g_ptr_array_add(settings->favourites, g_strdup("example.org:1"));
    settings->scale_percent = 150;
    settings->full_screen = true;
    settings->volume_percent = 0;
    keys_bind_algorithm(&settings->keys, "Attack_Kite", (KeyChord){SDL_SCANCODE_PAGEUP, MODIFIER_CTRL});
    g_autoptr(Settings) loaded = saved_and_loaded(settings);
    ck_assert_str_eq(loaded->name, names[run]);
    ck_assert_str_eq(loaded->language, "ru");
    ck_assert_int_eq(loaded->scale_percent, 150);
    ck_assert(loaded->full_screen);
    ck_assert_uint_eq(loaded->favourites->len, 1);
    ck_assert_int_eq(loaded->volume_percent, 0);
    ck_assert_str_eq(key_chord_spell(keys_of_algorithm(&loaded->keys, "Attack_Kite")).text, "Ctrl+PageUp");
}

TEST(every_key_of_any_keyboard_can_be_stored) {
    g_autoptr(Settings) settings = load(NULL);
    for (int scancode = 1; scancode < SDL_NUM_SCANCODES; scancode++) {
        g_autofree char *name = g_strdup_printf("A%d", scancode);
        keys_bind_algorithm(&settings->keys, name, (KeyChord){(SDL_Scancode)scancode, (unsigned)scancode / 2 % 8});
    }
    g_autoptr(Settings) loaded = saved_and_loaded(settings);
    for (int scancode = 1; scancode < SDL_NUM_SCANCODES; scancode++) {
        g_autofree char *name = g_strdup_printf("A%d", scancode);
        ck_assert_msg(key_chord_equal(keys_of_algorithm(&loaded->keys, name), keys_of_algorithm(&settings->keys, name)),
                      "%s", name);
    }
}

TEST(a_key_has_one_use_and_an_action_may_have_no_key) {
    g_autoptr(Settings) settings = load(NULL);
    const KeyChord up = settings->keys.actions[KEY_SCROLL_UP];
    ck_assert_int_eq(keys_bind(&settings->keys, KEY_SCROLL_DOWN, up), KEY_SCROLL_UP);
    g_autoptr(Settings) loaded = saved_and_loaded(settings);
    ck_assert_int_eq(keys_action(&loaded->keys, up), KEY_SCROLL_DOWN);
    ck_assert_int_eq(keys_action(&loaded->keys, (KeyChord){up.scancode, MODIFIER_SHIFT}), KEY_SCROLL_DOWN);
    ck_assert_int_eq(loaded->keys.actions[KEY_SCROLL_UP].scancode, SDL_SCANCODE_UNKNOWN);
    ck_assert_int_eq(keys_action(&loaded->keys, (KeyChord){SDL_SCANCODE_UNKNOWN, 0}), KEY_ACTION_NONE);
}

TEST(no_two_actions_share_a_standard_key) {
    g_autoptr(Settings) settings = load(NULL);
    for (KeyAction action = 0; action < KEY_ACTION_COUNT; action++) {
        ck_assert_int_eq(keys_bind(&settings->keys, action, key_action_info(action)->standard), KEY_ACTION_NONE);
    }
}

TEST(a_key_for_driving_is_taken_only_from_another_of_those) {
    g_autoptr(Settings) settings = load(NULL);
    ck_assert_int_eq(keys_bind(&settings->keys, KEY_DRIVE_FIRE, (KeyChord){SDL_SCANCODE_Q, 0}), KEY_ACTION_NONE);
    ck_assert_int_eq(keys_bind(&settings->keys, KEY_DRIVE2_UP, (KeyChord){SDL_SCANCODE_W, MODIFIER_CTRL}),
                     KEY_DRIVE_UP);
    g_autoptr(Settings) loaded = saved_and_loaded(settings);
    ck_assert_int_eq(loaded->keys.actions[KEY_DRIVE_FIRE].scancode, SDL_SCANCODE_Q);
    ck_assert_int_eq(keys_action(&loaded->keys, (KeyChord){SDL_SCANCODE_Q, 0}), KEY_PALETTE_1);
}

TEST(a_file_from_another_editor_means_the_same) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(Settings) settings = load_text(
        "\xEF\xBB\xBF[Player]\r\nName = 100% Ada\r\n[KEYS]\r\nscroll_up = shift+ctrl+k ; mine\r\nmenu = Ctrl+Enter",
        &problem);
    ASSERT_NO_ERROR(problem);
    ck_assert_str_eq(settings->name, "100% Ada");
    ck_assert_str_eq(key_chord_spell(settings->keys.actions[KEY_SCROLL_UP]).text, "Ctrl+Shift+K");
    ck_assert_str_eq(key_chord_spell(settings->keys.actions[KEY_MENU]).text, "Ctrl+Return");
}

static const char *const damages[][2] = {
    {"what is this", "settings.ini:4:1"},
    {"volume = loud", "settings.ini:4:10"},
    {"volume = 101", "at most 100"},
    {"volum = 5", "did you mean 'volume'"},
    {"; caf\xE9", "UTF-8"},
    {"[keys]\nscroll_up = Hyper+Q", "'Hyper+Q' is no key"},
    {"[keys]\nchat = K\nmenu = k", "settings.ini:6:8: line 5 gives k to 'chat' too"},
    {"[algorithms]\nbind = Kite", "bind = ALGORITHM KEY"},
};

TEST_LOOP(damage_is_named_and_loses_nothing_else, G_N_ELEMENTS(damages)) {
    g_autofree char *text =
        g_strdup_printf("[player]\nname = Ada\n[sound]\n%s\n[display]\nscale = 125\n", damages[run][0]);
    g_autoptr(GError) problem = NULL;
    g_autoptr(Settings) settings = load_text(text, &problem);
    ASSERT_ERROR(problem, damages[run][1]);
    ck_assert_str_eq(settings->name, "Ada");
    ck_assert_int_eq(settings->scale_percent, 125);
    ck_assert(some_file_holds(text));

    g_autoptr(Settings) next_time = load(&problem);
    ASSERT_NO_ERROR(problem);
    ck_assert_int_eq(next_time->scale_percent, 125);
}

TEST(two_games_on_one_home_keep_each_others_changes) {
    g_autoptr(Settings) first = load_text("[favourites]\nserver = old\n[algorithms]\nbind = Dig K\n", NULL);
    g_autoptr(Settings) second = load(NULL);
    first->volume_percent = 5;
    g_ptr_array_add(first->favourites, g_strdup("new"));
    keys_bind(&first->keys, KEY_MENU, (KeyChord){SDL_SCANCODE_J, 0});
    ck_assert(settings_save(first, NULL));
    second->full_screen = true;
    g_ptr_array_set_size(second->favourites, 0);
    keys_bind_algorithm(&second->keys, "Dig", (KeyChord){SDL_SCANCODE_UNKNOWN, 0});
    ck_assert(settings_save(second, NULL));

    g_autoptr(Settings) both = saved_and_loaded(first);
    ck_assert(both->volume_percent == 5 && both->full_screen);
    ck_assert_uint_eq(both->favourites->len, 1);
    ck_assert_str_eq(both->favourites->pdata[0], "new");
    ck_assert_int_eq(both->keys.actions[KEY_MENU].scancode, SDL_SCANCODE_J);
    ck_assert_int_eq(g_tree_nnodes(both->keys.algorithms), 0);

    const char *newer = "[settings]\nversion = 2\n";
    g_free(test_write("settings.ini", newer));
    ck_assert(settings_save(first, NULL) && some_file_holds(newer));
}

TEST(a_folder_that_cannot_be_stored_is_forgotten_and_damages_nothing) {
    g_autoptr(Settings) settings = load(NULL);
    settings_set_text(&settings->colony_folder, "/home/caf\xE9");
    g_autoptr(Settings) loaded = saved_and_loaded(settings);
    ck_assert_str_eq(loaded->colony_folder, "");
}

TEST(an_empty_file_gives_the_defaults) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(Settings) settings = load_text("", &problem);
    ASSERT_NO_ERROR(problem);
    ck_assert_int_eq(settings->scroll_speed_percent, 100);
}

TEST(a_newer_file_is_named_and_left_untouched) {
    const char *text = "[settings]\nversion = 2\n[future]\nthing = 1\n";
    g_autoptr(GError) problem = NULL;
    g_autoptr(Settings) settings = load_text(text, &problem);
    ASSERT_ERROR(problem, "it has version 2");
    ck_assert(settings_save(settings, NULL));
    g_autofree char *after = file_read_text(settings->path, 1000, NULL);
    ck_assert_str_eq(after, text);
}

TEST(a_file_of_version_1_still_reads) {
    g_autofree char *text = file_read_text(SOURCE_DIR "/tests/fixtures/settings-1.ini", 4096, NULL);
    g_autoptr(GError) problem = NULL;
    g_autoptr(Settings) settings = load_text(text, &problem);
    ASSERT_NO_ERROR(problem);
    ck_assert_str_eq(settings->name, "Ада; the first");
    ck_assert_int_eq(settings->scroll_speed_percent, 150);
    ck_assert_int_eq(keys_of_algorithm(&settings->keys, "Attack_Kite").scancode, SDL_SCANCODE_SEMICOLON);
}
