// The Language Server Protocol's messages, on standard input and output, and its way of counting places.
#pragma once

#include "common/base/error.h"

#include <jansson.h>

// Whether a message has begun to arrive, or the input has ended, within that time.
bool wire_wait(int milliseconds);
// The next message's body; NULL at the end of the input, or with an error if it cannot be followed any further.
GBytes *wire_read(GError **error);
// Releases the message.
void wire_write(json_t *message);

// A position is a line and a count of UTF-16 units, both from 0. One past an end is taken to be at that end.
size_t wire_offset(const char *text, const json_t *position);
json_t *wire_range(const char *text, size_t from, size_t to);
