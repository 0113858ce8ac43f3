#include "protocol/replay/playback.h"

#include "common/base/file.h"
#include "protocol/codec/result_check.h"
#include "protocol/replay/replay_file.h"
#include "protocol/view/packet.h"

enum { LONGEST_STEP_TICKS = 2 * TICKS_PER_SECOND };

typedef struct {
    size_t offset; // in the file
    int32_t first_tick;
} SceneEntry;

struct Playback {
    GBytes *file;
    View *view;
    GArray *scenes; // of SceneEntry, by rising tick
    int32_t last_tick;
    Arena result_arena;
    const M44__MatchResult *result;

    int32_t tick;
    guint scene_index;
    Arena scene_arena;
    const M44__ReplayScene *scene;
    size_t next_packet;
    size_t next_news;
};

// All news is taken in at the start, so a seek needs none of it.
static bool index_scene(Playback *playback, const M44__ReplayScene *scene, size_t offset, GError **error) {
    for (size_t i = 0; i < scene->n_news; i++) {
        if (playback->view && !view_apply_news(playback->view, scene->news[i], error))
            return false;
        if (!playback->view)
            playback->view = view_new(scene->news[i], error);
        if (!playback->view)
            return false;
    }
    if (scene->first_tick < (uint32_t)playback->last_tick || scene->last_tick < scene->first_tick ||
        scene->last_tick > INT32_MAX)
        return error_set(error, "the replay is damaged: its scenes are out of order");
    const SceneEntry entry = {offset, (int32_t)scene->first_tick};
    g_array_append_val(playback->scenes, entry);
    playback->last_tick = (int32_t)scene->last_tick;
    return true;
}

static bool keep_result(Playback *playback, size_t offset, GError **error) {
    arena_reset(&playback->result_arena);
    playback->result = replay_file_read(playback->file, &offset, &playback->result_arena, NULL)->result;
    return result_is_sound(playback->result) || error_set(error, "the replay is damaged: its result makes no sense");
}

static bool index_file(Playback *playback, GError **error) {
    g_autoptr(GError) refusal = NULL;
    for (size_t start = 0, end = 0;; start = end, arena_reset(&playback->scene_arena)) {
        const M44__ReplayPart *part = replay_file_read(playback->file, &end, &playback->scene_arena, &refusal);
        if (!part)
            break;
        if (part->scene && !index_scene(playback, part->scene, start, error))
            return false;
        if (part->result && !keep_result(playback, start, error))
            return false;
    }
    if (refusal)
        return error_set(error, "%s", refusal->message);
    if (!playback->view)
        return error_set(error, "the replay is cut off before its first picture");
    return view_match(playback->view)->own_colony < 0 ||
           error_set(error, "the replay is damaged: it has one player's view, not a spectator's");
}

Playback *playback_new(GBytes *file, GError **error) {
    g_autoptr(Playback) playback = g_new0(Playback, 1);
    playback->file = g_bytes_ref(file);
    playback->scenes = g_array_new(FALSE, FALSE, sizeof(SceneEntry));
    if (!index_file(playback, error))
        return NULL;
    playback_go_to(playback, 0);
    return g_steal_pointer(&playback);
}

Playback *playback_open(const char *path, GError **error) {
    g_autoptr(GBytes) file = file_read(path, MAX_REPLAY_BYTES, error);
    Playback *playback = file ? playback_new(file, error) : NULL;
    if (file && !playback)
        g_prefix_error(error, "%s: ", path);
    return playback;
}

void playback_free(Playback *playback) {
    if (!playback)
        return;
    g_bytes_unref(playback->file);
    view_free(playback->view);
    g_array_unref(playback->scenes);
    arena_free(&playback->result_arena);
    arena_free(&playback->scene_arena);
    g_free(playback);
}

View *playback_view(const Playback *playback) {
    return playback->view;
}

const M44__MatchResult *playback_result(const Playback *playback) {
    return playback->result;
}

int32_t playback_first_tick(const Playback *playback) {
    return g_array_index(playback->scenes, SceneEntry, 0).first_tick;
}

int32_t playback_last_tick(const Playback *playback) {
    return playback->last_tick;
}

int32_t playback_tick(const Playback *playback) {
    return playback->tick;
}

static void enter_scene(Playback *playback, guint index) {
    arena_reset(&playback->scene_arena);
    size_t offset = g_array_index(playback->scenes, SceneEntry, index).offset;
    playback->scene = replay_file_read(playback->file, &offset, &playback->scene_arena, NULL)->scene;
    playback->scene_index = index;
    playback->next_packet = 0;
    playback->next_news = 0;
    view_forget_records(playback->view);
}

static void show_bulletins_to(Playback *playback, int32_t tick) {
    for (; playback->next_news < playback->scene->n_news; playback->next_news++) {
        const M44__BulletinNews *bulletin = playback->scene->news[playback->next_news]->bulletin;
        if (bulletin && bulletin->tick > (uint32_t)tick)
            return;
        if (bulletin)
            view_show_bulletin(playback->view, bulletin);
    }
}

static void play_scene_to(Playback *playback, int32_t tick) {
    show_bulletins_to(playback, tick);
    for (; playback->next_packet < playback->scene->n_packets; playback->next_packet++) {
        const ProtobufCBinaryData packet = playback->scene->packets[playback->next_packet];
        if (packet_tick(packet.data, packet.len) > tick)
            return;
        view_apply_packet(playback->view, packet.data, packet.len);
    }
}

void playback_go_to(Playback *playback, int32_t tick) {
    tick = CLAMP(tick, playback_first_tick(playback), playback->last_tick);
    const bool playing = playback->scene && tick >= playback->tick && tick - playback->tick <= LONGEST_STEP_TICKS;
    guint index = playback->scenes->len - 1;
    while (g_array_index(playback->scenes, SceneEntry, index).first_tick > tick)
        index--;
    if (playing)
        play_scene_to(playback, tick);
    if (!playing || index != playback->scene_index) {
        enter_scene(playback, index);
        play_scene_to(playback, tick);
    }
    if (!playing)
        view_skip_to_newest(playback->view);
    playback->tick = tick;
}
