#include "common/base/text.h"

#include <string.h>

enum { MAX_SUGGESTED_BYTES = 64, REPLACEMENT_CHARACTER = 0xFFFD };

char *text_decode(const char *path, const void *bytes, size_t size, GError **error) {
    const char *source = size > 0 ? bytes : "";
    const char *const end = source + size;
    // A program that does not know of the mark adds another.
    while ((size_t)(end - source) >= strlen(BYTE_ORDER_MARK) &&
           memcmp(source, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        source += strlen(BYTE_ORDER_MARK);
    const char *valid_end = NULL;
    g_utf8_validate_len(source, end - source, &valid_end);

    if (valid_end == end && !memchr(source, '\r', (size_t)(end - source)))
        return g_strndup(source, (size_t)(end - source));

    g_autoptr(GString) text = g_string_sized_new(size);
    int line = 1;
    size_t line_start = 0;
    for (const char *at = source; at < valid_end; at++) {
        if (*at == '\r' && at + 1 < valid_end && at[1] == '\n')
            continue;
        g_string_append_c(text, *at == '\r' ? '\n' : *at);
        if (*at == '\r' || *at == '\n') {
            line++;
            line_start = text->len;
        }
    }
    if (valid_end < end) {
        error_at(error, path, line, (int)g_utf8_strlen(text->str + line_start, -1) + 1,
                 "this is not UTF-8 text; save the file with the encoding UTF-8");
        return NULL;
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

// In bytes; 0 if the text begins with none.
static size_t no_break_space_length(const char *text) {
    static const char *const SPACES[] = {"\u00A0", "\u2007", "\u202F", BYTE_ORDER_MARK};
    for (size_t i = 0; (guchar)*text >= 0x80 && i < G_N_ELEMENTS(SPACES); i++) {
        if (strncmp(text, SPACES[i], strlen(SPACES[i])) == 0)
            return strlen(SPACES[i]);
    }
    return 0;
}

char *text_plain_spaces(const char *text) {
    char *plain = g_malloc0(strlen(text) + 1);
    for (char *end = plain; *text; end++) {
        const size_t length = no_break_space_length(text);
        *end = *(length > 0 ? " " : text);
        text += MAX(length, 1);
    }
    return plain;
}

static char *fold(const char *name) {
    g_autofree char *caseless = g_utf8_casefold(name, -1);
    return g_utf8_normalize(caseless, -1, G_NORMALIZE_NFD);
}

bool text_same_name(const char *a, const char *b) {
    if (g_str_is_ascii(a) && g_str_is_ascii(b))
        return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *first = fold(a);
    g_autofree char *second = fold(b);
    return g_str_equal(first, second);
}

// Control characters, line separators, and the marks that reverse the text after them.
static bool steers(gunichar character) {
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

bool text_check_line(const char *what, const char *text, size_t size, int max_characters, GError **error) {
    if (size == 0)
        return error_set(error, "%s is empty", what);
    if (!g_utf8_validate_len(text, size, NULL))
        return error_set(error, "%s is not UTF-8 text", what);
    int characters = 0;
    for (const char *at = text; at < text + size; at = g_utf8_next_char(at)) {
        if (steers(g_utf8_get_char(at)))
            return error_set(error, "%s holds a control character", what);
        if (++characters > max_characters)
            return error_set(error, "%s is longer than the limit of %d characters", what, max_characters);
    }
    return true;
}

char *text_printable(const char *text, bool keep_lines) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const bool kept = !steers(character) || (keep_lines && (character == '\n' || character == '\t'));
        g_string_append_unichar(printable, kept ? character : REPLACEMENT_CHARACTER);
    }
    return g_string_free(printable, FALSE);
}

static bool refuse_decimal(const char *text, const char *stop, GError **error) {
    if (*stop == ',')
        return error_set(error, "'%s' has a comma; write numbers with a decimal point and no separators, as in 1200.5",
                         text);
    if (*stop == '#')
        return error_set(error, "'%s' is not a number; a comment after a value begins with ';'", text);
    return error_set(error, "'%s' is not a number; write digits alone, with no unit, as in 5 or 2.5", text);
}

bool text_to_decimal(const char *text, int64_t unit, int64_t *value, GError **error) {
    const char *at = text + (*text == '-' || *text == '+');
    int64_t total = 0;
    int digits = 0;
    for (; g_ascii_isdigit(*at); at++, digits++) {
        if (total > (INT64_MAX - 10 * unit) / 10)
            return error_set(error, "'%s' is too large", text);
        total = total * 10 + g_ascii_digit_value(*at) * unit;
    }
    if (*at == '.') {
        int64_t place = unit / 10;
        for (at++; g_ascii_isdigit(*at); at++, digits++, place /= 10) {
            if (place == 0 && *at != '0')
                return error_set(error, unit == 1 ? "'%s' is not a whole number" : "'%s' has too many decimal places",
                                 text);
            total += g_ascii_digit_value(*at) * place;
        }
    }
    if (digits == 0 || *at != '\0')
        return refuse_decimal(text, at + strspn(at, " \t"), error);
    *value = *text == '-' ? -total : total;
    return true;
}

char *text_from_decimal(int64_t value, int64_t unit) {
    GString *text = g_string_new(value < 0 ? "-" : "");
    g_string_append_printf(text, "%" G_GINT64_FORMAT, ABS(value / unit));
    int64_t rest = ABS(value % unit);
    if (rest > 0)
        g_string_append_c(text, '.');
    for (int64_t place = unit / 10; rest > 0 && place > 0; rest %= place, place /= 10)
        g_string_append_c(text, (char)('0' + rest / place));
    return g_string_free(text, FALSE);
}

DurationText text_duration(uint64_t seconds) {
    const unsigned minute = (unsigned)(seconds / 60 % 60);
    const unsigned second = (unsigned)(seconds % 60);
    DurationText result;
    if (seconds < 3600)
        g_snprintf(result.text, sizeof result.text, "%u:%02u", minute, second);
    else
        g_snprintf(result.text, sizeof result.text, "%" G_GUINT64_FORMAT ":%02u:%02u", seconds / 3600, minute, second);
    return result;
}

// Insertions, deletions, changes and swaps of neighbours, ignoring ASCII case.
static int edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    int cost[MAX_SUGGESTED_BYTES + 1][MAX_SUGGESTED_BYTES + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (int)(i + j);
                continue;
            }
            const int change = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + change, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    const size_t word_length = strlen(suggestion->word);
    const size_t candidate_length = strlen(candidate);
    if (word_length > MAX_SUGGESTED_BYTES || candidate_length > MAX_SUGGESTED_BYTES)
        return;
    const int distance = edit_distance(suggestion->word, word_length, candidate, candidate_length);
    if (distance <= (int)(word_length + 1) / 3 && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
