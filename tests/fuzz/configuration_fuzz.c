// By the first byte: rules, a server's settings, a player's, effects, a key, known servers, or an editor's draft.
#include "client/render/effects/effect_table.h"
#include "client/settings/settings.h"
#include "common/base/text.h"
#include "common/colony/stock.h"
#include "common/colony/workspace/draft.h"
#include "common/rules/figures.h"
#include "protocol/channel/identity.h"
#include "protocol/session/known_servers.h"
#include "server/host/store/config.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

enum { RULES, SERVER, SETTINGS, EFFECTS, KEY, KNOWN_SERVERS, DRAFT, CHOICE_COUNT };

struct Fuzzer {
    Stock *stock;
};

Fuzzer *fuzz_begin(void) {
    static const char *const TYPED[] = {
        "\1[server]\nversion = 1\nname = 'A ; b'\nlisten = 127.0.0.1:7\nallow_list = on\n[limits]\nplayers = 2\n",
        "\2[favourites]\nserver = a:1\n[keys]\nchat = Ctrl+Enter\nmenu = Key 300\npause =\n[algorithms]\nbind = A '\n",
        "\3[effects]\nblast = a, a\n[a]\nsprite = puff\nlife = 1 to 2\ncolour = FF8A2A\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(TYPED); i++)
        fuzz_seed(TYPED[i], strlen(TYPED[i]));
    fuzz_seed_files_after(RULES, "data/rules.ini");
    fuzz_seed_files_after(RULES, "tests/fixtures/rules-*.ini");
    fuzz_seed_files_after(SERVER, "deploy/server.ini");
    fuzz_seed_files_after(SETTINGS, "tests/fixtures/settings-*.ini");
    fuzz_seed_files_after(EFFECTS, "data/effects.ini");
    fuzz_seed_files_after(KEY, "tests/fixtures/*.key");
    fuzz_seed_files_after(KNOWN_SERVERS, "tests/fixtures/known-servers-*.ini");
    fuzz_seed_files_after(DRAFT, "tests/fixtures/*.draft");
    return g_memdup2(&(Fuzzer){stock_load(NULL)}, sizeof(Fuzzer));
}

static bool try_rules(const Stock *stock, const uint8_t *bytes, size_t size, GError **error) {
    Rules rules;
    if (!rules_parse(&rules, "rules.ini", (const char *)bytes, size, error))
        return false;
    for (guint i = 0; i < stock->designs->len; i++) {
        g_auto(Figures) figures = {0};
        if (design_check(stock->designs->pdata[i], &rules, "f.design", NULL))
            figures_derive(&figures, stock->designs->pdata[i], &rules, NULL);
    }
    return true;
}

// Whatever the file held, what is saved of it is sound.
static bool try_settings(const char *path, GError **error) {
    g_autofree char *home = g_path_get_dirname(path);
    Settings *first = settings_load(home, error);
    if (first->damaged_copy)
        remove(first->damaged_copy);
    if (!first->is_read_only) {
        g_assert_true(settings_save(first, NULL));
        g_autoptr(GError) problem = NULL;
        Settings *second = settings_load(home, &problem);
        g_assert_no_error(problem);
        g_assert_cmpmem(second->keys.actions, sizeof second->keys.actions, first->keys.actions,
                        sizeof first->keys.actions);
        g_assert_cmpint(g_tree_nnodes(second->keys.algorithms), ==, g_tree_nnodes(first->keys.algorithms));
        g_assert_cmpuint(second->favourites->len, ==, first->favourites->len);
        settings_free(second);
    }
    settings_free(first);
    return *error == NULL;
}

static bool try_effects(const uint8_t *bytes, size_t size, GError **error) {
    g_autofree char *text = text_decode("effects.ini", bytes, size, error);
    g_autofree EffectTable *table = g_new(EffectTable, 1);
    return text && effect_table_parse(table, "effects.ini", text, error);
}

static bool try_known_servers(const char *path, GError **error) {
    const Invite server = {.host = "127.0.0.1", .port = 7, .fingerprint = {"0123456789abcdef0123456789abcdef"}};
    if (!known_servers_pin(path, &server, error))
        return false;
    Invite sought = {.host = "127.0.0.1", .port = 7};
    g_assert_true(known_servers_look_up(path, &sought, NULL));
    g_assert_cmpstr(sought.fingerprint.text, ==, server.fingerprint.text);
    return true;
}

static bool try_draft(const char *path, GError **error) {
    g_autoptr(Draft) draft = draft_read(path, error);
    if (!draft)
        return false;
    g_assert_true(draft_write(draft, path, NULL));
    g_autoptr(Draft) again = draft_read(path, NULL);
    g_assert_cmpstr(again->text, ==, draft->text);
    return true;
}

static bool try_file(int choice, const uint8_t *bytes, size_t size, GError **error) {
    g_autofree char *path = fuzz_write("settings.ini", bytes, size);
    switch (choice) {
    case SERVER:
        return host_config_load(&(HostConfig){0}, path, error);
    case SETTINGS:
        return try_settings(path, error);
    case KEY:
        return identity_load(&(Identity){0}, path, error);
    case KNOWN_SERVERS:
        return try_known_servers(path, error);
    default:
        return try_draft(path, error);
    }
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    const int choice = bytes[0] % CHOICE_COUNT;
    GError *error = NULL;
    const bool accepted = choice == RULES     ? try_rules(fuzzer->stock, bytes + 1, size - 1, &error)
                          : choice == EFFECTS ? try_effects(bytes + 1, size - 1, &error)
                                              : try_file(choice, bytes + 1, size - 1, &error);
    fuzz_check_outcome(accepted, &error);
}
