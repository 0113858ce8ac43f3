// In these sources, '|' is the caret and is taken out.
#include "common/base/random.h"
#include "common/script/analysis/analysis.h"
#include "common/script/analysis/colours.h"
#include "common/script/api/game_api.h"
#include "tests/common/script/samples.h"
#include "tests/support/test.h"

static const ScriptSource library = {"library.mir", "module Unit {\n"
                                                    "    // Go there.\n"
                                                    "    algorithm Move(to: Vec) { await moveTo(to) }\n"
                                                    "    private fn secret() { }\n"
                                                    "}\n"};
static const ScriptSource neighbour = {"site.mir",
                                       "enum Mood { calm, angry }\n"
                                       "event Alarm(at: Vec)\n"
                                       "class Site { var ore = 1.5  const limit = 3  private var key = 1 }\n"};

static ScriptPlace load(ScriptAnalysis *analysis, const char *marked) {
    const ScriptPlace place = {"main.mir", .offset = strcspn(marked, "|")};
    g_autofree char *text = g_strdup_printf("%.*s%s", (int)place.offset, marked, marked + place.offset + 1);
    const ScriptSource own[] = {{place.file, text}, neighbour};
    script_analysis_update(analysis, &(ScriptInput){script_game_api(), &library, 1, own, 2});
    return place;
}

#define IN_ALGORITHM(body) "module M : Unit {\n    var trips = 0\n    algorithm A(goal: Vec) {\n" body "\n    }\n}\n"

static const struct {
    const char *source;
    const char *first; // some that are offered, in this order
    const char *absent;
} completions[] = {
    {IN_ALGORITHM("let near = 1\n|\nlet later = 2"), "near goal trips Move moveTo Site print while", "later secret"},
    {IN_ALGORITHM("goal.|"), "distanceTo x", "trips print"},
    {IN_ALGORITHM("goal.dis|t\nstop()"), "distanceTo", "stop"},
    {IN_ALGORITHM("moveTo(nearestEnemy()?.|"), "position", "moveTo"},
    {IN_ALGORITHM("nearestEnemy().|"), "position", "moveTo"},
    {IN_ALGORITHM("if let e = nearestEnemy(), e.|"), "armour", "trips"},
    {IN_ALGORITHM("let far = enemies().filter(e => e.position.|"), "length", "armour"},
    {IN_ALGORITHM("for s in [Site()] {\nprint(\"{s.|}\")"), "ore", "limit key"},
    {IN_ALGORITHM("let in|"), "", "goal"},
    {IN_ALGORITHM("let a = in|"), "goal int", ""},
    {IN_ALGORITHM("let m = Mood.|"), "angry calm", "goal"},
    {IN_ALGORITHM("let m = Site.|"), "limit", "ore"},
    {IN_ALGORITHM("self.|"), "trips moveTo", "goal"},
    {IN_ALGORITHM("start |"), "A Move", "moveTo print"},
    {IN_ALGORITHM("for u in allies() { start u.| }"), "Move", "moveTo"},
    {IN_ALGORITHM("send |"), "Alarm", "goal"},
    {IN_ALGORITHM("var s: List<|"), "Site Vec", "goal print"},
    {IN_ALGORITHM("// goal.|"), "", "x"},
    {IN_ALGORITHM("/*\n goal.| */"), "", "x"},
    {IN_ALGORITHM("print(\"goal.|\")"), "", "x"},
    {IN_ALGORITHM("let n = 1.|"), "", "goal"},
    {"module M : Unit {\n on |\n}", "Alarm Hit", "print"},
    {"module M : |", "Unit", "print"},
    {"module M : Unit {\n alg|\n}", "algorithm", "print"},
    {"class C { var at = Vec(1, 2).| }", "length", "print"},
    {"fn a() {\n    let one = 1\n}\nfn b() {\n    let two = 2\n    |\n}\nfn c() {\n    /*\n}\n*/ }\nfn d() { }",
     "two a c d", "one"},
    // What follows a missing brace, a stray one and nonsense is still known.
    {"module M : Unit {\n fn f() {\n if true {\n |\n fn later() { }\nclass After { }", "later After", ""},
    {"fn a() { } }\n$$ \"\nfn (\nfn b(путь: Vec) { путь.| }", "x", ""},
};

