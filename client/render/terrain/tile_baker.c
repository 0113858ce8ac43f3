#include "client/render/terrain/tile_baker.h"

#include <pthread.h>

typedef struct {
    Cell cell;
    TerrainKind kind;
} Change;

struct TileBaker {
    Terrain *terrain; // the thread's alone
    pthread_t thread;
    pthread_mutex_t lock; // guards all that follows
    pthread_cond_t woken;
    GArray *wanted;  // TileKey, the most urgent last
    GArray *begun;   // BakedTile, oldest first; the last has no pixels while it is being painted
    GArray *changes; // Change: those not yet made
    GArray *pieces;  // LandPiece: those not yet learnt
    size_t change_count;
    bool is_closing;
};

static void catch_up(TileBaker *baker) {
    for (guint i = 0; i < baker->pieces->len; i++)
        terrain_learn_piece(baker->terrain, &g_array_index(baker->pieces, LandPiece, i));
    g_array_set_size(baker->pieces, 0);
    for (guint i = 0; i < baker->changes->len; i++) {
        const Change *change = &g_array_index(baker->changes, Change, i);
        terrain_set(baker->terrain, change->cell.x, change->cell.y, change->kind);
    }
    baker->change_count += baker->changes->len;
    g_array_set_size(baker->changes, 0);
}

static void *bake_until_closed(void *argument) {
    TileBaker *baker = argument;
    pthread_mutex_lock(&baker->lock);
    while (!baker->is_closing) {
        if (baker->wanted->len == 0) {
            pthread_cond_wait(&baker->woken, &baker->lock);
            continue;
        }
        catch_up(baker);
        const BakedTile tile = {g_array_index(baker->wanted, TileKey, baker->wanted->len - 1), NULL,
                                baker->change_count, terrain_learnt_count(baker->terrain)};
        g_array_set_size(baker->wanted, baker->wanted->len - 1);
        g_array_append_val(baker->begun, tile);
        pthread_mutex_unlock(&baker->lock);
        uint32_t *pixels = tile_picture_paint(baker->terrain, tile.key);
        pthread_mutex_lock(&baker->lock);
        g_array_index(baker->begun, BakedTile, baker->begun->len - 1).pixels = pixels;
    }
    pthread_mutex_unlock(&baker->lock);
    return NULL;
}

TileBaker *tile_baker_new(Terrain *terrain) {
    TileBaker *baker = g_new0(TileBaker, 1);
    baker->terrain = terrain;
    baker->wanted = g_array_new(false, false, sizeof(TileKey));
    baker->begun = g_array_new(false, false, sizeof(BakedTile));
    baker->changes = g_array_new(false, false, sizeof(Change));
    baker->pieces = g_array_new(false, false, sizeof(LandPiece));
    pthread_mutex_init(&baker->lock, NULL);
    pthread_cond_init(&baker->woken, NULL);
    if (pthread_create(&baker->thread, NULL, bake_until_closed, baker) != 0)
        g_error("cannot start the thread that paints the ground");
    return baker;
}

void tile_baker_free(TileBaker *baker) {
    pthread_mutex_lock(&baker->lock);
    baker->is_closing = true;
    pthread_cond_signal(&baker->woken);
    pthread_mutex_unlock(&baker->lock);
    pthread_join(baker->thread, NULL);
    for (BakedTile tile; tile_baker_take(baker, &tile);)
        g_free(tile.pixels);
    pthread_cond_destroy(&baker->woken);
    pthread_mutex_destroy(&baker->lock);
    g_array_unref(baker->pieces);
    g_array_unref(baker->changes);
    g_array_unref(baker->begun);
    g_array_unref(baker->wanted);
    terrain_free(baker->terrain);
    g_free(baker);
}

void tile_baker_learn(TileBaker *baker, const LandPiece *piece) {
    pthread_mutex_lock(&baker->lock);
    g_array_append_vals(baker->pieces, piece, 1);
    pthread_mutex_unlock(&baker->lock);
}

void tile_baker_change(TileBaker *baker, Cell cell, TerrainKind kind) {
    pthread_mutex_lock(&baker->lock);
    const Change change = {cell, kind};
    g_array_append_val(baker->changes, change);
    pthread_mutex_unlock(&baker->lock);
}

static bool is_begun(const TileBaker *baker, TileKey key) {
    for (guint i = 0; i < baker->begun->len; i++) {
        const TileKey begun = g_array_index(baker->begun, BakedTile, i).key;
        if (begun.level == key.level && begun.x == key.x && begun.y == key.y)
            return true;
    }
    return false;
}

void tile_baker_want(TileBaker *baker, const TileKey *keys, size_t count) {
    pthread_mutex_lock(&baker->lock);
    g_array_set_size(baker->wanted, 0);
    for (size_t i = count; i-- > 0;)
        if (!is_begun(baker, keys[i]))
            g_array_append_vals(baker->wanted, &keys[i], 1);
    if (baker->wanted->len > 0)
        pthread_cond_signal(&baker->woken);
    pthread_mutex_unlock(&baker->lock);
}

bool tile_baker_take(TileBaker *baker, BakedTile *tile) {
    pthread_mutex_lock(&baker->lock);
    const bool has_one = baker->begun->len > 0 && g_array_index(baker->begun, BakedTile, 0).pixels != NULL;
    if (has_one) {
        *tile = g_array_index(baker->begun, BakedTile, 0);
        g_array_remove_index(baker->begun, 0);
    }
    pthread_mutex_unlock(&baker->lock);
    return has_one;
}
