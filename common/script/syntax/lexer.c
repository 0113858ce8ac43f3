#include "common/script/syntax/lexer.h"

#include "common/script/model/code.h"

#include <errno.h>
#include <string.h>

enum { MAX_NAME_BYTES = 255 };

typedef struct {
    const ScriptFile *file;
    Names *names;
    Arena *arena;
    Reporter *reporter;
    const char *at;
    const char *token_start;
    uint32_t line;
    const char *measured; // the last place on this line whose column is known
    uint32_t column;
    bool at_line_start;
    GArray *open_braces; // for each interpolation in progress, the number of braces open inside it
    GString *scratch;
} Lexer;

#define SPELLING(name, text) [TOKEN_##name] = (text),
static const char *const spellings[] = {KEYWORDS(SPELLING) PUNCTUATION(SPELLING)};

const char *token_spelling(TokenKind kind) {
    return spellings[kind];
}

static const char *add_word(Names *names, const char *text, TokenKind kind) {
    char *word = arena_text(names->arena, text, strlen(text));
    g_hash_table_insert(names->words, word, GINT_TO_POINTER(kind));
    return word;
}

void names_init(Names *names, Arena *arena) {
    *names = (Names){arena, g_hash_table_new(text_hash, g_str_equal)};
    for (TokenKind kind = TOKEN_AND; token_is_keyword(kind); kind++)
        add_word(names, spellings[kind], kind);
}

void names_clear(Names *names) {
    g_hash_table_unref(names->words);
}

static Token word_token(Names *names, const char *text) {
    void *word = NULL;
    void *kind = NULL;
    if (g_hash_table_lookup_extended(names->words, text, &word, &kind))
        return (Token){.kind = (TokenKind)GPOINTER_TO_INT(kind), .text = word};
    return (Token){.kind = TOKEN_NAME, .text = add_word(names, text, TOKEN_NAME)};
}

const char *names_intern(Names *names, const char *text) {
    return word_token(names, text).text;
}

static ScriptSpan span_from(Lexer *lexer, const char *start) {
    lexer->column += (uint32_t)g_utf8_pointer_to_offset(lexer->measured, start);
    lexer->measured = start;
    return (ScriptSpan){lexer->file, (uint32_t)(start - lexer->file->source.text), (uint32_t)(lexer->at - start),
                        lexer->line, lexer->column};
}

static Token refuse(Lexer *lexer, const char *start, const char *message, const char *help) {
    report_error(lexer->reporter, span_from(lexer, start), "%s", message);
    if (help)
        report_help(lexer->reporter, "%s", help);
    return (Token){.kind = TOKEN_INVALID};
}

static void pass_line_break(Lexer *lexer) {
    lexer->measured = ++lexer->at;
    lexer->column = 1;
    lexer->line++;
    lexer->at_line_start = true;
}

static void skip_block_comment(Lexer *lexer) {
    lexer->at += 2;
    const ScriptSpan opening = span_from(lexer, lexer->at - 2);
    while (*lexer->at && strncmp(lexer->at, "*/", 2) != 0) {
        if (*lexer->at == '\n')
            pass_line_break(lexer);
        else
            lexer->at++;
    }
    if (*lexer->at)
        lexer->at += 2;
    else
        report_error(lexer->reporter, opening, "this comment is never closed");
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        const char *at = lexer->at;
        if (*at == ' ' || *at == '\t')
            lexer->at++;
        else if (*at == '\n' && lexer->open_braces->len == 0)
            pass_line_break(lexer);
        else if (at[0] == '/' && at[1] == '/')
            lexer->at += strcspn(at, "\n");
        else if (at[0] == '/' && at[1] == '*')
            skip_block_comment(lexer);
        else if (*at & 0x80 && g_unichar_isspace(g_utf8_get_char(at)))
            lexer->at = g_utf8_next_char(at);
        else
            return;
    }
}

bool is_name_character(const char *at) {
    if (!(*at & 0x80))
        return g_ascii_isalnum(*at) || *at == '_';
    const gunichar character = g_utf8_get_char(at);
    return g_unichar_isalnum(character) || g_unichar_ismark(character);
}

// Persian and the Indian scripts put these between the letters of a word.
static bool is_joiner_in_name(const char *at) {
    enum { ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D };
    const gunichar character = *at & 0x80 ? g_utf8_get_char(at) : 0;
    return (character == ZERO_WIDTH_NON_JOINER || character == ZERO_WIDTH_JOINER) &&
           is_name_character(g_utf8_next_char(at));
}

static void skip_name_characters(Lexer *lexer) {
    while (is_name_character(lexer->at) || is_joiner_in_name(lexer->at))
        lexer->at = g_utf8_next_char(lexer->at);
}

static Token lex_word(Lexer *lexer) {
    skip_name_characters(lexer);
    const size_t size = (size_t)(lexer->at - lexer->token_start);
    if (size > MAX_NAME_BYTES)
        return refuse(lexer, lexer->token_start, "a name may be 255 bytes long at most", NULL);
    char word[MAX_NAME_BYTES + 1];
    memcpy(word, lexer->token_start, size);
    word[size] = '\0';
    if (g_str_is_ascii(word))
        return word_token(lexer->names, word);
    // Editors differ in how they store an accented letter.
    g_autofree char *composed = g_utf8_normalize(word, -1, G_NORMALIZE_NFC);
    return word_token(lexer->names, composed);
}

