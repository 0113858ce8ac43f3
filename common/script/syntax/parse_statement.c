#include "common/script/syntax/parse_statement.h"

#include "common/script/syntax/parse_expression.h"

#include <string.h>

static Statement *parse_statement(Parser *parser);

static Arm *parse_arm(Parser *parser, const Expression *tests) {
    Arm *arm = ARENA_NEW(parser->arena, Arm, 1);
    *arm = (Arm){.tests = tests, .body = parse_block(parser)};
    return arm;
}

static void parse_variable(Parser *parser, Statement *statement) {
    statement->kind = parser_take(parser)->kind == TOKEN_VAR ? STATEMENT_VAR : STATEMENT_LET;
    statement->name = parser_expect_name(parser, "a name");
    if (parser_accept(parser, TOKEN_COLON))
        statement->type = parse_type(parser);
    if (parser_accept(parser, TOKEN_ASSIGN))
        statement->value = parse_expression(parser);
}

static void parse_if(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_IF;
    parser_take(parser);
    Arm *last = parse_arm(parser, parse_conditions(parser));
    statement->arms = last;
    while (last->tests && parser_accept(parser, TOKEN_ELSE)) {
        last->next = parse_arm(parser, parser_accept(parser, TOKEN_IF) ? parse_conditions(parser) : NULL);
        last = last->next;
    }
}

static void parse_for(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_FOR;
    parser_take(parser);
    if (parser_at(parser, TOKEN_OPEN_PAREN))
        parser_fail_expecting(parser, "a name", "write: for i in 0..<n, for item in list, or for key, value in map");
    statement->name = parser_expect_name(parser, "a name");
    if (parser_accept(parser, TOKEN_COMMA)) {
        const Name second = parser_expect_name(parser, "a name");
        statement->second_name = arena_copy(parser->arena, &second, sizeof second);
    }
    parser_expect(parser, TOKEN_IN);
    statement->value = parse_expression(parser);
    statement->arms = parse_arm(parser, NULL);
}

static Arm *parse_match_arm(Parser *parser) {
    Expression *patterns = parser_accept(parser, TOKEN_ELSE) ? NULL : parse_expression(parser);
    for (Expression *last = patterns; last && parser_accept(parser, TOKEN_COMMA); last = last->next)
        last->next = parse_expression(parser);
    parser_expect(parser, TOKEN_FAT_ARROW);
    if (parser_at(parser, TOKEN_OPEN_BRACE))
        return parse_arm(parser, patterns);
    parser_enter(parser);
    const Arm arm = {.tests = patterns, .body = parse_statement(parser)};
    parser_leave(parser);
    return arena_copy(parser->arena, &arm, sizeof arm);
}

