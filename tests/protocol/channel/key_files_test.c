#include "protocol/channel/invite.h"
#include "protocol/session/known_servers.h"
#include "tests/support/test.h"

#include <sys/stat.h>

#define FINGERPRINT "000102030405060708090a0b0c0d0e0f"

TEST(a_key_is_made_once_and_kept_private) {
    g_autofree char *path = test_path("new folder/player.key");
    Identity first, second;
    ck_assert(identity_load_or_create(&first, path, NULL) && identity_load_or_create(&second, path, NULL));
    ck_assert_mem_eq(&first, &second, sizeof first);
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
}

TEST(a_key_file_of_version_1_keeps_its_meaning) {
    Identity identity;
    ck_assert(identity_load(&identity, SOURCE_DIR "/tests/fixtures/version-1.key", NULL));
    const Fingerprint fingerprint = fingerprint_of(&identity.public_key);
    ck_assert_str_eq(fingerprint.text, "d7108b422f25cc5edb865cc4ae184f55");
}

TEST_LOOP(a_damaged_or_newer_key_file_is_refused_and_left_alone, 3) {
    static const char *const CASES[][2] = {
        {"", "version"},
        {"[key]\nversion = 1\nsecret = 1234\n", "player.key:3:"},
        {"[key]\nversion = 2\nother = thing\n", "version 2"},
    };
    g_autofree char *path = test_write("player.key", CASES[run][0]);
    g_autoptr(GError) error = NULL;
    Identity identity;
    ck_assert(!identity_load_or_create(&identity, path, &error));
    ASSERT_ERROR(error, CASES[run][1]);
    g_autofree char *after = NULL;
    ck_assert(g_file_get_contents(path, &after, NULL, NULL));
    ck_assert_str_eq(after, CASES[run][0]);
}

TEST(invites_are_read_as_people_paste_them) {
    static const char *const CASES[][2] = {
        {"example.org", "example.org:24444"},
        {" 10.0.0.1:7\n", "10.0.0.1:7"},
        {"mirror44://example.org/", "example.org:24444"},
        {"MIRROR44://host:1/000102030405060708090A0B0C0D0E0F", "mirror44://host:1/" FINGERPRINT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Invite invite;
        ck_assert(invite_parse(&invite, CASES[i][0], NULL));
        g_autofree char *text = invite_format(&invite);
        ck_assert_str_eq(text, CASES[i][1]);
    }
}

TEST(a_bad_invite_is_told_what_is_wrong) {
    static const char *const CASES[][2] = {
        {"", "not an address"},
        {"two words", "not an address"},
        {"host:65536", "port"},
        {"host:", "port"},
        {"[::1]:24444", "IPv6"},
        {"mirror44://host:1/0001", "not a fingerprint"},
        {"a\033\xff", "'a\uFFFD\uFFFD' is not"},
        {"host/\033\xff", "'\uFFFD\uFFFD' is not"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Invite invite;
        g_autoptr(GError) error = NULL;
        ck_assert(!invite_parse(&invite, CASES[i][0], &error));
        ASSERT_ERROR(error, CASES[i][1]);
    }
}

TEST(known_servers_of_version_1_keep_their_keys) {
    Invite server = {"127.0.0.1", 47311, {""}};
    ck_assert(known_servers_look_up(SOURCE_DIR "/tests/fixtures/known-servers-1.ini", &server, NULL));
    ck_assert_str_eq(server.fingerprint.text, "1f6218968e01aa88ba44570b3af20347");
}

TEST(pins_are_kept_by_host_and_port) {
    g_autofree char *path =
        test_write("known.ini", "[file]\nversion = 1\n[servers]\nserver = mirror44://host:1/" FINGERPRINT "\n");
    ck_assert(known_servers_pin(path, &(Invite){"host", 2, {"ffffffffffffffffffffffffffffffff"}}, NULL));
    Invite first = {"HOST", 1, {""}}, unknown = {"host", 3, {""}};
    ck_assert(known_servers_look_up(path, &first, NULL) && known_servers_look_up(path, &unknown, NULL));
    ck_assert_str_eq(first.fingerprint.text, FINGERPRINT);
    ck_assert_str_eq(unknown.fingerprint.text, "");

    g_autofree char *damaged = test_write("damaged.ini", "[servers]\nserver = host:1\n");
    g_autoptr(GError) error = NULL;
    ck_assert(!known_servers_pin(damaged, &first, &error));
    ASSERT_ERROR(error, "damaged.ini:2:");
}
