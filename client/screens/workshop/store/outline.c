#include "client/screens/workshop/store/outline.h"

#include "common/script/syntax/lexer.h"

// Their words last as long as the arena; their spans have no file.
static GArray *tokens_of(const char *text, Arena *arena) {
    const ScriptFile file = {{"", text}, SCRIPT_LAYER_OWN};
    Names names;
    Reporter reporter;
    names_init(&names, arena);
    reporter_init(&reporter);
    GArray *tokens = lex_file(&file, &names, arena, &reporter);
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    reporter_finish(&reporter, diagnostics);
    names_clear(&names);
    return tokens;
}

static void clear_declaration(void *item) {
    const Declaration *declaration = item;
    g_free(declaration->name);
    g_free(declaration->parent);
}

static size_t start_of_comments(const char *text, size_t offset) {
    while (offset > 0 && text[offset - 1] == '\n') {
        size_t line = offset - 1;
        while (line > 0 && text[line - 1] != '\n') {
            line--;
        }
        if (!g_str_has_prefix(text + line, "//")) {
            break;
        }
        offset = line;
    }
    return offset;
}

static bool begins_module(const Token *token) {
    return token->kind == TOKEN_NAME && g_str_equal(token->text, "module") && token[1].kind == TOKEN_NAME;
}

// Where a brace is missing, the next module is taken to end it.
static const Token *last_token_of(const Token *token) {
    for (int depth = 0; token[1].kind != TOKEN_END && !(token[1].starts_line && begins_module(token + 1)); token++) {
        depth += (token->kind == TOKEN_OPEN_BRACE) - (token->kind == TOKEN_CLOSE_BRACE);
        if (depth == 0 && token->kind == TOKEN_CLOSE_BRACE) {
            break;
        }
    }
    return token;
}

GArray *outline_of(const char *text) {
    g_auto(Arena) arena = {0};
    g_autoptr(GArray) tokens = tokens_of(text, &arena);
    GArray *outline = g_array_new(false, false, sizeof(Declaration));
    g_array_set_clear_func(outline, clear_declaration);
    for (const Token *token = &g_array_index(tokens, Token, 0); token->kind != TOKEN_END; token++) {
        if (begins_module(token)) {
            const bool has_parent = token[2].kind == TOKEN_COLON && token[3].kind == TOKEN_NAME;
            const Token *last = last_token_of(token);
            const Declaration declaration = {g_strdup(token[1].text), g_strdup(has_parent ? token[3].text : ""),
                                             start_of_comments(text, token->span.offset),
                                             last->span.offset + last->span.length};
            g_array_append_val(outline, declaration);
            token = last;
        }
    }
    return outline;
}

bool outline_is_name(const char *text) {
    g_auto(Arena) arena = {0};
    g_autoptr(GArray) tokens = tokens_of(text, &arena);
    const Token *first = &g_array_index(tokens, Token, 0);
    return first->kind == TOKEN_NAME && g_str_equal(first->text, text);
}
