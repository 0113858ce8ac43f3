#include "common/script/analysis/meanings.h"

#include "common/script/analysis/colours.h"
#include "common/script/check/symbols.h"
#include "common/script/syntax/parser.h"

#include <string.h>

enum { MAX_SHOWN_VALUE_BYTES = 60 };

ScriptMeaning *meaning_new(MeaningKind kind, const char *name, const char *signature, const char *doc) {
    ScriptMeaning *meaning = g_new(ScriptMeaning, 1);
    *meaning = (ScriptMeaning){kind, g_strdup(name), g_strdup(name), g_strdup(signature), .doc = g_strdup(doc)};
    return meaning;
}

void script_meaning_free(ScriptMeaning *meaning) {
    g_free(meaning->name);
    g_free(meaning->insertion);
    g_free(meaning->signature);
    g_free(meaning->doc);
    g_free(meaning->file);
    g_free(meaning);
}

static ScriptMeaning *declared_at(ScriptMeaning *meaning, ScriptSpan span) {
    if (span.file && span.file->layer != SCRIPT_LAYER_BUILT_IN) {
        meaning->file = g_strdup(span.file->source.name);
        meaning->is_stock = span.file->layer == SCRIPT_LAYER_STOCK;
        meaning->offset = span.offset;
    }
    return meaning;
}

ScriptMeaning *meaning_of_variable(const Variable *variable) {
    g_autofree char *signature =
        g_strdup_printf("%s %s: %s", variable->is_mutable ? "var" : "let", variable->name, variable->type->name);
    return declared_at(meaning_new(MEANING_VARIABLE, variable->name, signature, ""), variable->span);
}

// T and K stand for the parts of `family`, which is NULL but for a built-in's types.
static void append_type(GString *text, const TypeSyntax *type, const ScriptType *family) {
    const char *name = type->name.text;
    if (family && family->element && strcmp(name, "T") == 0)
        name = family->element->name;
    else if (family && family->key && strcmp(name, "K") == 0)
        name = family->key->name;
    g_string_append(text, name);
    for (const TypeSyntax *argument = type->arguments; argument; argument = argument->next) {
        g_string_append(text, argument == type->arguments ? "<" : ", ");
        append_type(text, argument, family);
        g_string_append(text, argument->next ? "" : ">");
    }
    g_string_append(text, type->is_optional && !g_str_has_suffix(text->str, "?") ? "?" : "");
}

// An enum's cases too.
static void append_parameters(GString *text, const Symbol *symbol, const ScriptType *family) {
    const bool takes_lambda = symbol->built_in && symbol->built_in->kind == BUILT_IN_LAMBDA;
    for (const Parameter *parameter = symbol->declaration->parameters; parameter; parameter = parameter->next) {
        g_string_append_printf(text, "%s%s", takes_lambda ? "item => " : "", parameter->name.text);
        if (parameter->type && !takes_lambda)
            append_type(g_string_append(text, ": "), parameter->type, family);
        g_string_append(text, parameter->next ? ", " : "");
    }
}

static void append_value(GString *text, const Symbol *symbol, const ScriptType *family) {
    const Declaration *declaration = symbol->declaration;
    if (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_FIELD)
        g_string_append_printf(text, ": %s", (symbol->value ? symbol->value->type : symbol->field.type)->name);
    else if (declaration->type)
        append_type(g_string_append(text, ": "), declaration->type, family);
    if (symbol->kind != SYMBOL_CONSTANT)
        return;
    const ScriptSpan span = declaration->value->span;
    const char *value = span.file->source.text + span.offset;
    if (span.length <= MAX_SHOWN_VALUE_BYTES && !memchr(value, '\n', span.length))
        g_string_append_printf(text, " = %.*s", (int)span.length, value);
}

static void append_declaration(GString *text, const Symbol *symbol, const ScriptType *family) {
    static const char *const words[] = {
        [DECLARATION_CONST] = "const ", [DECLARATION_ENUM] = "enum ",
        [DECLARATION_CLASS] = "class ", [DECLARATION_MODULE] = "module ",
        [DECLARATION_EVENT] = "event ", [DECLARATION_HANDLE] = "handle ",
        [DECLARATION_FN] = "fn ",       [DECLARATION_ALGORITHM] = "algorithm ",
        [DECLARATION_HANDLER] = "on ",  [DECLARATION_INIT] = "",
        [DECLARATION_LET] = "let ",     [DECLARATION_VAR] = "var ",
    };
    const Declaration *declaration = symbol->declaration;
    const DeclarationKind kind = declaration->kind;
    g_string_append_printf(text, "%s%s", words[kind], symbol->name);
    if (kind == DECLARATION_ENUM) {
        append_parameters(g_string_append(text, " { "), symbol, NULL);
        g_string_append(text, " }");
    } else if (kind == DECLARATION_CONST || kind == DECLARATION_LET || kind == DECLARATION_VAR) {
        append_value(text, symbol, family);
    } else {
        if (symbol->kind != SYMBOL_TYPE) {
            append_parameters(g_string_append_c(text, '('), symbol, family);
            g_string_append_c(text, ')');
        }
        if (declaration->type)
            append_type(g_string_append(text, symbol->kind == SYMBOL_TYPE ? " : " : " -> "), declaration->type, family);
    }
}

