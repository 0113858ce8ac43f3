#include "common/base/message_file.h"

#include "common/base/unpack.h"

#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 3,
    HASTY_COMPRESSION_LEVEL = -30,
    // Unpacked, a message of many small parts is this much larger than its bytes, at most.
    GREATEST_SWELLING = 32,
    SPARE_MEMORY_BYTES = 1 << 20,
};

static void append_at_level(GByteArray *file, const ProtobufCMessage *message, int level) {
    g_autofree uint8_t *bytes = g_malloc(protobuf_c_message_get_packed_size(message));
    const size_t size = protobuf_c_message_pack(message, bytes);
    const guint start = file->len;
    g_byte_array_set_size(file, start + (guint)ZSTD_compressBound(size));

    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    const size_t frame_size = ZSTD_compress2(context, file->data + start, file->len - start, bytes, size);
    g_assert(!ZSTD_isError(frame_size));
    ZSTD_freeCCtx(context);
    g_byte_array_set_size(file, start + (guint)frame_size);
}

void message_file_append(GByteArray *file, const ProtobufCMessage *message) {
    append_at_level(file, message, COMPRESSION_LEVEL);
}

void message_file_append_hastily(GByteArray *file, const ProtobufCMessage *message) {
    append_at_level(file, message, HASTY_COMPRESSION_LEVEL);
}

void message_file_append_frames(GByteArray *file, GBytes *frames) {
    g_byte_array_append(file, g_bytes_get_data(frames, NULL), (guint)g_bytes_get_size(frames));
    g_bytes_unref(frames);
}

static const uint8_t *bytes_from(GBytes *file, size_t offset) {
    return (const uint8_t *)g_bytes_get_data(file, NULL) + offset;
}

size_t message_file_frame_size(GBytes *file, size_t offset) {
    if (offset >= g_bytes_get_size(file))
        return 0;
    const size_t size = ZSTD_findFrameCompressedSize(bytes_from(file, offset), g_bytes_get_size(file) - offset);
    return ZSTD_isError(size) ? 0 : size;
}

uint64_t message_file_unpacked_size(GBytes *file, size_t max_bytes) {
    uint64_t total = 0;
    for (size_t offset = 0, frame_size; (frame_size = message_file_frame_size(file, offset)); offset += frame_size) {
        const unsigned long long size = ZSTD_getFrameContentSize(bytes_from(file, offset), frame_size);
        if (size > max_bytes)
            break;
        total += size;
    }
    return total;
}

void *message_file_read(GBytes *file, size_t *offset, const ProtobufCMessageDescriptor *type, size_t max_bytes,
                        Arena *arena) {
    const size_t frame_size = message_file_frame_size(file, *offset);
    if (frame_size == 0)
        return NULL;
    // Its two error values are above any limit.
    const unsigned long long size = ZSTD_getFrameContentSize(bytes_from(file, *offset), frame_size);
    if (size > max_bytes)
        return NULL;
    g_autofree uint8_t *bytes = g_try_malloc(MAX(size, 1)); // a few damaged bytes can claim the whole limit
    if (!bytes || ZSTD_decompress(bytes, size, bytes_from(file, *offset), frame_size) != size)
        return NULL;
    void *message =
        unpack_message(type, bytes, size, MIN(GREATEST_SWELLING * size, max_bytes) + SPARE_MEMORY_BYTES, arena);
    if (message)
        *offset += frame_size;
    return message;
}
