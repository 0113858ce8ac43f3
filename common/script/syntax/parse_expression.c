#include "common/script/syntax/parse_expression.h"

#include <string.h>

// A chain such as a + b + c is flat to its writer, but each link deepens the tree.
enum { MAX_TREE_HEIGHT = 500 };

typedef enum {
    LEVEL_NONE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_RANGE,
    LEVEL_COALESCE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_CAST,
} Level;

static Expression *parse_level(Parser *parser, Level level);

static Level level_of(TokenKind kind) {
    static const Level levels[TOKEN_SEMICOLON + 1] = {
        [TOKEN_OR] = LEVEL_OR,
        [TOKEN_AND] = LEVEL_AND,
        [TOKEN_EQUAL] = LEVEL_COMPARISON,
        [TOKEN_NOT_EQUAL] = LEVEL_COMPARISON,
        [TOKEN_LESS] = LEVEL_COMPARISON,
        [TOKEN_LESS_EQUAL] = LEVEL_COMPARISON,
        [TOKEN_GREATER] = LEVEL_COMPARISON,
        [TOKEN_GREATER_EQUAL] = LEVEL_COMPARISON,
        [TOKEN_RANGE] = LEVEL_RANGE,
        [TOKEN_COALESCE] = LEVEL_COALESCE,
        [TOKEN_PLUS] = LEVEL_SUM,
        [TOKEN_MINUS] = LEVEL_SUM,
        [TOKEN_BAR] = LEVEL_SUM,
        [TOKEN_CARET] = LEVEL_SUM,
        [TOKEN_STAR] = LEVEL_PRODUCT,
        [TOKEN_SLASH] = LEVEL_PRODUCT,
        [TOKEN_DIV] = LEVEL_PRODUCT,
        [TOKEN_PERCENT] = LEVEL_PRODUCT,
        [TOKEN_AMPERSAND] = LEVEL_PRODUCT,
        [TOKEN_SHIFT_LEFT] = LEVEL_PRODUCT,
        [TOKEN_SHIFT_RIGHT] = LEVEL_PRODUCT,
        [TOKEN_AS] = LEVEL_CAST,
    };
    return levels[kind];
}

// The lexer reads the end of List<List<int>> as one token. `surplus` is its second half, which the outer type takes.
static TypeSyntax *parse_nested_type(Parser *parser, bool *surplus) {
    parser_enter(parser);
    TypeSyntax *type = ARENA_NEW(parser->arena, TypeSyntax, 1);
    if (parser_at(parser, TOKEN_OPEN_BRACKET))
        parser_fail_expecting(parser, "a type", "a list's type is written List<int>");
    type->name = parser_expect_name(parser, "a type");
    if (parser_accept(parser, TOKEN_LESS)) {
        bool is_closed = false;
        TypeSyntax **tail = &type->arguments;
        do {
            *tail = parse_nested_type(parser, &is_closed);
            tail = &(*tail)->next;
        } while (!is_closed && parser_accept(parser, TOKEN_COMMA));
        if (!is_closed && surplus && parser_accept(parser, TOKEN_SHIFT_RIGHT))
            *surplus = true;
        else if (!is_closed)
            parser_expect(parser, TOKEN_GREATER);
    }
    type->is_optional = !(surplus && *surplus) && parser_accept(parser, TOKEN_QUESTION);
    parser_leave(parser);
    return type;
}

TypeSyntax *parse_type(Parser *parser) {
    return parse_nested_type(parser, NULL);
}

// Completes an expression that began at `start` and ends at the last token taken.
static Expression *finish(Parser *parser, ScriptSpan start, Expression parts) {
    parts.span = parser_span_from(parser, start);
    parts.height = MAX(parts.left ? parts.left->height : 0, parts.right ? parts.right->height : 0);
    for (const Expression *item = parts.items; item; item = item->next)
        parts.height = MAX(parts.height, item->height);
    if (++parts.height > MAX_TREE_HEIGHT)
        parser_fail(parser, parts.span, "this expression chains more than 500 operations", "split it up with 'let'");
    return arena_copy(parser->arena, &parts, sizeof parts);
}

static Expression *parse_enclosed(Parser *parser) {
    const bool was_inside = parser->inside_parens;
    parser->inside_parens = true;
    Expression *expression = parse_expression(parser);
    parser->inside_parens = was_inside;
    return expression;
}

// After an opening bracket, up to and with `closer`.
static Expression *parse_items(Parser *parser, TokenKind closer) {
    Expression *first = NULL;
    Expression **tail = &first;
    while (!parser_at(parser, closer) && !parser->failed) {
        *tail = parse_enclosed(parser);
        if ((*tail)->kind == EXPRESSION_NAME && parser_at(parser, TOKEN_COLON))
            parser_fail(parser, (*tail)->span, "arguments have no labels", "give the values alone, in order");
        tail = &(*tail)->next;
        if (!parser_accept(parser, TOKEN_COMMA))
            break;
    }
    parser_expect(parser, closer);
    return first;
}

