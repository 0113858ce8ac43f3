#include "common/script/syntax/parser.h"

#include "common/script/syntax/parse_expression.h"
#include "common/script/syntax/parse_statement.h"

#include <string.h>

// Each takes over 100 bytes until the program is compiled. Ordinary source has 1.5 million in a colony's 8 MiB.
enum { MAX_TOKENS = 2500 * 1000 };

static const Declaration *parse_declarations(Parser *parser, bool in_class);

static const Parameter *parse_parameters(Parser *parser) {
    parser_expect(parser, TOKEN_OPEN_PAREN);
    Parameter *first = NULL;
    for (Parameter **tail = &first; !parser_at(parser, TOKEN_CLOSE_PAREN) && !parser->failed; tail = &(*tail)->next) {
        *tail = ARENA_NEW(parser->arena, Parameter, 1);
        (*tail)->name = parser_expect_name(parser, "a parameter's name");
        if (!parser_accept(parser, TOKEN_COLON))
            parser_fail_expecting(parser, "':'", "a parameter has a name and then a type, as in (count: int)");
        (*tail)->type = parse_type(parser);
        if (!parser_accept(parser, TOKEN_COMMA))
            break;
    }
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    return first;
}

static void parse_function(Parser *parser, Declaration *declaration) {
    declaration->parameters = parse_parameters(parser);
    const bool may_give_value = declaration->kind == DECLARATION_FN || declaration->kind == DECLARATION_ALGORITHM;
    if (may_give_value && parser_at(parser, TOKEN_COLON))
        parser_fail_expecting(parser, "'->' or '{'", "a result's type follows an arrow: fn f() -> int");
    if (may_give_value && parser_accept(parser, TOKEN_ARROW))
        declaration->type = parse_type(parser);
    if (!parser->is_built_in || parser_at(parser, TOKEN_OPEN_BRACE)) {
        parser->saw_parent_init = false;
        declaration->body = parse_block(parser);
        declaration->calls_parent_init = parser->saw_parent_init;
        declaration->end = parser->next[-1].span;
    }
}

static void parse_value(Parser *parser, Declaration *declaration) {
    if (parser_accept(parser, TOKEN_COLON))
        declaration->type = parse_type(parser);
    if (parser_accept(parser, TOKEN_ASSIGN))
        declaration->value = parse_expression(parser);
    else if (declaration->kind == DECLARATION_CONST)
        parser_fail_expecting(parser, "'='", NULL);
    else if (!declaration->type)
        parser_fail_expecting(parser, "':' or '='", "a field needs a type or a first value");
}

static void parse_cases(Parser *parser, Declaration *declaration) {
    parser_expect(parser, TOKEN_OPEN_BRACE);
    Parameter *first = NULL;
    Parameter **tail = &first;
    do {
        *tail = ARENA_NEW(parser->arena, Parameter, 1);
        (*tail)->name = parser_expect_name(parser, "a case's name");
        tail = &(*tail)->next;
    } while ((parser_accept(parser, TOKEN_COMMA) || parser_at_line_break(parser)) && parser_has_item(parser));
    parser_expect(parser, TOKEN_CLOSE_BRACE);
    declaration->parameters = first;
}

static void parse_class(Parser *parser, Declaration *declaration) {
    if (parser_accept(parser, TOKEN_COLON))
        declaration->type = parse_type(parser);
    const Token *opening = parser_peek(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    declaration->members = parse_declarations(parser, true);
    parser_close_brace(parser, opening);
}

typedef struct {
    const char *word;
    DeclarationKind kind;
    bool at_top;
    bool in_class;
    const char *help; // where it is misplaced
} Introducer;

static const Introducer *find_introducer(const Token *token) {
    static const char in_module[] = "it belongs in a module, such as: module Digger : Unit { }";
    static const char no_globals[] = "there are no global variables: use 'const', or a field of the army";
    static const char at_top[] = "move it out, or see whether a '}' is missing above";
    static const Introducer introducers[] = {
        {"fn", DECLARATION_FN, true, true, NULL},
        {"var", DECLARATION_VAR, false, true, no_globals},
        {"let", DECLARATION_LET, false, true, no_globals},
        {"const", DECLARATION_CONST, true, true, NULL},
        {"algorithm", DECLARATION_ALGORITHM, false, true, in_module},
        {"on", DECLARATION_HANDLER, false, true, in_module},
        {"init", DECLARATION_INIT, false, true, "it belongs in a class or a module"},
        {"class", DECLARATION_CLASS, true, false, at_top},
        {"module", DECLARATION_MODULE, true, false, at_top},
        {"enum", DECLARATION_ENUM, true, false, at_top},
        {"event", DECLARATION_EVENT, true, false, at_top},
        {"handle", DECLARATION_HANDLE, false, false, "only the game declares handles"},
    };
    if (token->kind != TOKEN_NAME && !token_is_keyword(token->kind))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(introducers); i++)
        if (strcmp(token->text, introducers[i].word) == 0)
            return &introducers[i];
    return NULL;
}

static void parse_introducer(Parser *parser, Declaration *declaration, bool in_class) {
    const Token *token = parser_peek(parser);
    const Introducer *introducer = find_introducer(token);
    if (!introducer) {
        parser_fail_expecting(parser, in_class ? "a member" : "a declaration",
                              in_class ? "a member begins with var, let, const, fn, init, algorithm or on"
                                       : "a file holds fn, class, module, enum, event and const");
        return;
    }
    if (!parser->is_built_in && !(in_class ? introducer->in_class : introducer->at_top)) {
        g_autofree char *message =
            g_strdup_printf("'%s' cannot stand %s", token->text, in_class ? "inside a class" : "at the top of a file");
        parser_fail(parser, token->span, message, introducer->help);
        parser->gave_up = in_class;
    }
    parser_take(parser);
    declaration->kind = introducer->kind;
    declaration->name = introducer->kind == DECLARATION_INIT && !parser->failed ? (Name){token->text, token->span}
                                                                                : parser_expect_name(parser, "a name");
}