static void parse_match(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_MATCH;
    parser_take(parser);
    statement->value = parse_expression(parser);
    const Token *opening = parser_peek(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    Arm *last = NULL;
    while (parser_has_item(parser)) {
        if (last && !last->tests)
            parser_fail(parser, parser->next->span, "nothing can follow the 'else' of a match", NULL);
        Arm *arm = parse_match_arm(parser);
        if (last)
            last->next = arm;
        else
            statement->arms = arm;
        last = arm;
        parser_accept(parser, TOKEN_COMMA);
    }
    parser_close_brace(parser, opening);
}

// Whether the statement begins with `word` as a keyword, rather than as a variable's or function's name.
static bool accept_command(Parser *parser, const char *word) {
    const Token *second = parser_peek_second(parser);
    return !second->starts_line && (second->kind == TOKEN_NAME || second->kind == TOKEN_SELF) &&
           parser_accept_word(parser, word);
}

static bool at_assignment(const Parser *parser) {
    const TokenKind kind = parser_peek(parser)->kind;
    return !parser_at_line_break(parser) &&
           (kind == TOKEN_ASSIGN || kind == TOKEN_PLUS_ASSIGN || kind == TOKEN_MINUS_ASSIGN ||
            kind == TOKEN_STAR_ASSIGN || kind == TOKEN_SLASH_ASSIGN);
}

// A declaration here nearly always means that a brace above was left open, and so all that follows would be misread.
static bool at_declaration(const Parser *parser) {
    const bool has_declaring_word = parser_at_word(parser, "algorithm") || parser_at_word(parser, "on") ||
                                    parser_at_word(parser, "module") || parser_at_word(parser, "event");
    const Token *second = parser_peek_second(parser);
    return parser_at(parser, TOKEN_FN) || parser_at(parser, TOKEN_CLASS) || parser_at(parser, TOKEN_ENUM) ||
           (has_declaring_word && second->kind == TOKEN_NAME && !second->starts_line);
}

static bool is_parent_init(const Expression *call) {
    return call->kind == EXPRESSION_CALL && call->left->kind == EXPRESSION_MEMBER &&
           call->left->left->kind == EXPRESSION_SUPER && strcmp(call->left->name.text, "init") == 0;
}

static void parse_simple_statement(Parser *parser, Statement *statement) {
    if (at_declaration(parser)) {
        parser_fail(parser, statement->span, "this cannot be declared inside a function", "is a '}' missing above?");
        parser->gave_up = true;
        statement->kind = STATEMENT_EXPRESSION;
        statement->value = parse_expression(parser); // an invalid one
    } else if (token_ends_statement(parser_peek_second(parser)) && parser_accept_word(parser, "forward")) {
        statement->kind = STATEMENT_FORWARD;
    } else if (accept_command(parser, "start")) {
        statement->kind = STATEMENT_START;
        statement->value = parse_expression(parser);
    } else if (accept_command(parser, "interrupt")) {
        statement->kind = STATEMENT_INTERRUPT;
        statement->value = parse_expression(parser);
    } else if (accept_command(parser, "send")) {
        statement->kind = STATEMENT_SEND;
        statement->value = parse_expression(parser);
        if (!parser_accept_word(parser, "to"))
            parser_fail_expecting(parser, "'to'", "say who gets the event: send Alarm() to army");
        statement->target = parse_expression(parser);
    } else {
        statement->value = parse_expression(parser);
        statement->kind = is_parent_init(statement->value) ? STATEMENT_PARENT_INIT : STATEMENT_EXPRESSION;
        parser->saw_parent_init |= statement->kind == STATEMENT_PARENT_INIT;
        if (!at_assignment(parser))
            return;
        statement->kind = STATEMENT_ASSIGN;
        statement->target = statement->value;
        statement->token = parser_take(parser);
        statement->value = parse_expression(parser);
    }
}

static Statement *parse_statement(Parser *parser) {
    Statement *statement = ARENA_NEW(parser->arena, Statement, 1);
    statement->span = parser_peek(parser)->span;
    switch (parser_peek(parser)->kind) {
    case TOKEN_CONST:
    case TOKEN_LET:
    case TOKEN_VAR:
        parse_variable(parser, statement);
        break;
    case TOKEN_IF:
        parse_if(parser, statement);
        break;
    case TOKEN_WHILE:
        statement->kind = STATEMENT_WHILE;
        parser_take(parser);
        statement->arms = parse_arm(parser, parse_conditions(parser));
        break;
    case TOKEN_FOR:
        parse_for(parser, statement);
        break;
    case TOKEN_MATCH:
        parse_match(parser, statement);
        break;
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
        statement->kind = parser_take(parser)->kind == TOKEN_BREAK ? STATEMENT_BREAK : STATEMENT_CONTINUE;
        break;
    case TOKEN_RETURN:
        statement->kind = STATEMENT_RETURN;
        parser_take(parser);
        if (!token_ends_statement(parser_peek(parser)))
            statement->value = parse_expression(parser);
        break;
    default:
        parse_simple_statement(parser, statement);
    }
    return statement;
}

const Statement *parse_block(Parser *parser) {
    const Token *opening = parser_peek(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    parser_enter(parser);
    Statement *first = NULL;
    for (Statement **tail = &first; parser_has_item(parser); tail = &(*tail)->next) {
        const Token *start = parser->next;
        *tail = parse_statement(parser);
        parser_end_item(parser, start);
    }
    parser_leave(parser);
    parser_close_brace(parser, opening);
    return first;
}