static Expression *parse_literal(Parser *parser) {
    const Token *token = parser_take(parser);
    return finish(parser, token->span, (Expression){EXPRESSION_LITERAL, .token = token});
}

static Expression *parse_text(Parser *parser) {
    const ScriptSpan start = parser->next->span;
    Expression *first = NULL;
    Expression **tail = &first;
    for (bool is_last = false; !is_last && !parser->failed;) {
        is_last = parser_at(parser, TOKEN_STRING);
        Expression *piece = *tail = parse_literal(parser);
        if (is_last)
            break;
        piece->next = parse_enclosed(parser);
        tail = &piece->next->next;
        if (!parser_peek(parser)->continues_string)
            parser_fail_expecting(parser, "'}'", "a string holds one expression between { and }; {{ is a brace");
    }
    return finish(parser, start, (Expression){EXPRESSION_TEXT, .items = first});
}

static Expression *parse_braced_value(Parser *parser) {
    parser_expect(parser, TOKEN_OPEN_BRACE);
    Expression *value = parse_enclosed(parser);
    parser_expect(parser, TOKEN_CLOSE_BRACE);
    return value;
}

static Expression *parse_conditional(Parser *parser) {
    const ScriptSpan start = parser_take(parser)->span;
    Expression parts = {EXPRESSION_CONDITIONAL, .items = parse_conditions(parser)};
    parts.left = parse_braced_value(parser);
    if (!parser_accept(parser, TOKEN_ELSE))
        parser_fail_expecting(parser, "'else'", "an 'if' that gives a value needs both branches");
    parts.right = parser_at(parser, TOKEN_IF) ? parse_expression(parser) : parse_braced_value(parser);
    return finish(parser, start, parts);
}

static Expression *parse_named(Parser *parser) {
    const ScriptSpan start = parser->next->span;
    const TokenKind after = parser_peek_second(parser)->kind;
    if (after == TOKEN_LESS && (parser_at_word(parser, "List") || parser_at_word(parser, "Map"))) {
        const TypeSyntax *type = parse_type(parser);
        parser_expect(parser, TOKEN_OPEN_PAREN);
        const Expression *arguments = parse_items(parser, TOKEN_CLOSE_PAREN);
        return finish(parser, start, (Expression){EXPRESSION_NEW, .type = type, .items = arguments});
    }
    const Name name = parser_expect_name(parser, "a name");
    // Outside parentheses, the arrow belongs to a `match`.
    if (!parser->inside_parens || !parser_accept(parser, TOKEN_FAT_ARROW))
        return finish(parser, start, (Expression){EXPRESSION_NAME, .name = name});
    const Expression *body = parse_expression(parser);
    return finish(parser, start, (Expression){EXPRESSION_LAMBDA, .name = name, .left = body});
}

static Expression *parse_primary(Parser *parser) {
    const Token *token = parser_peek(parser);
    switch (token->continues_string ? TOKEN_CLOSE_BRACE : token->kind) {
    case TOKEN_INTEGER:
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NIL:
        return parse_literal(parser);
    case TOKEN_STRING_PART:
        return parse_text(parser);
    case TOKEN_NAME:
        return parse_named(parser);
    case TOKEN_IF:
        return parse_conditional(parser);
    case TOKEN_SELF:
    case TOKEN_SUPER:
        parser_take(parser);
        return finish(parser, token->span,
                      (Expression){.kind = token->kind == TOKEN_SELF ? EXPRESSION_SELF : EXPRESSION_SUPER});
    case TOKEN_OPEN_BRACKET: {
        parser_take(parser);
        const Expression *items = parse_items(parser, TOKEN_CLOSE_BRACKET);
        return finish(parser, token->span, (Expression){EXPRESSION_LIST, .items = items});
    }
    case TOKEN_OPEN_PAREN: {
        parser_take(parser);
        Expression *inner = parse_enclosed(parser);
        parser_expect(parser, TOKEN_CLOSE_PAREN);
        inner->span = parser_span_from(parser, token->span);
        return inner;
    }
    default:
        parser_fail_expecting(parser, "a value", token->kind == TOKEN_DOT ? "write 0.5 or Mood.calm in full" : NULL);
        return finish(parser, token->span, (Expression){.kind = EXPRESSION_INVALID});
    }
}

static Expression *parse_member(Parser *parser, const Expression *owner) {
    const Name name = parser_expect_name(parser, "a member's name");
    return finish(parser, owner->span, (Expression){EXPRESSION_MEMBER, .name = name, .left = owner});
}

