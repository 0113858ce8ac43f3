#include "tests/support/test.h"

#define FOLDER "50% é+? [x]"

// Returns what it printed.
static char *run_to_end(const char *const *arguments, char **environment, int *status) {
    g_autoptr(GError) error = NULL;
    char *out = NULL;
    g_spawn_sync(NULL, (char **)arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL, status, &error);
    ASSERT_NO_ERROR(error);
    return out;
}

TEST(neovim_gets_errors_completion_help_and_definitions) {
    static const char *const files[][2] = {
        {FOLDER "/colony/colony.ini", "[colony]\nname = Test\n"},
        {FOLDER "/colony/units/main.mir", "\xEF\xBB\xBFmodule M : Unit {\r\n    algorithm A() {\r\n"
                                          "        print(\"é€🤖\" + nope)\r\n    }\r\n}\r\n"},
        {FOLDER "/colony/site #2.mir", "class Site {\n    // Its *name*.\n    var name = \"\"\n}\n"},
        {FOLDER "/alone.mir", "fn f(site: Site) { }\n"},
        {FOLDER "/mission/mission.ini", ""},
        {FOLDER "/mission/stock/aid.mir", "fn aid() { }\n"},
        {FOLDER "/mission/waves.mir", "fn wave() { }\n"},
        {FOLDER "/mission/solution/waves.mir", "fn wave() { }\n"},
        {FOLDER "/mission/referee.mir", "fn f() { aid(); wave(); missing() }\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        g_free(test_write(files[i][0], files[i][1]));
    g_autofree char *folder = test_path(FOLDER);
    g_autofree char *home = test_path("home");
    g_autofree char *path = g_strconcat(PROGRAM_DIR ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(NULL, "PATH", path, TRUE);
    environment = g_environ_setenv(environment, "TEST_FOLDER", folder, TRUE);
    environment = g_environ_setenv(environment, "HOME", home, TRUE);
    environment = g_environ_setenv(environment, "LANG", "C.UTF-8", TRUE);
    static const char set_up[] = "lua vim.opt.runtimepath:append('" PROGRAM_DIR "/../share/mirror44/editors/nvim')";
    static const char session[] = "lua dofile('" SOURCE_DIR "/tests/server/lab/lsp_session.lua')";
    const char *const arguments[] = {"nvim", "--headless", "-n", "-i", "NONE", "--cmd", set_up, "-c", session, NULL};
    int status = 0;
    g_autofree char *out = run_to_end(arguments, environment, &status);
    ck_assert_str_eq(out, "done");
}

// The bodies end with NULL; `rest` follows them as it is.
static char *converse(const char *const *bodies, const char *rest, int *status) {
    g_autoptr(GString) input = g_string_new(NULL);
    for (; *bodies; bodies++)
        g_string_append_printf(input, "Content-Type: x\r\ncontent-length: %zu\r\n\r\n%s", strlen(*bodies), *bodies);
    g_strdelimit(g_string_append(input, rest)->str, "'", '"');
    g_autofree char *path = test_write("input", input->str);
    static const char lab[] = PROGRAM_DIR "/mirror44-lab";
    return run_to_end((const char *const[]){"sh", "-c", "\"$0\" lsp <\"$1\" 2>&1", lab, path, NULL}, NULL, status);
}

TEST(faulty_messages_are_answered_and_the_server_goes_on) {
    static const char opening[] = "{'method':'textDocument/didOpen','params':{'textDocument':"
                                  "{'uri':'untitled:1','text':'/*\\u0000🤖*/fn f() {\\r f() }'}}}";
    static const char beyond[] = "{'id':4,'method':'textDocument/hover','params':{'textDocument':{'uri':'untitled:1'},"
                                 "'position':{'line':99,'character':-5}}}";
    static const char definition[] = "{'id':'five','method':'textDocument/definition','params':{'textDocument':"
                                     "{'uri':'untitled:1'},'position':{'line':1,'character':1}}}";
    const char *const bodies[] = {"{'id':1,'method':'shutdown'}",
                                  "{'id':2,'method':'initialize'}",
                                  "{",
                                  "{'id':3,'method':'textDocument/rename'}",
                                  "{'method':'textDocument/didChange','params':7}",
                                  opening,
                                  beyond,
                                  definition,
                                  "{'id':6,'method':'shutdown'}",
                                  "{'method':'exit'}",
                                  NULL};
    int status = 0;
    g_autofree char *out = converse(bodies, "", &status);
    ASSERT_CONTAINS(out, "\"id\":1,\"error\":{\"code\":-32002");
    ASSERT_CONTAINS(out, "\"id\":null,\"error\":{\"code\":-32700");
    ASSERT_CONTAINS(out, "\"id\":3,\"error\":{\"code\":-32601");
    ASSERT_CONTAINS(out, "\"id\":4,\"result\":null");
    ASSERT_CONTAINS(out,
                    "\"five\",\"result\":{\"uri\":\"untitled:1\",\"range\":{\"start\":{\"line\":0,\"character\":10}");
    ck_assert_int_eq(status, 0);
}

TEST(a_message_past_the_limit_ends_it_with_a_reason) {
    int status = 0;
    g_autofree char *out = converse((const char *const[]){NULL}, "Content-Length: 99999999999\r\n\r\n", &status);
    ASSERT_CONTAINS(out, "at most 64 MiB");
    ck_assert_int_ne(status, 0);
}
