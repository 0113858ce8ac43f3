#include "tests/fuzz/programs/grammar.h"

#include "common/script/api/game_api.h"

#include <string.h>

#define RULE(result, weight, needs, subject, text) {result, weight, needs, subject, text},
#define LEAF(type, weight, text) RULE(type, weight, ANYWHERE, NULL, text)
#define VALUE(type, weight, needs, text) RULE(type, weight, HAS_DEPTH | (needs), NULL, text)
#define DO(weight, needs, text) RULE(STATEMENT, weight, needs, NULL, text)
static const Rule LANGUAGE[] = {
#include "tests/fuzz/programs/rules.def"
};

// What has no literal, and where to find one.
static const char *const SOURCES[][2] = {
    {"Contact", "army.enemies().last"},    {"Wreck", "army.wrecksNear(home, 999).last"},
    {"Deposit", "deposits().last"},        {"RareDeposit", "rareDeposits().last"},
    {"Neighbour", "neighbours().last"},    {"Treaty", "treaties().last"},
    {"Formation", "army.formations.last"},
};

static const char *keep(GStringChunk *texts, char *owned) {
    g_autofree char *text = owned;
    return g_string_chunk_insert(texts, text);
}

static void add_cases(GArray *rules, GStringChunk *texts, const char *declaration) {
    g_auto(GStrv) words = g_strsplit_set(declaration, " ,{}", -1);
    const char *type = g_string_chunk_insert(texts, words[1]);
    for (char **word = words + 2; *word; word++) {
        if (**word)
            g_array_append_vals(rules, &(Rule){type, 5, .text = keep(texts, g_strjoin(".", type, *word, NULL))}, 1);
    }
}

// Appends a value of the type; `opening` gains the condition that finds one, if it needs that.
static void append_operand(GString *call, GString *opening, const char *type) {
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++) {
        if (g_str_equal(type, SOURCES[i][0]))
            g_string_append_printf(opening, ", let $@(%s) = %s$!", type, SOURCES[i][1]);
    }
    if (g_str_equal(type, "Army"))
        g_string_append(call, "army");
    else
        g_string_append_printf(call, "$(%s)", type);
}

static void add_calls(GArray *rules, GStringChunk *texts, const ScriptApiEntry *entry) {
    g_autoptr(GString) opening = g_string_new("if true");
    g_autoptr(GString) call = g_string_new(NULL);
    if (*entry->owner) {
        append_operand(call, opening, entry->owner);
        g_string_append_c(call, '.');
    }
    const char *name = strchr(entry->declaration, ' ') + 1;
    g_string_append_len(call, name, (gssize)strcspn(name, "(:"));
    const char *end = strchr(name, ')');
    for (const char *colon = strchr(name, ':'); end && colon && colon < end; colon = strchr(colon + 1, ':')) {
        g_autofree char *type = g_strndup(colon + 2, strcspn(colon + 2, ",)"));
        g_string_append(call, colon == strchr(name, ':') ? "(" : ", ");
        append_operand(call, opening, type);
    }
    if (end)
        g_string_append(call, end[-1] == '(' ? "()" : ")");
    const char *use = end && !end[1] ? "" : "print";
    const Rule plain = {API_CALL, 2,
                        .text = keep(texts, g_strdup_printf("%s { %s(%s) }$^", opening->str, use, call->str))};
    g_array_append_val(rules, plain);
    if (!strstr(name, "-> Action<"))
        return;
    const Rule awaited = {API_CALL, 3, WAITS,
                          .text =
                              keep(texts, g_strdup_printf("%s { await %s within 0.$9 }$^", opening->str, call->str))};
    g_array_append_val(rules, awaited);
}

GArray *grammar_rules(GStringChunk *texts) {
    static const char *const REFEREES_OWN[] = {"Scenario", "Party", "Actor", NULL};
    GArray *rules = g_array_append_vals(g_array_new(false, false, sizeof(Rule)), LANGUAGE, G_N_ELEMENTS(LANGUAGE));
    const ScriptApi *api = script_game_api();
    for (const ScriptApiEntry *entry = api->entries; entry < api->entries + api->count; entry++) {
        const bool is_callable =
            g_str_has_prefix(entry->declaration, "fn ") || g_str_has_prefix(entry->declaration, "let ");
        if (g_str_has_prefix(entry->declaration, "enum "))
            add_cases(rules, texts, entry->declaration);
        else if (is_callable && !g_strv_contains(REFEREES_OWN, entry->owner))
            add_calls(rules, texts, entry);
    }
    return rules;
}

