// Completion puts a name of its own where the caret is, and sees what the checker would look that name up among.
#include "common/script/analysis/colours.h"
#include "common/script/analysis/meanings.h"
#include "common/script/check/symbols.h"

#include <string.h>

// What the words before the name call for.
typedef enum { WANT_ANY, WANT_ALGORITHM, WANT_EVENT, WANT_HANDLER } Want;

typedef struct {
    Checker *checker;
    Want want;
    GPtrArray *meanings;
    GHashTable *names; // offered already, and so hiding any later one
} Offers;

static bool is_in_code(const char *text, size_t offset) {
    g_autoptr(GByteArray) colours = g_byte_array_new();
    const char *line = text;
    bool in_comment = false;
    // Only a line with a '*' can open or close a comment.
    for (const char *end; (end = memchr(line, '\n', (size_t)(text + offset - line))); line = end + 1)
        if (memchr(line, '*', (size_t)(end - line)))
            in_comment = script_colour_line(line, in_comment, colours);
    script_colour_line(line, in_comment, colours);
    const Syntax colour = colours->data[text + offset - line];
    return colour != SYNTAX_COMMENT && colour != SYNTAX_STRING && colour != SYNTAX_LITERAL;
}

static size_t skip_blanks_back(const char *text, size_t offset) {
    while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return offset;
}

// By the word before a path such as "unit.".
static Want want_at(const char *text, size_t offset) {
    while (offset > 0 && text[offset - 1] == '.')
        offset = script_word_start(text, offset - 1);
    const size_t end = skip_blanks_back(text, offset);
    const size_t start = script_word_start(text, end);
    g_autofree char *word = g_strndup(text + start, end - start);
    if (g_str_equal(word, "start") || g_str_equal(word, "interrupt"))
        return WANT_ALGORITHM;
    if (g_str_equal(word, "on"))
        return WANT_HANDLER;
    return g_str_equal(word, "send") ? WANT_EVENT : WANT_ANY;
}

static void offer_keywords(const Offers *offers, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (char **word = list; *word; word++)
        g_ptr_array_add(offers->meanings, meaning_new(MEANING_KEYWORD, *word, *word, ""));
}

static void offer_symbol(const Offers *offers, const Symbol *symbol, const ScriptType *receiver) {
    if (!*symbol->name || !g_hash_table_add(offers->names, (void *)symbol->name))
        return;
    ScriptMeaning *meaning = meaning_of_symbol(offers->checker, symbol, receiver);
    if (offers->want == WANT_HANDLER && symbol->kind == SYMBOL_EVENT) {
        g_free(meaning->insertion);
        meaning->insertion = g_strdup(meaning->signature + strlen("event "));
    }
    g_ptr_array_add(offers->meanings, meaning);
}

static int by_name(const void *first, const void *second) {
    return strcmp((*(const Symbol *const *)first)->name, (*(const Symbol *const *)second)->name);
}

static GPtrArray *sorted_symbols(GHashTable *table) {
    GPtrArray *symbols = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, table);
    for (void *symbol = NULL; g_hash_table_iter_next(&iterator, NULL, &symbol);)
        g_ptr_array_add(symbols, symbol);
    g_ptr_array_sort(symbols, by_name);
    return symbols;
}

static void offer_members(const Offers *offers, const ScriptType *type, const Mention *mention) {
    g_autoptr(GPtrArray) members = sorted_symbols(members_of(offers->checker, type));
    for (guint i = 0; i < members->len; i++) {
        const Symbol *member = members->pdata[i];
        const bool fits = mention->kind == MENTION_NAME || mention->is_static == (member->kind == SYMBOL_CONSTANT);
        const bool is_wanted = offers->want != WANT_ALGORITHM || symbol_is_algorithm(member) ||
                               (member->kind == SYMBOL_FIELD && type_is_module(member->field.type));
        if (fits && is_wanted && find_member(offers->checker, type, member->name) == member)
            offer_symbol(offers, member, type);
    }
    if (type->definition && type->definition->parent)
        offer_members(offers, type->definition->parent->type, mention);
}

static bool global_fits(const Symbol *symbol, MentionKind kind) {
    if (kind == MENTION_TYPE)
        return symbol->kind == SYMBOL_TYPE;
    return (kind == MENTION_EVENT) == (symbol->kind == SYMBOL_EVENT);
}

static void offer_globals(const Offers *offers, MentionKind kind) {
    for (int layer = offers->checker->context.layer; layer >= 0; layer--) {
        g_autoptr(GPtrArray) globals = sorted_symbols(offers->checker->globals[layer]);
        for (guint i = 0; i < globals->len; i++)
            if (global_fits(globals->pdata[i], kind))
                offer_symbol(offers, globals->pdata[i], NULL);
    }
}

static void offer_names(const Offers *offers, const Probe *probe) {
    for (guint i = probe->locals->len; i-- > 0;) {
        const Variable *variable = probe->locals->pdata[i];
        if (*variable->name && g_hash_table_add(offers->names, (void *)variable->name))
            g_ptr_array_add(offers->meanings, meaning_of_variable(variable));
    }
    if (probe->context.owner)
        offer_members(offers, probe->context.owner->type, &probe->mention);
    if (offers->want == WANT_ALGORITHM)
        return;
    offer_globals(offers, MENTION_NAME);
    offer_keywords(offers, "let var if else for while match return await break continue true false nil not self super "
                           "start interrupt send forward");
}

static void offer_all(const Offers *offers, const Probe *probe, bool begins_line) {
    const Mention *mention = &probe->mention;
    if (mention->kind == MENTION_NAME)
        offer_names(offers, probe);
    else if (mention->kind == MENTION_MEMBER)
        offer_members(offers, mention->receiver, mention);
    else if (mention->kind == MENTION_TYPE || mention->kind == MENTION_EVENT)
        offer_globals(offers, mention->kind);
    else if (mention->kind == MENTION_NONE && begins_line)
        offer_keywords(offers, "algorithm class const enum event fn init let module on override private var");
}

static void free_meaning(void *meaning) {
    script_meaning_free(meaning);
}

GPtrArray *script_analysis_complete(ScriptAnalysis *analysis, ScriptPlace place) {
    GPtrArray *meanings = g_ptr_array_new_with_free_func(free_meaning);
    const ScriptFile *file = analysis_file(analysis, place);
    if (!file)
        return meanings;
    const char *text = file->source.text;
    const size_t start = script_word_start(text, place.offset);
    const char *rest = text + script_word_end(text, place.offset);
    const Want want = want_at(text, start);
    const bool needs_call = want != WANT_ANY && *rest != '(' && *rest != '.';
    g_autofree char *marked = g_strdup_printf("%.*s__%s%s", (int)start, text, needs_call ? "()" : "", rest);
    if (g_ascii_isdigit(text[start]) || !is_in_code(marked, start))
        return meanings;
    Inquiry inquiry;
    inquiry_open(&inquiry, analysis, &(ScriptFile){{place.file, marked}, file->layer}, start);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    const size_t before = skip_blanks_back(text, start);
    offer_all(&(Offers){&inquiry.checker, *rest == '(' && want == WANT_HANDLER ? WANT_EVENT : want, meanings, names},
              &inquiry.probe, before == 0 || text[before - 1] == '\n');
    inquiry_close(&inquiry);
    return meanings;
}
