#include "common/script/syntax/cursor.h"

#include "common/base/limits.h"

#include <string.h>

const Token *parser_take(Parser *parser) {
    return parser_at(parser, TOKEN_END) ? parser->end : parser->next++;
}

bool parser_accept(Parser *parser, TokenKind kind) {
    if (!parser_at(parser, kind))
        return false;
    parser_take(parser);
    return true;
}

void parser_expect(Parser *parser, TokenKind kind) {
    if (parser_accept(parser, kind))
        return;
    char what[16];
    g_snprintf(what, sizeof what, "'%s'", token_spelling(kind));
    const bool assigns_in_condition = kind == TOKEN_OPEN_BRACE && parser_at(parser, TOKEN_ASSIGN);
    parser_fail_expecting(parser, what, assigns_in_condition ? "write == to compare" : NULL);
}

bool parser_at_word(const Parser *parser, const char *word) {
    return parser_at(parser, TOKEN_NAME) && strcmp(parser->next->text, word) == 0;
}

bool parser_accept_word(Parser *parser, const char *word) {
    return parser_at_word(parser, word) && parser_accept(parser, TOKEN_NAME);
}

Name parser_expect_name(Parser *parser, const char *what) {
    const Token *token = parser_peek(parser);
    if (parser_accept(parser, TOKEN_NAME))
        return (Name){token->text, token->span};
    parser_fail_expecting(parser, what, token_is_keyword(token->kind) ? "a keyword cannot be a name" : NULL);
    return (Name){"", token->span};
}

bool parser_at_line_break(const Parser *parser) {
    return parser_peek(parser)->starts_line && !parser->inside_parens;
}

bool token_ends_statement(const Token *token) {
    return token->starts_line || token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_CLOSE_BRACE ||
           token->kind == TOKEN_END;
}

ScriptSpan parser_span_from(const Parser *parser, ScriptSpan start) {
    if (!parser->failed)
        start.length = parser->next[-1].span.offset + parser->next[-1].span.length - start.offset;
    return start;
}

void parser_fail(Parser *parser, ScriptSpan span, const char *message, const char *help) {
    if (!parser->failed && parser->next->kind != TOKEN_INVALID) {
        report_error(parser->reporter, span, "%s", message);
        if (help)
            report_help(parser->reporter, "%s", help);
    }
    parser->failed = true;
}

static char *describe(const Token *token) {
    if (token->continues_string)
        return g_strdup("'}'");
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_STRING_PART)
        return g_strdup("a string");
    return g_strdup_printf("'%.*s'", (int)MIN(token->span.length, 255),
                           token->span.file->source.text + token->span.offset);
}

// What a word of another language, found where the grammar has no place for it, is in Mirror. May be NULL.
static const char *explain_habit(const Token *token) {
    static const char *const habits[][2] = {
        {"elif", "write 'else if'"},
        {"elseif", "write 'else if'"},
        {"then", "a body stands between { and }"},
        {"do", "a body stands between { and }"},
        {"func", "a function begins with 'fn'"},
        {"fun", "a function begins with 'fn'"},
        {"def", "a function begins with 'fn'"},
        {"function", "a function begins with 'fn'"},
        {"extends", "a parent follows a colon: class Cat : Animal"},
        {"struct", "write 'class'"},
        {"import", "a colony's files and the stock library share one namespace, so nothing is imported"},
        {"new", "an object is made by its class's name alone: Site(at)"},
        {"val", "a variable begins with 'let' or 'var'"},
        {"local", "a variable begins with 'let' or 'var'"},
        {"int", "a variable begins with 'let' or 'var', and its type follows its name: var n: int = 0"},
        {"switch", "write: match x { 1 => { } else => { } }"},
        {"when", "write: match x { 1 => { } else => { } }"},
        {"guard", "write: if let x = value { } else { return }"},
        {"is", "write 'if let cat = animal as Cat' to test a class, and == to compare"},
    };
    for (size_t i = 0; token->kind == TOKEN_NAME && i < G_N_ELEMENTS(habits); i++)
        if (strcmp(token->text, habits[i][0]) == 0)
            return habits[i][1];
    return NULL;
}

void parser_fail_expecting(Parser *parser, const char *what, const char *help) {
    if (parser->failed)
        return;
    // What is missing from the end of a line is not the next line's fault.
    if ((parser->next->starts_line || parser->next == parser->end) && parser->next != parser->item) {
        g_autofree char *message = g_strdup_printf("expected %s after this", what);
        parser_fail(parser, parser->next[-1].span, message, help);
        return;
    }
    g_autofree char *found = describe(parser->next);
    g_autofree char *message = g_strdup_printf("expected %s, but found %s", what, found);
    const char *habit = explain_habit(parser->next);
    parser_fail(parser, parser->next->span, message, habit ? habit : help);
}

void parser_enter(Parser *parser) {
    if (++parser->nesting <= MAX_NESTING || parser->failed)
        return;
    g_autofree char *message = g_strdup_printf("this is nested more than %d deep", MAX_NESTING);
    parser_fail(parser, parser->next->span, message, "move the inner part into a variable or a function");
    parser->gave_up = true;
}

void parser_leave(Parser *parser) {
    parser->nesting--;
}

bool parser_has_item(Parser *parser) {
    while (parser_at(parser, TOKEN_SEMICOLON))
        parser_take(parser);
    parser->item = parser->next;
    return !parser_at(parser, TOKEN_CLOSE_BRACE) && !parser_at(parser, TOKEN_END);
}

// Goes to the first line after the failure that is outside the braces which the failed item opened.
static void skip_item(Parser *parser, const Token *first) {
    int open_braces = 0;
    const Token *token = first;
    for (; token->kind != TOKEN_END; token++) {
        const bool is_past_failure = token > first && token >= parser->next && token->kind != TOKEN_INVALID;
        const bool begins_item = token->starts_line && token->kind != TOKEN_ELSE && token->kind != TOKEN_CLOSE_PAREN &&
                                 token->kind != TOKEN_CLOSE_BRACKET;
        if (is_past_failure && open_braces <= 0 && (begins_item || token->kind == TOKEN_CLOSE_BRACE))
            break;
        open_braces += (token->kind == TOKEN_OPEN_BRACE) - (token->kind == TOKEN_CLOSE_BRACE);
    }
    parser->next = token;
    parser->gave_up = token->kind == TOKEN_END || !(parser->salvages || reporter_is_listening(parser->reporter));
    parser->failed = parser->gave_up;
}

// Why a line may go on after its statement is complete. May be NULL.
static const char *explain_overrun(const Parser *parser) {
    if (parser_at(parser, TOKEN_FAT_ARROW))
        return "'x => value' is not a value: it stands only in a list's method, as in list.filter(x => x > 0)";
    return explain_habit(&parser->next[-1]);
}

void parser_end_item(Parser *parser, const Token *first) {
    if (!token_ends_statement(parser_peek(parser)))
        parser_fail_expecting(parser, "the end of the line", explain_overrun(parser));
    if (parser->failed && !parser->gave_up)
        skip_item(parser, first);
}

void parser_close_brace(Parser *parser, const Token *opening) {
    if (parser_accept(parser, TOKEN_CLOSE_BRACE) || parser->failed)
        return;
    parser_fail(parser, opening->span, "this '{' is never closed", NULL);
    parser->gave_up = true;
}
