#include "tests/fuzz/programs/generator.h"

#include "common/base/random.h"
#include "tests/fuzz/programs/grammar.h"

#include <string.h>

enum { EXPRESSION_DEPTH = 2, BLOCK_DEPTH = 2, MOST_STATEMENTS = 4, LETTERS = 26 };

typedef struct {
    const char *name, *type;
    bool is_mutable;
} Local;

// The types behind a template's capitals.
typedef struct {
    const char *of[LETTERS];
} Bindings;

typedef struct {
    GString *source;
    GStringChunk *texts;
    GArray *rules;
    GHashTable *rules_by_result; // to a GPtrArray of those that can give it
    GArray *scope;               // Local
    Bindings program_types;
    Random random;
    Ability abilities;
    int name_count, expression_depth, block_depth;
} Generator;

// A rule with its capitals bound, as far as its result and subject bind them.
typedef struct {
    const char *text, *subject;
    Bindings bindings;
} Choice;

static size_t below(Generator *generator, size_t count) {
    return (size_t)random_below(&generator->random, count);
}

// ---- Types

static const char *const ORDERED[] = {"int", "num", "string", "Mood", NULL};

static bool is_capital(const char *text, const char *at) {
    return g_ascii_isupper(*at) && !g_ascii_isalnum(at[1]) && at[1] != '"' && (at == text || !g_ascii_isalnum(at[-1]));
}

static const char *random_type(Generator *generator, char capital) {
    static const char *const PLAIN[] = {"int",    "int",          "num",          "bool",
                                        "string", "Vec",          "Mood",         "Node",
                                        "Unit",   "Action<bool>", "List<int>",    "List<Vec?>",
                                        "Node",   "List<Node>",   "List<string>", "Map<num, List<int>>"};
    if (capital == 'R')
        return ORDERED[below(generator, G_N_ELEMENTS(ORDERED) - 1)];
    const bool is_optional = capital == 'E' && below(generator, 4) == 0;
    g_autofree char *type = g_strconcat(PLAIN[below(generator, G_N_ELEMENTS(PLAIN))], is_optional ? "?" : "", NULL);
    return g_string_chunk_insert_const(generator->texts, type);
}

// Of the type that begins there, inside another or alone.
static size_t type_length(const char *type) {
    size_t length = 0;
    for (int depth = 0; type[length] && (depth > 0 || !strchr(",>", type[length])); length++)
        depth += (type[length] == '<') - (type[length] == '>');
    return length;
}

static bool bind(Generator *generator, Bindings *bindings, char capital, const char *start, size_t length) {
    g_autofree char *type = g_strndup(start, length);
    const char **bound = &bindings->of[capital - 'A'];
    if (*bound)
        return g_str_equal(*bound, type);
    *bound = g_string_chunk_insert_const(generator->texts, type);
    if (*type == '~' || g_str_equal(type, STATEMENT) || g_str_equal(type, API_CALL))
        return false;
    return capital == 'R' ? g_strv_contains(ORDERED, type) : capital == 'E' || type[length - 1] != '?';
}

static bool matches(Generator *generator, const char *pattern, const char *type, Bindings *bindings) {
    for (const char *at = pattern; *at; at++) {
        const size_t length = is_capital(pattern, at) ? type_length(type) - (at[1] == '?') : 1;
        if (is_capital(pattern, at) ? !bind(generator, bindings, *at, type, length) : *at != *type)
            return false;
        type += length;
    }
    return *type == '\0';
}

static char *with_types(Generator *generator, const char *text, Bindings bindings) {
    GString *result = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (!is_capital(text, at)) {
            g_string_append_c(result, *at);
            continue;
        }
        const char **bound = &bindings.of[*at - 'A'];
        *bound = *bound ? *bound : random_type(generator, *at);
        g_string_append(result, *bound);
    }
    return g_string_free(result, false);
}

// ---- Choosing a rule

// A rule is listed as many times as its weight.
static const GPtrArray *rules_for(Generator *generator, const char *result) {
    GPtrArray *found = g_hash_table_lookup(generator->rules_by_result, result);
    if (found)
        return found;
    found = g_ptr_array_new();
    for (guint i = 0; i < generator->rules->len; i++) {
        Rule *rule = &g_array_index(generator->rules, Rule, i);
        Bindings bindings = generator->program_types;
        const unsigned copies = matches(generator, rule->result, result, &bindings) ? rule->weight : 0;
        for (unsigned copy = 0; copy < copies; copy++)
            g_ptr_array_add(found, rule);
    }
    g_hash_table_insert(generator->rules_by_result, g_strdup(result), found);
    return found;
}

static bool choose_subject(Generator *generator, const Rule *rule, Choice *choice) {
    const GArray *scope = generator->scope;
    const size_t first = below(generator, scope->len);
    for (guint i = 0; i < scope->len; i++) {
        const Local *local = &g_array_index(scope, Local, (first + i) % scope->len);
        Bindings bindings = choice->bindings;
        if ((local->is_mutable || !(rule->needs & CHANGES_SUBJECT)) &&
            matches(generator, rule->subject, local->type, &bindings)) {
            *choice = (Choice){rule->text, local->name, bindings};
            return true;
        }
    }
    return false;
}

static Choice choose(Generator *generator, const char *result, bool has_depth) {
    const GPtrArray *rules = rules_for(generator, result);
    const Ability abilities = generator->abilities | CHANGES_SUBJECT | (has_depth ? HAS_DEPTH : 0);
    for (;;) {
        const Rule *rule = rules->pdata[below(generator, rules->len)];
        Choice choice = {rule->text, NULL, generator->program_types};
        if ((rule->needs & ~abilities) == 0 && matches(generator, rule->result, result, &choice.bindings) &&
            (!rule->subject || choose_subject(generator, rule, &choice)))
            return choice;
    }
}