static Token integer_token(Lexer *lexer, const char *digits, guint base) {
    char *end = NULL;
    errno = 0;
    const uint64_t value = g_ascii_strtoull(digits, &end, base);
    if (*end || end == digits)
        return refuse(lexer, lexer->token_start, "this is not a number", "numbers look like 42, 2.5, 1e6 or 0xFF");
    if (errno == ERANGE || (base == 10 && value > INT64_MAX))
        return refuse(lexer, lexer->token_start, "this number is too large for an int", "add .0 to make it a num");
    return (Token){.kind = TOKEN_INTEGER, .integer = (int64_t)value};
}

static Token lex_number(Lexer *lexer) {
    const char *start = lexer->token_start;
    const guint base = strncmp(start, "0x", 2) == 0 ? 16 : strncmp(start, "0b", 2) == 0 ? 2 : 10;
    skip_name_characters(lexer);
    if (base == 10 && lexer->at[0] == '.' && g_ascii_isdigit(lexer->at[1])) {
        lexer->at++;
        skip_name_characters(lexer);
    }
    if (base == 10 && g_ascii_tolower(lexer->at[-1]) == 'e' && (*lexer->at == '-' || *lexer->at == '+')) {
        lexer->at++;
        skip_name_characters(lexer);
    }
    GString *digits = g_string_truncate(lexer->scratch, 0);
    for (const char *at = base == 10 ? start : start + 2; at < lexer->at; at++)
        if (*at != '_')
            g_string_append_c(digits, *at);
    if (base == 10 && strpbrk(digits->str, ".eE") && !strpbrk(digits->str, "xX")) {
        char *end = NULL;
        const double value = g_ascii_strtod(digits->str, &end);
        if (!*end && isinf(value))
            return refuse(lexer, start, "this number is too large for a num", NULL);
        if (!*end)
            return (Token){.kind = TOKEN_NUMBER, .number = value};
    }
    return integer_token(lexer, digits->str, base);
}

// Reads "u{1F916}".
static bool lex_code_point(Lexer *lexer) {
    if (strncmp(lexer->at, "u{", 2) != 0)
        return false;
    const size_t digits = strspn(lexer->at + 2, "0123456789abcdefABCDEF");
    const gunichar character = (gunichar)g_ascii_strtoull(lexer->at + 2, NULL, 16);
    if (digits == 0 || digits > 6 || lexer->at[2 + digits] != '}' || character == 0 || !g_unichar_validate(character))
        return false;
    g_string_append_unichar(lexer->scratch, character);
    lexer->at += digits + 3;
    return true;
}

static void lex_escape(Lexer *lexer) {
    static const char letters[] = "nt\"\\";
    static const char meanings[] = "\n\t\"\\";
    const char *start = lexer->at++;
    if (!*lexer->at || *lexer->at == '\n' || lex_code_point(lexer))
        return;
    const char *letter = strchr(letters, *lexer->at);
    lexer->at = g_utf8_next_char(lexer->at);
    if (letter)
        g_string_append_c(lexer->scratch, meanings[letter - letters]);
    else
        refuse(lexer, start, "unknown escape in a string", "the escapes are \\n \\t \\\" \\\\ and \\u{1F916}");
}

// Reads from just after a '"' or an interpolation's '}', to the next '"' or '{'.
static Token lex_string_part(Lexer *lexer) {
    GString *text = g_string_truncate(lexer->scratch, 0);
    for (;;) {
        const char character = *lexer->at;
        const bool is_doubled_brace = (character == '{' || character == '}') && lexer->at[1] == character;
        if (!character || character == '\n') {
            g_array_set_size(lexer->open_braces, 0);
            return refuse(lexer, lexer->token_start, "this string is not closed on its line",
                          "end it with \"; write \\n for a line break, and {{ for a brace");
        }
        if (character == '"' || (character == '{' && !is_doubled_brace))
            break;
        if (character == '\\') {
            lex_escape(lexer);
        } else {
            g_string_append_c(text, character);
            lexer->at += is_doubled_brace ? 2 : 1;
        }
    }
    const bool interpolates = *lexer->at++ == '{';
    if (interpolates)
        g_array_set_size(lexer->open_braces, lexer->open_braces->len + 1);
    return (Token){.kind = interpolates ? TOKEN_STRING_PART : TOKEN_STRING,
                   .continues_string = *lexer->token_start == '}',
                   .text = arena_text(lexer->arena, text->str, text->len)};
}

