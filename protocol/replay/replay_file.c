#include "protocol/replay/replay_file.h"

#include "common/base/message_file.h"

enum { LARGE_SCENE_BYTES = 1 << 19, MAX_UNPACKED_GIB = 2 };

void replay_file_append(GByteArray *file, M44__ReplayPart *part) {
    part->version = REPLAY_VERSION;
    // The match waits, and packets are dense already.
    if (part->scene && m44__replay_scene__get_packed_size(part->scene) > LARGE_SCENE_BYTES)
        message_file_append_hastily(file, &part->base);
    else
        message_file_append(file, &part->base);
}

const M44__ReplayPart *replay_file_read(GBytes *file, size_t *offset, Arena *arena, GError **error) {
    if (*offset == 0 && message_file_unpacked_size(file, MAX_REPLAY_BYTES) > (uint64_t)MAX_UNPACKED_GIB << 30) {
        error_set(error, "this replay unpacks to more than the limit of %d GiB", MAX_UNPACKED_GIB);
        return NULL;
    }
    const M44__ReplayPart *part =
        message_file_read(file, offset, &m44__replay_part__descriptor, MAX_REPLAY_BYTES, arena);
    if (!part && *offset == 0)
        error_set(error, "this is not a Mirror-44 replay, or it is damaged");
    if (part && part->version > REPLAY_VERSION) {
        error_set(error,
                  "this replay has format version %u, and this Mirror-44 reads up to version %d; use a newer release",
                  part->version, REPLAY_VERSION);
        return NULL;
    }
    return part;
}

GBytes *replay_file_public_copy(GBytes *file) {
    GByteArray *copy = g_byte_array_new();
    g_auto(Arena) arena = {0};
    for (size_t start = 0, end = 0;; start = end, arena_reset(&arena)) {
        const M44__ReplayPart *part = replay_file_read(file, &end, &arena, NULL);
        if (!part)
            return g_byte_array_free_to_bytes(copy);
        if (!part->proof)
            g_byte_array_append(copy, g_bytes_get_region(file, 1, start, end - start), (guint)(end - start));
    }
}

GBytes *replay_file_of_saved_game(GBytes *saved_game) {
    const size_t size = g_bytes_get_size(saved_game);
    const size_t save_size = message_file_frame_size(saved_game, 0);
    return g_bytes_new_from_bytes(saved_game, save_size, save_size > 0 ? size - save_size : 0);
}
