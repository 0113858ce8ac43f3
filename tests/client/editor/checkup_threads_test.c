#include "client/editor/desk/checkup.h"
#include "tests/support/test.h"

TEST(a_checkup_is_of_the_text_as_it_was_while_editing_goes_on) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Workspace) workspace = workspace_of_files(stock, NULL);
    workspace_set_unsaved(workspace, "main.mir", "fn f() { nope() }");
    Checkup *checkup = checkup_start(workspace);
    workspace_set_unsaved(workspace, "main.mir", "fn f() { }");
    g_autoptr(ScriptMeaning) meaning = script_analysis_find(workspace_analysis(workspace), "f");
    ck_assert_str_eq(meaning->signature, "fn f()");
    g_autoptr(GPtrArray) problems = checkup_finish(checkup);
    ck_assert_uint_eq(problems->len, 1);
    ck_assert_str_eq(((const Problem *)problems->pdata[0])->message, "unknown name 'nope'");
}