TEST(completion_offers_what_fits_even_in_half_typed_code) {
    g_autoptr(ScriptAnalysis) analysis = script_analysis_new(script_game_api());
    for (size_t i = 0; i < G_N_ELEMENTS(completions); i++) {
        const char *source = completions[i].source;
        g_autoptr(GPtrArray) meanings = script_analysis_complete(analysis, load(analysis, source));
        g_auto(GStrv) wanted = g_strsplit(completions[i].first, " ", -1);
        g_auto(GStrv) absent = g_strsplit(completions[i].absent, " ", -1);
        char **next = wanted;
        for (guint k = 0; k < meanings->len; k++) {
            const char *name = ((const ScriptMeaning *)meanings->pdata[k])->name;
            next += g_strcmp0(*next, name) == 0;
            ck_assert_msg(!g_strv_contains((const char *const *)absent, name), "%s offers %s", source, name);
        }
        ck_assert_msg(!*next, "%s does not offer %s in its turn", source, *next);
    }
}

static const struct {
    const char *source, *signature, *doc;
    const char *file, *declared; // the text at its declaration
} explanations[] = {
    {IN_ALGORITHM("let d = goal.length\nprint(|d)"), "let d: num", "", "main.mir", "d = goal"},
    {IN_ALGORITHM("trips| += 1"), "var trips: int", "", "main.mir", "trips = 0"},
    {IN_ALGORITHM("await Mo|ve(goal"), "algorithm Move(to: Vec)", "Go there.", "library.mir", "Move(to"},
    {IN_ALGORITHM("let s = [Site()].fir|st"), "let first: Site?", "Nil if", NULL, NULL},
    {IN_ALGORITHM("[1].fil|ter(x => x > 0)"), "fn filter(item => test) -> List<int>", "pass the test", NULL, NULL},
    {IN_ALGORITHM("await sle|ep(1)"), "fn sleep(seconds: num) -> Action<bool>", " ", NULL, NULL},
    {IN_ALGORITHM("print(Mood.an|gry)"), "Mood.angry", "", "site.mir", "angry }"},
    {IN_ALGORITHM("print(Mo|od.angry)"), "enum Mood { calm, angry }", "", "site.mir", "Mood {"},
    {IN_ALGORITHM("print(Site.lim|it)"), "const limit: int = 3", "", "site.mir", "limit = 3"},
    {"module M : Un|it { }", "module Unit", "every unit", "library.mir", "Unit {"},
    {"module M : Unit { on Ala|rm() { } }", "event Alarm(at: Vec)", "", "site.mir", "Alarm("},
    {"fn f(c: Con|tact) { }", "handle Contact", "An enemy", NULL, NULL},
    {"// Twice.\nfn dou|ble(n: int) -> int { }", "fn double(n: int) -> int", "Twice.", "main.mir", "double("},
};

TEST(a_name_is_explained_and_leads_to_its_declaration) {
    g_autoptr(ScriptAnalysis) analysis = script_analysis_new(script_game_api());
    for (size_t i = 0; i < G_N_ELEMENTS(explanations); i++) {
        const char *source = explanations[i].source;
        g_autoptr(ScriptMeaning) meaning = script_analysis_explain(analysis, load(analysis, source));
        ck_assert_msg(meaning, "%s", source);
        ck_assert_str_eq(meaning->signature, explanations[i].signature);
        ASSERT_CONTAINS(meaning->doc, explanations[i].doc);
        ck_assert_pstr_eq(meaning->file, explanations[i].file);
        if (!meaning->file)
            continue;
        g_autoptr(GString) own = g_string_new(source);
        g_string_replace(own, "|", "", 1);
        const char *text = meaning->is_stock ? library.text : *meaning->file == 's' ? neighbour.text : own->str;
        ck_assert_msg(g_str_has_prefix(text + meaning->offset, explanations[i].declared), "%s", source);
    }
    ck_assert_ptr_null(script_analysis_explain(analysis, load(analysis, "fn f() { noth|ing() }")));
}