static char *signature_of(const Symbol *symbol, const ScriptType *receiver) {
    if (!symbol->declaration && symbol->value)
        return g_strdup_printf("%s.%s", symbol->value->type->name, symbol->name);
    if (!symbol->declaration)
        return g_strconcat(symbol->type->definition ? "module " : "", symbol->name, NULL);
    GString *text = g_string_new(NULL);
    for (const Symbol *form = symbol; form; form = form->overload) {
        append_declaration(text, form, form->built_in ? receiver : NULL);
        g_string_append(text, form->overload ? "\n" : "");
    }
    return g_string_free(text, false);
}

static const char *built_in_doc(const Checker *checker, const Symbol *symbol) {
#define DOC(owner, name, text) {owner, name, text},
    static const char *const docs[][3] = {
#include "common/script/analysis/built_in_docs.def"
    };
    const ScriptApi *api = checker->program->api;
    if (symbol->native)
        return api->entries[symbol->native->api_id].doc;
    for (size_t i = 0; i < G_N_ELEMENTS(docs); i++)
        if (strcmp(docs[i][1], symbol->name) == 0 &&
            strcmp(docs[i][0], symbol->built_in ? symbol->built_in->owner : "") == 0)
            return docs[i][2];
    for (size_t i = 0; i < api->count && symbol->declaration; i++)
        if (strcmp(api->entries[i].declaration, symbol->declaration->start.file->source.text) == 0)
            return api->entries[i].doc;
    return "";
}

static const char *doc_of(Checker *checker, const Symbol *symbol) {
    if (!symbol->declaration && symbol->value)
        return "";
    return symbol->layer == SCRIPT_LAYER_BUILT_IN ? built_in_doc(checker, symbol)
                                                  : declaration_doc(symbol->declaration, checker->arena);
}

static MeaningKind kind_of(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_TYPE)
        return MEANING_TYPE;
    if (symbol->kind == SYMBOL_EVENT)
        return MEANING_EVENT;
    if (symbol->kind == SYMBOL_CONSTANT)
        return MEANING_CONSTANT;
    if (symbol->kind == SYMBOL_FIELD || symbol->declaration->kind == DECLARATION_LET)
        return MEANING_FIELD;
    return symbol_is_algorithm(symbol) ? MEANING_ALGORITHM : MEANING_FUNCTION;
}

static ScriptSpan span_of(const Symbol *symbol) {
    if (symbol->declaration)
        return symbol->declaration->name.span;
    if (symbol->value)
        return symbol->value->span;
    return symbol->type->definition ? symbol->type->definition->span : (ScriptSpan){0};
}

ScriptMeaning *meaning_of_symbol(Checker *checker, const Symbol *symbol, const ScriptType *receiver) {
    g_autofree char *signature = signature_of(symbol, receiver);
    return declared_at(meaning_new(kind_of(symbol), symbol->name, signature, doc_of(checker, symbol)), span_of(symbol));
}

ScriptMeaning *script_analysis_explain(ScriptAnalysis *analysis, ScriptPlace place) {
    const ScriptFile *file = analysis_file(analysis, place);
    const size_t start = file ? script_word_start(file->source.text, place.offset) : 0;
    if (!file || script_word_end(file->source.text, start) == start)
        return NULL;
    Inquiry inquiry;
    inquiry_open(&inquiry, analysis, file, start);
    const Mention *mention = &inquiry.probe.mention;
    ScriptMeaning *meaning = NULL;
    if (mention->variable)
        meaning = meaning_of_variable(mention->variable);
    else if (mention->symbol)
        meaning = meaning_of_symbol(&inquiry.checker, mention->symbol, mention->receiver);
    inquiry_close(&inquiry);
    return meaning;
}

ScriptMeaning *script_analysis_find(ScriptAnalysis *analysis, const char *name) {
    Inquiry inquiry;
    inquiry_open(&inquiry, analysis, NULL, 0);
    const Symbol *symbol = find_global(&inquiry.checker, names_intern(inquiry.checker.names, name));
    ScriptMeaning *meaning = symbol ? meaning_of_symbol(&inquiry.checker, symbol, NULL) : NULL;
    inquiry_close(&inquiry);
    return meaning;
}
