#include "common/script/analysis/colours.h"

#include "common/script/syntax/lexer.h"

#include <string.h>

typedef struct {
    const char *line;
    const char *at, *end;
    guint8 *colours;
    bool in_comment;
    int interpolations; // open ones
    bool saw_send, saw_await;
} Painter;

size_t script_word_start(const char *text, size_t offset) {
    const char *start = text + offset;
    while (start > text && is_name_character(g_utf8_prev_char(start)))
        start = g_utf8_prev_char(start);
    return (size_t)(start - text);
}

size_t script_word_end(const char *text, size_t offset) {
    const char *end = text + offset;
    while (is_name_character(end))
        end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

static void paint_to(Painter *painter, const char *end, Syntax colour) {
    memset(painter->colours + (painter->at - painter->line), (int)colour, (size_t)(end - painter->at));
    painter->at = end;
}

static void paint_block_comment(Painter *painter, const char *inside) {
    const char *close = g_strstr_len(inside, painter->end - inside, "*/");
    painter->in_comment = !close;
    paint_to(painter, close ? close + 2 : painter->end, SYNTAX_COMMENT);
}

// From a '"' or an interpolation's '}', to the next '"' or '{'.
static void paint_string_part(Painter *painter) {
    const char *at = painter->at + 1;
    while (at < painter->end && *at != '"' && (*at != '{' || at[1] == '{')) {
        const bool is_code_point = strncmp(at, "\\u{", 3) == 0;
        at += is_code_point ? 3 : 1 + (*at == '\\' || *at == '{');
    }
    painter->interpolations += at < painter->end && *at == '{';
    paint_to(painter, at < painter->end ? at + 1 : painter->end, SYNTAX_STRING);
}

// `list` has a space before and after each word.
static bool is_among(const char *word, size_t size, const char *list) {
    char spaced[16];
    if (size + 3 > sizeof spaced)
        return false;
    spaced[0] = ' ';
    memcpy(spaced + 1, word, size);
    memcpy(spaced + 1 + size, " ", 2);
    return strstr(list, spaced) != NULL;
}

#define SPACED(name, text) " " text " "

// Some words are keywords only in their own statements, where another word follows them.
static Syntax colour_of_keyword(Painter *painter, size_t size, const char *next) {
    const char *word = painter->at;
    const bool is_before_word = is_name_character(next);
    if (is_among(word, size, " true false nil "))
        return SYNTAX_LITERAL;
    if (is_among(word, size, is_before_word ? " await start interrupt send " : " await forward ")) {
        painter->saw_await |= is_among(word, size, " await ");
        painter->saw_send |= is_among(word, size, " send ");
        return SYNTAX_COMMAND;
    }
    if (is_before_word && ((painter->saw_send && is_among(word, size, " to ")) ||
                           (painter->saw_await && is_among(word, size, " within "))))
        return SYNTAX_COMMAND;
    if (is_among(word, size, KEYWORDS(SPACED) " init ") ||
        (is_before_word && is_among(word, size, " module event algorithm on private override ")))
        return SYNTAX_KEYWORD;
    return is_among(word, size, " int num bool string Vec ") ? SYNTAX_TYPE : SYNTAX_PLAIN;
}

static void paint_word(Painter *painter) {
    const size_t size = script_word_end(painter->at, 0);
    const char *end = painter->at + size;
    const bool is_member = painter->at > painter->line && painter->at[-1] == '.';
    Syntax colour = is_member ? SYNTAX_PLAIN : colour_of_keyword(painter, size, end + strspn(end, " \t"));
    if (colour == SYNTAX_PLAIN && *end == '(')
        colour = SYNTAX_CALL;
    else if (colour == SYNTAX_PLAIN && g_unichar_isupper(g_utf8_get_char(painter->at)))
        colour = SYNTAX_TYPE;
    paint_to(painter, end, colour);
}

static void paint_number(Painter *painter) {
    const char *end = painter->at + script_word_end(painter->at, 0);
    while ((*end == '.' || (*end == '-' && g_ascii_tolower(end[-1]) == 'e')) && g_ascii_isdigit(end[1]))
        end += script_word_end(end, 1);
    paint_to(painter, end, SYNTAX_LITERAL);
}

static void paint_token(Painter *painter) {
    const char *at = painter->at;
    if (at[0] == '/' && at[1] == '/') {
        paint_to(painter, painter->end, SYNTAX_COMMENT);
    } else if (at[0] == '/' && at[1] == '*') {
        paint_block_comment(painter, at + 2);
    } else if (*at == '"' || (*at == '}' && painter->interpolations > 0)) {
        painter->interpolations -= *at == '}';
        paint_string_part(painter);
    } else if (g_ascii_isdigit(*at)) {
        paint_number(painter);
    } else if (is_name_character(at)) {
        paint_word(painter);
    } else {
        paint_to(painter, g_utf8_next_char(at), SYNTAX_PUNCTUATION);
    }
}

static Painter begin(const char *line, GByteArray *colours) {
    const char *end = line;
    while (*end && *end != '\n')
        end++;
    g_byte_array_set_size(colours, (guint)(end - line));
    return (Painter){line, line, end, .colours = colours->data};
}

bool script_colour_line(const char *line, bool in_comment, GByteArray *colours) {
    Painter painter = begin(line, colours);
    painter.in_comment = in_comment;
    if (in_comment && painter.at < painter.end)
        paint_block_comment(&painter, line);
    while (painter.at < painter.end)
        paint_token(&painter);
    return painter.in_comment;
}

void ini_colour_line(const char *line, GByteArray *colours) {
    Painter painter = begin(line, colours);
    const char *first = line + strspn(line, " \t");
    Syntax colour = *first == '[' ? SYNTAX_KEYWORD : SYNTAX_CALL;
    while (painter.at < painter.end) {
        const char *at = painter.at;
        if ((at == first && (*at == '#' || *at == ';')) || (at > first && *at == ';' && at[-1] == ' '))
            paint_to(&painter, painter.end, SYNTAX_COMMENT);
        else
            paint_to(&painter, at + 1, *at == '=' ? SYNTAX_PUNCTUATION : colour);
        colour = *at == '=' ? SYNTAX_LITERAL : colour;
    }
}