TEST(every_built_in_name_has_help) {
    static const char *const receivers[] = {"", "Vec(0, 0).", "\"\".", "[1].", "Map<int, int>().", "sleep(1)."};
    g_autoptr(ScriptAnalysis) analysis = script_analysis_new(script_game_api());
    for (size_t i = 0; i < G_N_ELEMENTS(receivers); i++) {
        g_autofree char *source = g_strdup_printf("fn f() { %s| }", receivers[i]);
        g_autoptr(GPtrArray) meanings = script_analysis_complete(analysis, load(analysis, source));
        ck_assert_uint_gt(meanings->len, 0);
        for (guint k = 0; k < meanings->len; k++) {
            const ScriptMeaning *meaning = meanings->pdata[k];
            ck_assert_msg(*meaning->doc || meaning->file || meaning->kind == MEANING_KEYWORD, "%s", meaning->name);
        }
    }
}

static size_t random_place(const GString *text, Random *random) {
    const char *end = NULL;
    g_utf8_validate_len(text->str, random_below(random, (uint32_t)text->len + 1), &end);
    return (size_t)(end - text->str);
}

// The sanitizers watch the checker walk trees that no compilation would give it.
TEST(any_place_in_a_source_with_a_piece_missing_has_an_answer) {
    enum { ROUNDS = 6, LONGEST_PIECE = 30 };
    g_autoptr(ScriptAnalysis) analysis = script_analysis_new(script_game_api());
    g_autoptr(GPtrArray) samples = samples_load("scripts");
    g_ptr_array_extend_and_steal(samples, samples_load("errors"));
    Random random = {7};
    int answers = 0;
    for (guint i = 0; i < samples->len * ROUNDS; i++) {
        g_autoptr(GString) text = g_string_new(((Sample *)samples->pdata[i % samples->len])->text);
        const size_t from = random_place(text, &random);
        const char *end = NULL;
        g_utf8_validate_len(text->str + from, MIN(random_below(&random, LONGEST_PIECE), text->len - from), &end);
        g_string_erase(text, (gssize)from, i % 5 == 0 ? -1 : end - text->str - (gssize)from);
        const ScriptPlace place = {"main.mir", .offset = from};
        script_analysis_update(
            analysis, &(ScriptInput){script_game_api(), .own = &(ScriptSource){place.file, text->str}, .own_count = 1});
        g_autoptr(GPtrArray) meanings = script_analysis_complete(analysis, place);
        g_autoptr(ScriptMeaning) meaning = script_analysis_explain(analysis, place);
        answers += meanings->len > 0 || meaning;
    }
    ck_assert_int_gt(answers, (int)samples->len);
}

TEST(each_byte_of_a_line_gets_its_colour) {
    static const char letters[SYNTAX_COUNT] = "-kmtcls/.";
    static const char *const cases[][2] = {
        {"on Hit(by: num) { forward }", "kk.ccc.--..ttt....mmmmmmm.."},
        {"let on = start.to // x", "kkk.--...-----.--.////"},
        {"send E() to army", "mmmm.c...mm.----"},
        {"\"a{{ {b + 1.5e-3} \\\"\" x", "ssssss-...llllllsssss.-"},
        {"a /* b */ Юг /* c", "-.///////.tttt.////"},
    };
    g_autoptr(GByteArray) colours = g_byte_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ck_assert(script_colour_line(cases[i][0], false, colours) == (i == G_N_ELEMENTS(cases) - 1));
        g_autofree char *shown = g_strnfill(colours->len, ' ');
        for (guint k = 0; k < colours->len; k++)
            shown[k] = letters[colours->data[k]];
        ck_assert_str_eq(shown, cases[i][1]);
    }
}

TEST(an_action_that_is_useless_unless_awaited_gets_a_warning) {
    const ScriptSource source = {"main.mir", IN_ALGORITHM("sleep(1)\n"
                                                          "moveTo(goal)\n"
                                                          "moveTo(home)\n"
                                                          "for u in allies() { u.moveTo(goal); moveTo(goal) }\n"
                                                          "let nap = sleep(1)\n"
                                                          "await sleep(1)")};
    g_autoptr(GPtrArray) errors = script_diagnostics_new();
    g_autoptr(GPtrArray) warnings = script_diagnostics_new();
    script_program_free(
        script_compile_warning(&(ScriptInput){script_game_api(), &library, 1, &source, 1}, errors, warnings));
    ck_assert_uint_eq(errors->len, 0);
    ck_assert_uint_eq(warnings->len, 2);
    g_autofree char *text = script_diagnostics_text(warnings);
    ASSERT_CONTAINS(text, "main.mir:4:1: this does not wait");
    ASSERT_CONTAINS(text, "main.mir:5:1: the next move replaces this one");
}
