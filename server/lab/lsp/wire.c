#include "server/lab/lsp/wire.h"

#include "common/base/limits.h"

#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_HEADER_BYTES = 4096 };

#define LENGTH_FIELD "content-length:"

bool wire_wait(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

// With no buffer between, so that wire_wait sees all that is left.
static bool read_exactly(char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(STDIN_FILENO, bytes + done, size - done));
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

GBytes *wire_read(GError **error) {
    char header[MAX_HEADER_BYTES] = "";
    for (size_t size = 0; size + 1 < sizeof header && !g_str_has_suffix(header, "\r\n\r\n"); size++) {
        if (!read_exactly(header + size, 1))
            return NULL;
    }
    const char *field = strcasestr(header, LENGTH_FIELD);
    const uint64_t size = field ? g_ascii_strtoull(field + strlen(LENGTH_FIELD), NULL, 10) : 0;
    if (size == 0 || size > MAX_EDITOR_MESSAGE_BYTES) {
        error_set(error, "a message must begin with a Content-Length, of at most %d MiB",
                  MAX_EDITOR_MESSAGE_BYTES >> 20);
        return NULL;
    }
    g_autofree char *body = g_malloc(size);
    return read_exactly(body, size) ? g_bytes_new_take(g_steal_pointer(&body), size) : NULL;
}

void wire_write(json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    g_autofree char *body = json_dumps(message, JSON_COMPACT);
    printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(stdout);
    json_decref(message);
}

static int units_of(const char *character) {
    return g_utf8_get_char(character) > 0xFFFF ? 2 : 1;
}

size_t wire_offset(const char *text, const json_t *position) {
    const char *at = text;
    for (json_int_t line = json_integer_value(json_object_get(position, "line")); line > 0 && *at; line--) {
        at = strchrnul(at, '\n');
        at += *at != '\0';
    }
    json_int_t units = json_integer_value(json_object_get(position, "character"));
    for (; *at && *at != '\n' && units >= units_of(at); at = g_utf8_next_char(at))
        units -= units_of(at);
    return (size_t)(at - text);
}

static json_t *position_of(const char *text, size_t offset) {
    const char *end = text + offset;
    int line = 0;
    for (const char *found; (found = memchr(text, '\n', (size_t)(end - text))); line++)
        text = found + 1;
    int units = 0;
    for (; text < end; text = g_utf8_next_char(text))
        units += units_of(text);
    return json_pack("{si si}", "line", line, "character", units);
}

json_t *wire_range(const char *text, size_t from, size_t to) {
    return json_pack("{so so}", "start", position_of(text, from), "end", position_of(text, to));
}
