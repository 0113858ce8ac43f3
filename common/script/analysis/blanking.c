#include "common/script/analysis/blanking.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static size_t indentation_of(const char *line) {
    return strspn(line, " \t");
}

static bool begins_function(const char *line) {
    static const char *const words[] = {"fn ", "algorithm ", "on ", "init(", "override ", "private "};
    line += indentation_of(line);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (*line == *words[i] && strncmp(line, words[i], strlen(words[i])) == 0)
            return true;
    return false;
}

// The line of the brace that closes a body, or NULL if that is in any doubt.
static char *find_closing_line(char *line, size_t indentation) {
    for (char *end; *(end = strchrnul(line, '\n')); line = end + 1) {
        const size_t own = indentation_of(line);
        if (own <= indentation && line[own] != '\n')
            return own == indentation && line[own] == '}' ? line : NULL;
        const size_t size = (size_t)(end - line);
        if (begins_function(line) ||
            (memchr(line, '*', size) && (memmem(line, size, "/*", 2) || memmem(line, size, "*/", 2))))
            return NULL;
    }
    return NULL;
}

void blank_bodies(char *text, size_t kept) {
    for (char *line = text, *end; *(end = strchrnul(line, '\n')); line = end + 1) {
        char *closing = end > line && end[-1] == '{' && begins_function(line)
                            ? find_closing_line(end + 1, indentation_of(line))
                            : NULL;
        if (!closing)
            continue;
        if (kept < (size_t)(end - text) || kept > (size_t)(closing - text))
            for (char *at = end; at < closing; at++)
                *at = *at == '\n' ? '\n' : ' ';
        end = closing - 1;
    }
}
