#include "server/match/replay_cut.h"

#include "common/base/unpack.h"
#include "protocol/codec/message.h"
#include "protocol/replay/replay_file.h"
#include "protocol/view/packet.h"

static void cut_scene(M44__ReplayScene *scene, uint32_t tick) {
    scene->last_tick = tick;
    while (scene->n_packets > 0 && packet_tick(scene->packets[scene->n_packets - 1].data,
                                               scene->packets[scene->n_packets - 1].len) > (int32_t)tick)
        scene->n_packets--;
}

static GBytes *cut_journal(ProtobufCBinaryData packed, uint32_t tick, Arena *arena) {
    M44__Journal *journal = unpack_message(&m44__journal__descriptor, packed.data, packed.len, SIZE_MAX, arena);
    while (journal->n_entries > 0 && journal->entries[journal->n_entries - 1]->tick >= tick)
        journal->n_entries--;
    journal->reached_tick = tick;
    return message_pack(&journal->base);
}

// A recorder follows each scene with its proof.
void replay_cut(GByteArray *replay, size_t kept_bytes, Match *match) {
    const uint32_t now = (uint32_t)match_now(match);
    g_autoptr(GBytes) file = g_bytes_new_static(replay->data, replay->len);
    g_auto(Arena) arena = {0};
    for (size_t start = kept_bytes, end = start; end < replay->len; start = end, arena_reset(&arena)) {
        M44__ReplayPart scene = *replay_file_read(file, &end, &arena, NULL);
        if (!scene.scene || scene.scene->last_tick < now)
            continue;
        M44__ReplayPart proof = *replay_file_read(file, &end, &arena, NULL);
        g_autoptr(GBytes) journal = cut_journal(proof.proof->journal, now, &arena);
        proof.proof->journal = field_of_bytes(journal);
        proof.proof->hash = match_hash(match);
        cut_scene(scene.scene, now);
        g_byte_array_set_size(replay, (guint)start);
        replay_file_append(replay, &scene);
        replay_file_append(replay, &proof);
        return;
    }
}
