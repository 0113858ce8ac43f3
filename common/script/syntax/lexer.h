// From text to tokens.
#pragma once

#include "common/base/arena.h"
#include "common/script/syntax/reporter.h"

// clang-format off
// Words that are never names. `on`, `to`, `start`, `send` and the like are names that some statements give a meaning.
#define KEYWORDS(X)                                                                                            \
    X(AND, "and") X(AS, "as") X(AWAIT, "await") X(BREAK, "break") X(CLASS, "class") X(CONST, "const")          \
    X(CONTINUE, "continue") X(DIV, "div") X(ELSE, "else") X(ENUM, "enum") X(FALSE, "false") X(FN, "fn")        \
    X(FOR, "for") X(IF, "if") X(IN, "in") X(LET, "let") X(MATCH, "match") X(NIL, "nil") X(NOT, "not")          \
    X(OR, "or") X(RETURN, "return") X(SELF, "self") X(SUPER, "super") X(TRUE, "true") X(VAR, "var")            \
    X(WHILE, "while")

// Longer before shorter, where one begins another.
#define PUNCTUATION(X)                                                                                         \
    X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(COMMA, ",") X(COLON, ":")  \
    X(RANGE, "..<") X(DOT, ".") X(EQUAL, "==") X(FAT_ARROW, "=>") X(ASSIGN, "=") X(OPEN_BRACKET, "[")          \
    X(CLOSE_BRACKET, "]") X(PLUS_ASSIGN, "+=") X(PLUS, "+") X(MINUS_ASSIGN, "-=") X(ARROW, "->") X(MINUS, "-") \
    X(STAR_ASSIGN, "*=") X(STAR, "*") X(SLASH_ASSIGN, "/=") X(SLASH, "/") X(PERCENT, "%") X(SHIFT_LEFT, "<<")  \
    X(LESS_EQUAL, "<=") X(LESS, "<") X(SHIFT_RIGHT, ">>") X(GREATER_EQUAL, ">=") X(GREATER, ">")               \
    X(NOT_EQUAL, "!=") X(COALESCE, "?\?") X(OPTIONAL_DOT, "?.") X(QUESTION, "?") X(AMPERSAND, "&") X(BAR, "|") \
    X(CARET, "^") X(SEMICOLON, ";")

#define TOKEN_KIND(name, text) TOKEN_##name,

typedef enum {
    TOKEN_END,
    TOKEN_INVALID, // its error has been reported
    TOKEN_NAME,
    TOKEN_INTEGER,
    TOKEN_NUMBER,
    TOKEN_STRING,      // a whole string, or what follows its last interpolation
    TOKEN_STRING_PART, // text that an interpolated expression follows
    KEYWORDS(TOKEN_KIND)
    PUNCTUATION(TOKEN_KIND)
} TokenKind;
// clang-format on

typedef struct {
    TokenKind kind;
    bool starts_line;
    bool continues_string; // it begins at the '}' of an interpolation
    ScriptSpan span;
    union {
        const char *text; // a word, interned; or a string's contents
        int64_t integer;
        double number;
    };
} Token;

// Interns words, so that equal names are one pointer.
typedef struct {
    Arena *arena;
    GHashTable *words; // to their TokenKind
} Names;

void names_init(Names *names, Arena *arena);
void names_clear(Names *names);
const char *names_intern(Names *names, const char *text);

// A keyword or punctuation mark as it is written.
const char *token_spelling(TokenKind kind);

static inline bool token_is_keyword(TokenKind kind) {
    return kind >= TOKEN_AND && kind <= TOKEN_WHILE;
}

// Whether the character at `at` can be part of a name.
bool is_name_character(const char *at);

// An array of Token that ends with TOKEN_END. Strings' contents go to `arena`.
GArray *lex_file(const ScriptFile *file, Names *names, Arena *arena, Reporter *reporter);
