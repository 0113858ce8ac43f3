#include "client/editor/text/search.h"

#include "common/base/limits.h"
#include "common/base/text.h"

// NULL after an error.
static GMatchInfo *first_match(const TextBuffer *buffer, const SearchQuery *query, size_t from, GError **error) {
    g_autofree char *core = query->is_pattern ? g_strdup(query->text) : g_regex_escape_string(query->text, -1);
    g_autofree char *pattern = query->whole_words ? g_strdup_printf("(?<!\\w)(?:%s)(?!\\w)", core) : g_strdup(core);
    // Unless it is optimised, each match checks the UTF-8 of all the text that is left.
    const GRegexCompileFlags flags =
        G_REGEX_OPTIMIZE | G_REGEX_MULTILINE | (query->matches_case ? 0 : G_REGEX_CASELESS);
    g_autoptr(GRegex) regex = g_regex_new(pattern, flags, G_REGEX_MATCH_NOTEMPTY, error);
    GMatchInfo *match = NULL;
    if (regex != NULL) {
        g_regex_match_full(regex, buffer->text->str, (gssize)buffer->text->len, (int)from, 0, &match, error);
    }
    return match;
}

static TextRange range_of(const GMatchInfo *match) {
    int from = 0;
    int to = 0;
    g_match_info_fetch_pos(match, 0, &from, &to);
    return (TextRange){(size_t)from, (size_t)to};
}

// Some patterns can match part of a character, or end before they begin.
static bool is_whole(const TextBuffer *buffer, TextRange range) {
    return range.from < range.to && g_utf8_validate_len(buffer->text->str + range.from, range.to - range.from, NULL);
}

GArray *search_find(const TextBuffer *buffer, const SearchQuery *query, GError **error) {
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(TextRange));
    GError *failure = NULL;
    g_autoptr(GMatchInfo) match = *query->text != '\0' ? first_match(buffer, query, 0, &failure) : NULL;
    for (; match != NULL && g_match_info_matches(match); g_match_info_next(match, &failure)) {
        const TextRange range = range_of(match);
        g_array_append_vals(ranges, &range, is_whole(buffer, range));
    }
    if (failure != NULL) {
        g_propagate_error(error, failure);
        return NULL;
    }
    return g_steal_pointer(&ranges);
}

guint search_index_at(const GArray *ranges, size_t place) {
    guint low = 0;
    for (guint high = ranges->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (g_array_index(ranges, TextRange, middle).from < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int search_replace(TextBuffer *buffer, const SearchQuery *query, const char *replacement, TextRange within,
                   GError **error) {
    g_autoptr(GMatchInfo) match = first_match(buffer, query, within.from, error);
    g_autoptr(GString) text = g_string_new(NULL);
    TextRange replaced = {0};
    int count = 0;
    // Past the limit on a file, the buffer will refuse the text however it goes on.
    for (; match != NULL && g_match_info_matches(match) && range_of(match).to <= within.to &&
           text->len <= 2 * MAX_SOURCE_BYTES;
         g_match_info_next(match, NULL)) {
        const TextRange range = range_of(match);
        g_autofree char *expanded =
            query->is_pattern ? g_match_info_expand_references(match, replacement, error) : g_strdup(replacement);
        if (expanded == NULL) {
            return 0;
        }
        if (is_whole(buffer, range)) {
            replaced = count++ == 0 ? (TextRange){range.from, range.from} : replaced;
            g_string_append_len(text, buffer->text->str + replaced.to, (gssize)(range.from - replaced.to));
            g_string_append(text, expanded);
            replaced.to = range.to;
        }
    }
    g_autofree char *decoded = text_decode("", text->str, text->len, error);
    return count > 0 && decoded != NULL && buffer_replace(buffer, replaced, decoded, EDIT_ALONE) ? count : 0;
}
