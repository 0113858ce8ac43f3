#pragma once

#include "common/room/room_state.h"
#include "protocol/codec/message.h"

// The rest of the words as one line, which may be empty.
static inline bool operands_as_line(char **words, char text[CHAT_SIZE], GError **error) {
    g_autofree char *joined = g_strjoinv(" ", words);
    return field_read_chat(field_of_text(joined), text) ||
           error_set(error, "the text is longer than the limit of %d characters", MAX_CHAT_CHARACTERS);
}