static Declaration *parse_declaration(Parser *parser, bool in_class) {
    Declaration *declaration = ARENA_NEW(parser->arena, Declaration, 1);
    declaration->start = parser->next->span;
    for (;;) {
        if ((in_class || parser->is_built_in) && parser_accept_word(parser, "private"))
            declaration->is_private = true;
        else if (in_class && parser_accept_word(parser, "override"))
            declaration->is_override = true;
        else
            break;
    }
    parse_introducer(parser, declaration, in_class);
    if (parser->failed)
        return declaration;
    switch (declaration->kind) {
    case DECLARATION_CONST:
    case DECLARATION_LET:
    case DECLARATION_VAR:
        parse_value(parser, declaration);
        break;
    case DECLARATION_ENUM:
        parse_cases(parser, declaration);
        break;
    case DECLARATION_CLASS:
    case DECLARATION_MODULE:
        parse_class(parser, declaration);
        break;
    case DECLARATION_EVENT:
        declaration->parameters = parse_parameters(parser);
        break;
    case DECLARATION_HANDLE:
        break;
    default:
        parse_function(parser, declaration);
    }
    return declaration;
}

static bool is_usable(const Declaration *declaration) {
    const bool is_field = declaration->kind == DECLARATION_LET || declaration->kind == DECLARATION_VAR;
    if (!declaration->name.text || !*declaration->name.text)
        return false;
    return declaration->value || (is_field ? declaration->type != NULL : declaration->kind != DECLARATION_CONST);
}

// Carries on from where the parser gave up, which is most often the declaration after a missing brace. What cannot
// stand in a class is left for the file's own level.
static void resume(Parser *parser, const Token *start, bool in_class) {
    if (parser->next > start)
        parser->failed = parser->gave_up = false;
    while (!in_class && parser_at(parser, TOKEN_CLOSE_BRACE))
        parser_take(parser);
}

static const Declaration *parse_declarations(Parser *parser, bool in_class) {
    Declaration *first = NULL;
    for (Declaration **tail = &first; parser_has_item(parser);) {
        const Token *start = parser->next;
        Declaration *declaration = parse_declaration(parser, in_class);
        if (is_usable(declaration)) {
            *tail = declaration;
            tail = &declaration->next;
        }
        // A declaration's first word marks it off well enough, so several may share a line.
        const bool another_follows = find_introducer(parser_peek(parser)) || parser_at_word(parser, "private") ||
                                     parser_at_word(parser, "override");
        if (!another_follows)
            parser_end_item(parser, start);
        if (parser->salvages)
            resume(parser, start, in_class);
    }
    return first;
}

static const Declaration *parse(const ScriptFile *file, const GArray *lexed, Arena *arena, Reporter *reporter,
                                bool salvages) {
    const Token *tokens = arena_copy(arena, lexed->data, lexed->len * sizeof(Token));
    Parser parser = {arena,
                     reporter,
                     .next = tokens,
                     .end = &tokens[lexed->len - 1],
                     .is_built_in = file->layer == SCRIPT_LAYER_BUILT_IN,
                     .salvages = salvages};
    const Declaration *declarations = parse_declarations(&parser, false);
    if (parser_at(&parser, TOKEN_CLOSE_BRACE))
        parser_fail(&parser, parser.next->span, "this '}' closes nothing", NULL);
    return declarations;
}

const Declaration *parse_file(const ScriptFile *file, Names *names, Arena *arena, Reporter *reporter,
                              size_t *token_count) {
    g_autoptr(GArray) lexed = lex_file(file, names, arena, reporter);
    if (lexed->len > MAX_TOKENS - *token_count) {
        report_final_error(reporter, g_array_index(lexed, Token, MAX_TOKENS - *token_count).span,
                           "the colony's source passes the limit of 2,500,000 words and marks here", NULL);
        return NULL;
    }
    *token_count += lexed->len;
    return parse(file, lexed, arena, reporter, false);
}

const Declaration *salvage_file(const ScriptFile *file, Names *names, Arena *arena) {
    Reporter deaf = {.muted = 1};
    g_autoptr(GArray) lexed = lex_file(file, names, arena, &deaf);
    return parse(file, lexed, arena, &deaf, true);
}

static const char *skip_indentation(const char *line) {
    return line + strspn(line, " \t");
}

const char *declaration_doc(const Declaration *declaration, Arena *arena) {
    ScriptSpan place = declaration->start;
    const char *text = place.file->source.text;
    const char *own_line = text + place.offset;
    while (own_line > text && (own_line[-1] == ' ' || own_line[-1] == '\t'))
        own_line--;
    const char *first_line = own_line;
    while (first_line > text && first_line[-1] == '\n') {
        place.offset = (uint32_t)(first_line - 1 - text);
        const char *above = script_span_line_start(place);
        if (strncmp(skip_indentation(above), "//", 2) != 0)
            break;
        first_line = above;
    }
    if (first_line == own_line)
        return "";
    g_autoptr(GString) doc = g_string_new(NULL);
    for (const char *line = first_line; line < own_line; line += strcspn(line, "\n") + 1) {
        const char *words = line + strspn(line, " \t/");
        g_string_append_printf(doc, "%s%.*s", doc->len > 0 ? " " : "", (int)strcspn(words, "\n"), words);
    }
    return arena_text(arena, doc->str, doc->len);
}
