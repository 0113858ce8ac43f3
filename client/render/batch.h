// Gathers a frame's triangles, in the order given, into as few SDL_RenderGeometry calls as it can. A call ends where
// the texture, the blend mode or the clip changes, so draw things of one kind together. Everything is in pixels.
//
// The renderer gets nothing until batch_flush, so a texture can be painted at any time without waiting for it.
#pragma once

#include "client/render/atlas.h"

#include <stddef.h>

typedef struct Batch Batch;

// BLEND_OPAQUE ignores alpha, and lets a software renderer skip what lies under large shapes.
typedef enum { BLEND_ALPHA, BLEND_ADD, BLEND_OPAQUE } Blend;

typedef struct {
    size_t vertices, draw_calls;
} BatchTotals;

Batch *batch_new(SDL_Renderer *renderer);
void batch_free(Batch *batch);
SDL_Renderer *batch_renderer(const Batch *batch);

// Draws what has been gathered. Call it before presenting, using the renderer directly, or destroying a texture in use.
void batch_flush(Batch *batch);

// What has been drawn since the last call.
BatchTotals batch_take_totals(Batch *batch);

// Lasts until it is changed. Whoever chooses another goes back to BLEND_ALPHA afterwards.
void batch_set_blend(Batch *batch, Blend blend);

// Clips nest: each is cut to the one before.
void batch_push_clip(Batch *batch, Rect clip);
void batch_pop_clip(Batch *batch);

// Room for the caller to fill before the next call on the batch. Indices count from `first`.
typedef struct {
    SDL_Vertex *vertices;
    int *indices;
    int first;
} BatchRoom;

// `texture` is NULL for flat colour.
BatchRoom batch_reserve(Batch *batch, SDL_Texture *texture, int vertex_count, int index_count);

// The sprite's texels are multiplied by `tint`.
void batch_sprite(Batch *batch, const Sprite *sprite, Rect place, Colour tint);

// `facing` is the unit vector that the sprite's +x axis takes on the screen.
void batch_sprite_turned(Batch *batch, const Sprite *sprite, Vec2 centre, Vec2 size, Vec2 facing, Colour tint);

// The same for a picture that is clear outside a circle, whose diameter is `share` of its side. Fewer pixels are
// filled.
void batch_sprite_round(Batch *batch, const Sprite *sprite, float share, Vec2 centre, Vec2 size, Vec2 facing,
                        Colour tint);

// Flat colour with hard edges: the cheapest shape.
void batch_rect(Batch *batch, Rect rect, Colour colour);
void batch_quad(Batch *batch, const Vec2 corners[4], Colour colour);
