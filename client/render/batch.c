#include "client/render/batch.h"

#include <glib.h>

enum { FIRST_CAPACITY = 1 << 14, DEEPEST_CLIP = 16 };

struct Batch {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Blend blend;
    SDL_Vertex *vertices;
    int *indices;
    int vertex_count, index_count;
    int capacity; // of both arrays
    Rect clips[DEEPEST_CLIP];
    int clip_count;
    BatchTotals totals;
};

Batch *batch_new(SDL_Renderer *renderer) {
    Batch *batch = g_new0(Batch, 1);
    batch->renderer = renderer;
    return batch;
}

void batch_free(Batch *batch) {
    g_free(batch->vertices);
    g_free(batch->indices);
    g_free(batch);
}

SDL_Renderer *batch_renderer(const Batch *batch) {
    return batch->renderer;
}

void batch_flush(Batch *batch) {
    // SDL takes an empty clip to mean no clip at all.
    const bool is_hidden = batch->clip_count > 0 && rect_is_empty(batch->clips[batch->clip_count - 1]);
    if (batch->index_count > 0 && !is_hidden) {
        const SDL_BlendMode mode = batch->blend == BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
        if (batch->texture != NULL) {
            SDL_SetTextureBlendMode(batch->texture, mode);
        } else {
            SDL_SetRenderDrawBlendMode(batch->renderer, mode);
        }
        SDL_RenderGeometry(batch->renderer, batch->texture, batch->vertices, batch->vertex_count, batch->indices,
                           batch->index_count);
        batch->totals.vertices += (size_t)batch->vertex_count;
        batch->totals.draw_calls++;
    }
    batch->vertex_count = 0;
    batch->index_count = 0;
}

BatchTotals batch_take_totals(Batch *batch) {
    const BatchTotals totals = batch->totals;
    batch->totals = (BatchTotals){0};
    return totals;
}

void batch_set_blend(Batch *batch, Blend blend) {
    if (blend != batch->blend) {
        batch_flush(batch);
        batch->blend = blend;
    }
}

static void apply_clip(const Batch *batch) {
    if (batch->clip_count == 0) {
        SDL_RenderSetClipRect(batch->renderer, NULL);
        return;
    }
    const Rect clip = batch->clips[batch->clip_count - 1];
    SDL_RenderSetClipRect(batch->renderer,
                          &(SDL_Rect){(int)clip.x, (int)clip.y, (int)ceilf(clip.width), (int)ceilf(clip.height)});
}

void batch_push_clip(Batch *batch, Rect clip) {
    g_assert(batch->clip_count < DEEPEST_CLIP);
    batch_flush(batch);
    batch->clips[batch->clip_count] =
        batch->clip_count > 0 ? rect_intersection(clip, batch->clips[batch->clip_count - 1]) : clip;
    batch->clip_count++;
    apply_clip(batch);
}

void batch_pop_clip(Batch *batch) {
    g_assert(batch->clip_count > 0);
    batch_flush(batch);
    batch->clip_count--;
    apply_clip(batch);
}

BatchRoom batch_reserve(Batch *batch, SDL_Texture *texture, int vertex_count, int index_count) {
    if (texture != batch->texture) {
        batch_flush(batch);
        batch->texture = texture;
    }
    const int needed = MAX(batch->vertex_count + vertex_count, batch->index_count + index_count);
    if (needed > batch->capacity) {
        batch->capacity = MAX(FIRST_CAPACITY, 2 * needed);
        batch->vertices = g_renew(SDL_Vertex, batch->vertices, (size_t)batch->capacity);
        batch->indices = g_renew(int, batch->indices, (size_t)batch->capacity);
    }
    const BatchRoom room = {batch->vertices + batch->vertex_count, batch->indices + batch->index_count,
                            batch->vertex_count};
    batch->vertex_count += vertex_count;
    batch->index_count += index_count;
    return room;
}

static void add_quad(Batch *batch, const Sprite *sprite, const Vec2 corners[4], Colour tint) {
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    const BatchRoom room = batch_reserve(batch, sprite->texture, 4, 6);
    room.vertices[0] = (SDL_Vertex){{corners[0].x, corners[0].y}, tint, {sprite->uv_min.x, sprite->uv_min.y}};
    room.vertices[1] = (SDL_Vertex){{corners[1].x, corners[1].y}, tint, {sprite->uv_max.x, sprite->uv_min.y}};
    room.vertices[2] = (SDL_Vertex){{corners[2].x, corners[2].y}, tint, {sprite->uv_max.x, sprite->uv_max.y}};
    room.vertices[3] = (SDL_Vertex){{corners[3].x, corners[3].y}, tint, {sprite->uv_min.x, sprite->uv_max.y}};
    for (size_t i = 0; i < G_N_ELEMENTS(triangles); i++) {
        room.indices[i] = room.first + triangles[i];
    }
}

static void add_rect(Batch *batch, const Sprite *sprite, Rect rect, Colour tint) {
    const float right = rect.x + rect.width;
    const float bottom = rect.y + rect.height;
    add_quad(batch, sprite, (Vec2[]){{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}}, tint);
}

void batch_sprite(Batch *batch, const Sprite *sprite, Rect place, Colour tint) {
    if (sprite->texture != NULL) {
        add_rect(batch, sprite, place, tint);
    }
}

void batch_sprite_quad(Batch *batch, const Sprite *sprite, const Vec2 corners[4], Colour tint) {
    if (sprite->texture != NULL) {
        add_quad(batch, sprite, corners, tint);
    }
}

void batch_sprite_turned(Batch *batch, const Sprite *sprite, Vec2 centre, Vec2 size, Vec2 facing, Colour tint) {
    const Vec2 ahead = {facing.x * size.x / 2, facing.y * size.x / 2};
    const Vec2 aside = {-facing.y * size.y / 2, facing.x * size.y / 2};
    const Vec2 corners[] = {{centre.x - ahead.x - aside.x, centre.y - ahead.y - aside.y},
                            {centre.x + ahead.x - aside.x, centre.y + ahead.y - aside.y},
                            {centre.x + ahead.x + aside.x, centre.y + ahead.y + aside.y},
                            {centre.x - ahead.x + aside.x, centre.y - ahead.y + aside.y}};
    batch_sprite_quad(batch, sprite, corners, tint);
}

void batch_rect(Batch *batch, Rect rect, Colour colour) {
    add_rect(batch, &(Sprite){0}, rect, colour);
}