// ---- Writing

static void expand(Generator *generator, Choice choice);

static void write_expression(Generator *generator, const char *type) {
    const guint outer_scope = generator->scope->len;
    const int step = *type != '~' && !g_str_equal(type, API_CALL);
    const Choice choice = choose(generator, type, generator->expression_depth < EXPRESSION_DEPTH);
    generator->expression_depth += step;
    expand(generator, choice);
    generator->expression_depth -= step;
    g_array_set_size(generator->scope, outer_scope);
}

static void write_block(Generator *generator, Ability gained) {
    const guint outer_scope = generator->scope->len;
    const Ability outer_abilities = generator->abilities;
    generator->abilities |= gained;
    generator->block_depth++;
    g_string_append(generator->source, "{\n");
    for (size_t left = 1 + below(generator, MOST_STATEMENTS); left > 0; left--) {
        g_string_append_printf(generator->source, "%*s", 4 * generator->block_depth, "");
        expand(generator, choose(generator, STATEMENT, generator->block_depth < BLOCK_DEPTH));
        g_string_append_c(generator->source, '\n');
    }
    g_string_append_c(generator->source, '}');
    generator->block_depth--;
    generator->abilities = outer_abilities;
    g_array_set_size(generator->scope, outer_scope);
}

// What a template has declared so far.
typedef struct {
    const char *subject;
    Local newest;
    guint outer_scope;
} Expansion;

static void follow_typed_directive(Generator *generator, Expansion *expansion, char directive, const char *type) {
    if (directive == '@' || directive == '=') {
        g_autofree char *name = g_strdup_printf("v%d", ++generator->name_count);
        expansion->newest = (Local){g_string_chunk_insert(generator->texts, name),
                                    g_string_chunk_insert_const(generator->texts, type), directive == '='};
        g_string_append(generator->source, name);
    } else {
        g_autofree char *wanted = g_strconcat(directive == '~' ? "~" : "", type, NULL);
        write_expression(generator, wanted);
    }
}

static void follow_directive(Generator *generator, const Expansion *expansion, char directive) {
    if (directive == '!')
        g_array_append_vals(generator->scope, &expansion->newest, 1);
    else if (directive == '^')
        g_array_set_size(generator->scope, expansion->outer_scope);
    else if (directive == '9')
        g_string_append_c(generator->source, (char)('0' + below(generator, 10)));
    else if (directive == '{' || directive == '[')
        write_block(generator, directive == '[' ? IN_LOOP : ANYWHERE);
    else
        g_string_append(generator->source, directive == '.' ? expansion->subject : expansion->newest.name);
}

static void expand(Generator *generator, Choice choice) {
    g_autofree char *text = with_types(generator, choice.text, choice.bindings);
    Expansion expansion = {choice.subject, .outer_scope = generator->scope->len};
    for (const char *at = text; *at; at++) {
        if (*at != '$') {
            g_string_append_c(generator->source, *at);
        } else if (strchr("(~@=", *++at)) {
            const char *opening = strchr(at, '(');
            g_autofree char *type = g_strndup(opening + 1, strcspn(opening + 1, ")"));
            follow_typed_directive(generator, &expansion, *at, type);
            at = strchr(opening, ')');
        } else {
            follow_directive(generator, &expansion, *at);
        }
    }
}

// Every task can reach the shared fields, so one changes what another has paused over.
static void open_scope(Generator *generator) {
    static const Local SHARED[] = {
        {"shared().numbers", "List<int>", true},
        {"shared().words", "List<string>", false},
        {"shared().total", "int", true},
        {"shared().note", "string", true},
        {"shared().ages", "Map<Node, int>", false},
        {"shared().places", "Map<string, Vec>", false},
        {"shared().crew", "Map<Unit, Action<bool>>", false},
    };
    const Local fields[] = {{"held", generator->program_types.of[0], true},
                            {"self.other", generator->program_types.of[1], true}};
    g_array_append_vals(g_array_set_size(generator->scope, 0), SHARED, G_N_ELEMENTS(SHARED));
    if (generator->abilities & IN_MODULE)
        g_array_append_vals(generator->scope, fields, G_N_ELEMENTS(fields));
}

static void free_rules(void *rules) {
    g_ptr_array_unref(rules);
}

char *program_generate(const uint32_t seeds[PROGRAM_SEEDS]) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autoptr(GArray) rules = grammar_rules(texts);
    g_autoptr(GHashTable) rules_by_result = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_rules);
    g_autoptr(GArray) scope = g_array_new(false, false, sizeof(Local));
    Generator generator = {g_string_new(NULL), texts, rules, rules_by_result, scope, .random = {seeds[0]}};
    generator.program_types.of[0] = random_type(&generator, 'E');
    generator.program_types.of[1] = random_type(&generator, 'E');
    const Part *parts = grammar_parts();
    for (size_t i = 0; parts[i].text; i++) {
        g_assert(i + 1 < PROGRAM_SEEDS);
        generator.random = (Random){(uint64_t)i << 32 | seeds[i + 1]};
        generator.abilities = parts[i].abilities;
        generator.name_count = 0;
        open_scope(&generator);
        expand(&generator, (Choice){parts[i].text, NULL, generator.program_types});
    }
    return g_string_free(generator.source, false);
}
