// The parser's place among the tokens. After a failure it shows only TOKEN_END, so that every rule unwinds by itself
// to the statement or declaration that recovers.
#pragma once

#include "common/script/syntax/tree.h"

typedef struct {
    Arena *arena;
    Reporter *reporter;
    const Token *next;
    const Token *end;
    const Token *item; // the first of the latest statement or declaration
    bool failed;
    bool gave_up;       // the rest of the file would only give misleading errors
    bool inside_parens; // line breaks mean nothing
    bool is_built_in;
    bool salvages; // it never gives up on the file, and keeps only declarations that the checker can take
    bool saw_parent_init;
    int nesting;
} Parser;

static inline const Token *parser_peek(const Parser *parser) {
    return parser->failed ? parser->end : parser->next;
}

static inline bool parser_at(const Parser *parser, TokenKind kind) {
    return parser_peek(parser)->kind == kind;
}

// The token after the next.
static inline const Token *parser_peek_second(const Parser *parser) {
    return parser_at(parser, TOKEN_END) ? parser->end : parser->next + 1;
}

const Token *parser_take(Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
void parser_expect(Parser *parser, TokenKind kind);
bool parser_at_word(const Parser *parser, const char *word);
bool parser_accept_word(Parser *parser, const char *word);
Name parser_expect_name(Parser *parser, const char *what);

bool parser_at_line_break(const Parser *parser);
bool token_ends_statement(const Token *token);
// From `start` to the end of the last token taken.
ScriptSpan parser_span_from(const Parser *parser, ScriptSpan start);

// `help` may be NULL.
void parser_fail(Parser *parser, ScriptSpan span, const char *message, const char *help);
void parser_fail_expecting(Parser *parser, const char *what, const char *help);

// Around every rule that can recurse. Past the limit, the parser gives up.
void parser_enter(Parser *parser);
void parser_leave(Parser *parser);

// Whether another statement or member follows, after skipping semicolons.
bool parser_has_item(Parser *parser);
// Expects the end of the item that began at `first`, and after a failure skips to the next one.
void parser_end_item(Parser *parser, const Token *first);
void parser_close_brace(Parser *parser, const Token *opening);
