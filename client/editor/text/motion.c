#include "client/editor/text/motion.h"

#include "common/script/analysis/colours.h"

enum { BRACKET_REACH_BYTES = 50000, MOST_COMBINING_MARKS = 8 };

static const char brackets[] = "()[]{}"; // each opening one before its partner

static bool combines(const char *at) {
    return (unsigned char)*at >= 0x80 && g_unichar_ismark(g_utf8_get_char(at));
}

size_t motion_next(const TextBuffer *buffer, size_t place) {
    const char *text = buffer->text->str;
    if (text[place] == '\0' || text[place] == '\n') {
        return MIN(place + 1, buffer->text->len);
    }
    const char *next = g_utf8_next_char(text + place);
    for (int i = 0; i < MOST_COMBINING_MARKS && combines(next); i++) {
        next = g_utf8_next_char(next);
    }
    return (size_t)(next - text);
}

size_t motion_previous(const TextBuffer *buffer, size_t place) {
    const char *text = buffer->text->str;
    const char *previous = place > 0 ? g_utf8_prev_char(text + place) : text;
    for (int i = 0; i < MOST_COMBINING_MARKS && previous > text && previous[-1] != '\n' && combines(previous); i++) {
        previous = g_utf8_prev_char(previous);
    }
    return (size_t)(previous - text);
}

size_t motion_next_word(const TextBuffer *buffer, size_t place) {
    const char *text = buffer->text->str;
    place += strspn(text + place, " \t");
    return MAX(script_word_end(text, place), motion_next(buffer, place));
}

size_t motion_previous_word(const TextBuffer *buffer, size_t place) {
    const char *text = buffer->text->str;
    const size_t start = place;
    while (place > 0 && (text[place - 1] == ' ' || text[place - 1] == '\t')) {
        place--;
    }
    if (place < start && place > 0 && text[place - 1] == '\n') {
        return place;
    }
    return MIN(script_word_start(text, place), motion_previous(buffer, place));
}

TextRange motion_word_at(const TextBuffer *buffer, size_t place) {
    const char *text = buffer->text->str;
    const TextRange word = {script_word_start(text, place), script_word_end(text, place)};
    return word.to > word.from || text[place] == '\n' ? word : (TextRange){place, motion_next(buffer, place)};
}

TextRange motion_indentation(const TextBuffer *buffer, int line) {
    const size_t start = buffer_line(buffer, line)->start;
    return (TextRange){start, start + strspn(buffer->text->str + start, " \t")};
}

TextRange motion_selected_lines(const TextBuffer *buffer) {
    const TextRange selected = buffer_selected(buffer);
    const size_t last = selected.to > selected.from ? selected.to - 1 : selected.to;
    return (TextRange){buffer_line_range(buffer, buffer_line_at(buffer, selected.from)).from,
                       buffer_line_range(buffer, buffer_line_at(buffer, last)).to};
}

int motion_cell_after(const TextBuffer *buffer, size_t place, int cell) {
    const char *at = buffer->text->str + place;
    if (*at == '\t') {
        return cell + INDENT_CELLS - cell % INDENT_CELLS;
    }
    return cell + ((unsigned char)*at >= 0x80 && g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1);
}

int motion_cell_of(const TextBuffer *buffer, size_t place) {
    int cell = 0;
    for (size_t at = buffer_line(buffer, buffer_line_at(buffer, place))->start; at < place;
         at = motion_next(buffer, at)) {
        cell = motion_cell_after(buffer, at, cell);
    }
    return cell;
}

size_t motion_place_at_cell(const TextBuffer *buffer, int line, float cell) {
    TextRange rest = buffer_line_range(buffer, line);
    for (int left = 0; rest.from < rest.to; rest.from = motion_next(buffer, rest.from)) {
        const int right = motion_cell_after(buffer, rest.from, left);
        if (cell * 2 < (float)(left + right)) {
            break;
        }
        left = right;
    }
    return rest.from;
}

bool motion_find_bracket(TextBuffer *buffer, size_t place, char bracket, size_t *found) {
    const size_t index = (size_t)(strchr(brackets, bracket) - brackets);
    const bool goes_back = index % 2 == 0;
    const size_t reach = MIN(BRACKET_REACH_BYTES, goes_back ? place : buffer->text->len - place);
    g_autoptr(GByteArray) colours = g_byte_array_new();
    TextRange coloured = {0};
    int depth = 0;
    for (size_t step = 0; step < reach; step++) {
        const size_t at = goes_back ? place - 1 - step : place + step;
        const char byte = buffer->text->str[at];
        if (byte != bracket && byte != brackets[index ^ 1U]) {
            continue;
        }
        if (at < coloured.from || at >= coloured.to) {
            buffer_colour_line(buffer, buffer_line_at(buffer, at), colours);
            coloured = buffer_line_range(buffer, buffer_line_at(buffer, at));
        }
        if (colours->data[at - coloured.from] == SYNTAX_PUNCTUATION && (depth += byte == bracket ? -1 : 1) < 0) {
            *found = at;
            return true;
        }
    }
    return false;
}

bool motion_bracket_pair(TextBuffer *buffer, size_t pair[2]) {
    const char *text = buffer->text->str;
    const size_t caret = buffer->selection.caret;
    pair[0] = caret > 0 && strchr(brackets, text[caret - 1]) != NULL ? caret - 1 : caret;
    const char *bracket = text[pair[0]] != '\0' ? strchr(brackets, text[pair[0]]) : NULL;
    if (bracket == NULL) {
        return false;
    }
    const size_t index = (size_t)(bracket - brackets);
    return motion_find_bracket(buffer, pair[0] + (index % 2 == 0), brackets[index ^ 1U], &pair[1]);
}