static Expression *parse_postfixes(Parser *parser, Expression *left) {
    for (;;) {
        const bool same_line = !parser_at_line_break(parser);
        if (parser_accept(parser, TOKEN_DOT)) {
            left = parse_member(parser, left);
        } else if (parser_accept(parser, TOKEN_OPTIONAL_DOT)) {
            parser_enter(parser);
            const Expression *chained = finish(parser, left->span, (Expression){.kind = EXPRESSION_CHAINED});
            const Expression *rest = parse_postfixes(parser, parse_member(parser, chained));
            parser_leave(parser);
            return finish(parser, left->span, (Expression){EXPRESSION_CHAIN, .left = left, .right = rest});
        } else if (same_line && parser_accept(parser, TOKEN_OPEN_PAREN)) {
            const Expression *arguments = parse_items(parser, TOKEN_CLOSE_PAREN);
            left = finish(parser, left->span, (Expression){EXPRESSION_CALL, .left = left, .items = arguments});
        } else if (same_line && parser_accept(parser, TOKEN_OPEN_BRACKET)) {
            const Expression *index = parse_enclosed(parser);
            parser_expect(parser, TOKEN_CLOSE_BRACKET);
            left = finish(parser, left->span, (Expression){EXPRESSION_INDEX, .left = left, .right = index});
        } else {
            return left;
        }
    }
}

static Expression *parse_unary(Parser *parser) {
    const Token *token = parser_peek(parser);
    if (token->kind != TOKEN_MINUS && token->kind != TOKEN_AWAIT && token->kind != TOKEN_NOT)
        return parse_postfixes(parser, parse_primary(parser));
    parser_take(parser);
    parser_enter(parser);
    Expression parts = {token->kind == TOKEN_AWAIT ? EXPRESSION_AWAIT : EXPRESSION_UNARY, .token = token};
    parts.left = token->kind == TOKEN_NOT ? parse_level(parser, LEVEL_NOT) : parse_unary(parser);
    if (token->kind == TOKEN_AWAIT && !parser_at_line_break(parser) && parser_accept_word(parser, "within"))
        parts.right = parse_level(parser, LEVEL_SUM);
    parser_leave(parser);
    return finish(parser, token->span, parts);
}

// Only an operator that could not be mistaken for the start of a statement carries on from the line before.
static Level next_level(const Parser *parser) {
    const Level level = level_of(parser_peek(parser)->kind);
    const bool carries_on = level == LEVEL_AND || level == LEVEL_OR || level == LEVEL_COALESCE;
    return parser_at_line_break(parser) && !carries_on ? LEVEL_NONE : level;
}

static Expression *parse_binary(Parser *parser, const Expression *left, Level level) {
    const Token *token = parser_take(parser);
    if (level == LEVEL_CAST) {
        const TypeSyntax *type = parse_type(parser);
        return finish(parser, left->span, (Expression){EXPRESSION_CAST, .type = type, .left = left});
    }
    const Expression *right = parse_level(parser, level + 1);
    if (level == LEVEL_COMPARISON && next_level(parser) == LEVEL_COMPARISON)
        parser_fail(parser, parser->next->span, "comparisons cannot be chained", "write a < b and b < c");
    return finish(parser, left->span, (Expression){EXPRESSION_BINARY, .token = token, .left = left, .right = right});
}

static Expression *parse_level(Parser *parser, Level level) {
    Expression *left = parse_unary(parser);
    for (Level found = next_level(parser); found >= level; found = next_level(parser))
        left = parse_binary(parser, left, found);
    return left;
}

Expression *parse_expression(Parser *parser) {
    parser_enter(parser);
    Expression *expression = parse_level(parser, LEVEL_OR);
    if (parser_at(parser, TOKEN_QUESTION))
        parser_fail(parser, parser->next->span, "Mirror has no ? : operator", "write: if condition { a } else { b }");
    parser_leave(parser);
    return expression;
}

static Expression *parse_condition(Parser *parser) {
    const ScriptSpan start = parser_peek(parser)->span;
    if (!parser_accept(parser, TOKEN_LET))
        return parse_expression(parser);
    const Name name = parser_expect_name(parser, "a name");
    parser_expect(parser, TOKEN_ASSIGN);
    const Expression *value = parse_expression(parser);
    if (value->kind == EXPRESSION_BINARY && value->token->kind == TOKEN_AND)
        parser_fail(parser, value->token->span, "'and' cannot follow a 'let'", "use a comma: if let a = b, a.ready");
    return finish(parser, start, (Expression){EXPRESSION_BINDING, .name = name, .left = value});
}

Expression *parse_conditions(Parser *parser) {
    Expression *first = parse_condition(parser);
    for (Expression *last = first; parser_accept(parser, TOKEN_COMMA); last = last->next)
        last->next = parse_condition(parser);
    return first;
}