// Habits from other languages.
static const struct {
    const char *text;
    const char *help;
} foreign_marks[] = {
    {"&&", "write 'and'"},
    {"||", "write 'or'"},
    {"++", "write '+= 1'"},
    {"**", "write pow(x, y)"},
    {"%=", "write it out: x = x % y"},
    {"...", "a range is written 0..<n, and leaves out n"},
    {"..", "a range is written 0..<n, and leaves out n"},
    {"!", "write 'not' to negate; unwrap an optional with 'if let' or '?\?'"},
    {"#", "a comment begins with //"},
    {"'", "a string is written in double quotes"},
};

static size_t matched_size(const char *at, const char *mark) {
    size_t size = 0;
    while (mark[size] && mark[size] == at[size])
        size++;
    return mark[size] ? 0 : size;
}

static Token refuse_mark(Lexer *lexer, size_t size, const char *help) {
    lexer->at += size;
    g_autofree char *message = g_strdup_printf("'%.*s' has no meaning in Mirror", (int)size, lexer->token_start);
    const Token token = refuse(lexer, lexer->token_start, message, help);
    if (strchr("#'", *lexer->token_start))
        lexer->at += strcspn(lexer->at, *lexer->token_start == '#' ? "\n" : "'\n");
    lexer->at += *lexer->token_start == '\'' && *lexer->at == '\'';
    return token;
}

// Word processors and web pages put these in.
static Token refuse_character(Lexer *lexer) {
    const gunichar character = g_utf8_get_char(lexer->at);
    const size_t size = (size_t)(g_utf8_next_char(lexer->at) - lexer->at);
    if (!g_unichar_isprint(character)) {
        lexer->at += size;
        g_autofree char *message =
            g_strdup_printf("the invisible character U+%04X has no meaning in Mirror", character);
        return refuse(lexer, lexer->token_start, message, "delete it");
    }
    if (g_utf8_strchr("“”„‘’«»`", -1, character))
        return refuse_mark(lexer, size, "a string is written in straight double quotes: \"");
    if (g_utf8_strchr("‐‑–—−", -1, character))
        return refuse_mark(lexer, size, "write a plain minus: -");
    g_autofree char *plain = g_utf8_normalize(lexer->at, (gssize)size, G_NORMALIZE_NFKC);
    g_autofree char *help = size > 1 && g_str_is_ascii(plain) ? g_strdup_printf("write a plain '%s'", plain) : NULL;
    return refuse_mark(lexer, size, help);
}

static Token lex_punctuation(Lexer *lexer) {
    TokenKind kind = TOKEN_OPEN_PAREN;
    size_t size = 0;
    while (kind <= TOKEN_SEMICOLON && (size = matched_size(lexer->at, spellings[kind])) == 0)
        kind++;
    for (size_t i = 0; i < G_N_ELEMENTS(foreign_marks); i++) {
        const size_t foreign_size = matched_size(lexer->at, foreign_marks[i].text);
        if (foreign_size > size)
            return refuse_mark(lexer, foreign_size, foreign_marks[i].help);
    }
    if (size == 0)
        return refuse_character(lexer);
    lexer->at += size;
    return (Token){.kind = kind};
}

// Keeps count of braces inside an interpolation, and tells whether the next one ends it.
static bool ends_interpolation(Lexer *lexer) {
    if (lexer->open_braces->len == 0)
        return false;
    int *open = &g_array_index(lexer->open_braces, int, lexer->open_braces->len - 1);
    *open += (*lexer->at == '{') - (*lexer->at == '}');
    if (*open >= 0)
        return false;
    g_array_set_size(lexer->open_braces, lexer->open_braces->len - 1);
    return true;
}

static Token lex_token(Lexer *lexer) {
    if (!*lexer->at)
        return (Token){.kind = TOKEN_END};
    if (*lexer->at == '\n') {
        g_array_set_size(lexer->open_braces, 0);
        return refuse(lexer, lexer->at, "the line ends inside a string's { }",
                      "close it with }, or write {{ for a brace");
    }
    if (g_ascii_isdigit(*lexer->at))
        return lex_number(lexer);
    if (is_name_character(lexer->at))
        return lex_word(lexer);
    if (*lexer->at != '"' && !ends_interpolation(lexer))
        return lex_punctuation(lexer);
    lexer->at++;
    return lex_string_part(lexer);
}

GArray *lex_file(const ScriptFile *file, Names *names, Arena *arena, Reporter *reporter) {
    g_autoptr(GArray) open_braces = g_array_new(false, true, sizeof(int));
    g_autoptr(GString) scratch = g_string_new(NULL);
    Lexer lexer = {file,
                   names,
                   arena,
                   reporter,
                   .at = file->source.text,
                   .line = 1,
                   .measured = file->source.text,
                   .column = 1,
                   .at_line_start = true,
                   .open_braces = open_braces,
                   .scratch = scratch};
    GArray *tokens = g_array_new(false, false, sizeof(Token));
    Token token;
    do {
        skip_blanks(&lexer);
        lexer.token_start = lexer.at;
        token = lex_token(&lexer);
        token.span = span_from(&lexer, lexer.token_start);
        token.starts_line = lexer.at_line_start;
        lexer.at_line_start = false;
        g_array_append_val(tokens, token);
    } while (token.kind != TOKEN_END);
    return tokens;
}