#define FUNCTION (MAKES_NODES | CALLS_METHODS | CALLS_FUNCTIONS)
#define MEMBER (FUNCTION | COMMANDS | IN_MODULE)
#define STEP (MEMBER | WAITS | HAS_RESULT)
#define RUN (MEMBER | WAITS | AWAITS_STEP | HAS_NO_RESULT)
#define HANDLER (MEMBER | IN_HANDLER | HAS_NO_RESULT)

#define FIELDS "var held: A = $~(A)\nvar other: B = $~(B)\n"
#define STEP_TEXT "algorithm Step($@(A)$!: A) -> B { if true ${\nreturn $~(B) }\n"
#define RUN_TEXT "algorithm Run() { while true { if true ${\nif true ${\nawait sleep(0.1) } }\n"
#define PING_TEXT "on Ping($@(A)$!: A, $@(int)$!: int) ${\n"
#define WEIGH_TEXT "fn weigh($@(A)$!: A) -> B { let $@(Node): Node = self$!\nif true ${\nreturn $~(B) }\n"

const Part *grammar_parts(void) {
    static const Part PARTS[] = {
        {FUNCTION,
         "enum Mood { calm, angry, sly }\n"
         "const STEPS = [3, 1, 2]\n"
         "event Ping(load: A, count: int)\n"
         "class Shared {\n"
         "var numbers = [5, 3, 9]; var words = [\"b\", \"a\"]; var total = 0; var note = \"\"\n"
         "var ages = Map<Node, int>(); var places = Map<string, Vec>(); var crew = Map<Unit, Action<bool>>()\n"
         "var ballast = List<List<int>>()\n"
         "}\n"
         "fn shared() -> Shared {\n"
         "let store = (army as Boss)?.store ?\? Shared()\n"
         "if let boss = army as Boss { boss.store = store }; return store }\n"
         "fn anyUnit() -> Unit { return army.units[randomInt(army.units.count)] }\n"
         "fn dive(n: int) -> int { return if n > 0 { 1 + dive(n - 1) } else { 0 } }\n"
         "fn relay(value: A) -> A { for _ in 0..<50 { }; return value }\n"},
        {ANYWHERE, "class Node {\nvar next: Node?; var spot: Vec?; var value: int\n"
                   "init(value: int) { self.value = value; let $@(Node) = self$!\nif value == 7 ${ }\n"},
        {MAKES_NODES | HAS_RESULT, WEIGH_TEXT "}\n"},
        {MAKES_NODES | HAS_RESULT, "class Leaf : Node {\nlet tags = [\"leaf\"]\noverride " WEIGH_TEXT "}\n"},
        {MAKES_NODES | CALLS_METHODS | COMMANDS | HAS_RESULT,
         "fn mix($@(A)$!: A, $@(int)$!: int, $@(Vec?)$!: Vec?) -> B { if true ${\nreturn $~(B) }\n"},
        {FUNCTION, "module Worker : Unit {\n" FIELDS "on Spawned() { start Run() }\non Idle() { start Run() }\n"},
        {STEP | IN_UNIT, STEP_TEXT},
        {RUN | IN_UNIT, RUN_TEXT},
        {HANDLER | IN_UNIT, PING_TEXT},
        {RUN | IN_UNIT, "algorithm Shield() ${\n"},
        {HANDLER | IN_UNIT, "on Hit(by: Contact?, $@(num)$!: num) ${\n}\n"},
        {STEP | IN_UNIT, "module Veteran : Worker {\n" STEP_TEXT},
        {HANDLER | IN_UNIT, "on Sighted($@(Contact)$!: Contact) ${\n"},
        {HANDLER | IN_UNIT, "on Destroyed() ${\n}\n"
                            "module Tank : Worker { }\nmodule Base : Worker { }\nmodule Hauler : Veteran { }\n"},
        {FUNCTION, "module Squad : Formation {\n" FIELDS "on Idle() { start Run() }\n"},
        {STEP, STEP_TEXT},
        {RUN, RUN_TEXT},
        {HANDLER, PING_TEXT},
        {HANDLER, "on MemberLost($@(Unit)$!: Unit) { moveTo($(Vec)); if true ${ }\n}\n"},
        {FUNCTION, "module Boss : Army {\nvar store: Shared?\n" FIELDS "algorithm Main() { start Run() }\n"
                   "on Idle() { if tick % 2 == 0 { start Run() } }\n"},
        {STEP, STEP_TEXT},
        {RUN, RUN_TEXT},
        {HANDLER, PING_TEXT "}\n"},
        {0},
    };
    return PARTS;
}
