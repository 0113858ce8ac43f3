#include "client/render/batch.h"

#include <glib.h>

enum {
    FIRST_CAPACITY = 1 << 14,
    DEEPEST_CLIP = 16,
    LEAST_OCTAGON_PIXELS = 3000, // below it, the extra triangles cost more than the corners
    LARGEST_SOFTWARE_SIDE = 512,
};

// What the triangles of one call share.
typedef struct {
    SDL_Texture *texture;
    Blend blend;
    bool is_clipped;
    SDL_Rect clip;
} Style;

typedef struct {
    Style style;
    int first_vertex, first_index;
} Run;

struct Batch {
    SDL_Renderer *renderer;
    bool is_software;
    Style style;
    bool is_restyled; // `style` may differ from the last run's
    GArray *runs;     // Run
    SDL_Vertex *vertices;
    int *indices; // counted from their run's first vertex
    int vertex_count, index_count;
    int capacity; // of both arrays
    Rect clips[DEEPEST_CLIP];
    int clip_count;
    BatchTotals totals;
};

Batch *batch_new(SDL_Renderer *renderer) {
    Batch *batch = g_new0(Batch, 1);
    batch->renderer = renderer;
    batch->is_software = renderer_is_software(renderer);
    batch->runs = g_array_new(false, false, sizeof(Run));
    batch->is_restyled = true;
    return batch;
}

void batch_free(Batch *batch) {
    g_array_unref(batch->runs);
    g_free(batch->vertices);
    g_free(batch->indices);
    g_free(batch);
}

SDL_Renderer *batch_renderer(const Batch *batch) {
    return batch->renderer;
}

static void draw_run(Batch *batch, const Run *run, const Run *next) {
    static const SDL_BlendMode MODES[] = {
        [BLEND_ALPHA] = SDL_BLENDMODE_BLEND, [BLEND_ADD] = SDL_BLENDMODE_ADD, [BLEND_OPAQUE] = SDL_BLENDMODE_NONE};
    const Style *style = &run->style;
    // SDL takes an empty clip to mean no clip at all.
    if (style->is_clipped && SDL_RectEmpty(&style->clip)) {
        return;
    }
    SDL_RenderSetClipRect(batch->renderer, style->is_clipped ? &style->clip : NULL);
    if (style->texture != NULL) {
        SDL_SetTextureBlendMode(style->texture, MODES[style->blend]);
    } else {
        SDL_SetRenderDrawBlendMode(batch->renderer, MODES[style->blend]);
    }
    const int vertex_count = next->first_vertex - run->first_vertex;
    SDL_RenderGeometry(batch->renderer, style->texture, batch->vertices + run->first_vertex, vertex_count,
                       batch->indices + run->first_index, next->first_index - run->first_index);
    batch->totals.vertices += (size_t)vertex_count;
    batch->totals.draw_calls++;
}

static void begin_run(Batch *batch) {
    const Run run = {batch->style, batch->vertex_count, batch->index_count};
    g_array_append_val(batch->runs, run);
}

void batch_flush(Batch *batch) {
    begin_run(batch); // which ends the last
    for (guint i = 0; i + 1 < batch->runs->len; i++) {
        draw_run(batch, &g_array_index(batch->runs, Run, i), &g_array_index(batch->runs, Run, i + 1));
    }
    SDL_RenderSetClipRect(batch->renderer, NULL);
    g_array_set_size(batch->runs, 0);
    batch->is_restyled = true;
    batch->vertex_count = 0;
    batch->index_count = 0;
}

BatchTotals batch_take_totals(Batch *batch) {
    const BatchTotals totals = batch->totals;
    batch->totals = (BatchTotals){0};
    return totals;
}

void batch_set_blend(Batch *batch, Blend blend) {
    batch->style.blend = blend;
    batch->is_restyled = true;
}

static void apply_clip(Batch *batch) {
    const Rect clip = batch->clip_count > 0 ? batch->clips[batch->clip_count - 1] : (Rect){0};
    batch->style.is_clipped = batch->clip_count > 0;
    batch->style.clip = (SDL_Rect){(int)clip.x, (int)clip.y, (int)ceilf(clip.width), (int)ceilf(clip.height)};
    batch->is_restyled = true;
}

void batch_push_clip(Batch *batch, Rect clip) {
    g_assert(batch->clip_count < DEEPEST_CLIP);
    batch->clips[batch->clip_count] =
        batch->clip_count > 0 ? rect_intersection(clip, batch->clips[batch->clip_count - 1]) : clip;
    batch->clip_count++;
    apply_clip(batch);
}

void batch_pop_clip(Batch *batch) {
    g_assert(batch->clip_count > 0);
    batch->clip_count--;
    apply_clip(batch);
}

static const Run *last_run(const Batch *batch) {
    return &g_array_index(batch->runs, Run, batch->runs->len - 1);
}

static bool styles_equal(const Style *a, const Style *b) {
    return a->texture == b->texture && a->blend == b->blend && a->is_clipped == b->is_clipped &&
           SDL_RectEquals(&a->clip, &b->clip);
}

BatchRoom batch_reserve(Batch *batch, SDL_Texture *texture, int vertex_count, int index_count) {
    if (texture != batch->style.texture || batch->is_restyled) {
        batch->style.texture = texture;
        batch->is_restyled = false;
        if (batch->runs->len == 0 || !styles_equal(&last_run(batch)->style, &batch->style)) {
            begin_run(batch);
        }
    }
    const int needed = MAX(batch->vertex_count + vertex_count, batch->index_count + index_count);
    if (needed > batch->capacity) {
        batch->capacity = MAX(FIRST_CAPACITY, 2 * needed);
        batch->vertices = g_renew(SDL_Vertex, batch->vertices, (size_t)batch->capacity);
        batch->indices = g_renew(int, batch->indices, (size_t)batch->capacity);
    }
    const BatchRoom room = {batch->vertices + batch->vertex_count, batch->indices + batch->index_count,
                            batch->vertex_count - last_run(batch)->first_vertex};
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

// SDL's software renderer multiplies a triangle's area by its texels' places in 32 bits, and when that overflows, reads
// outside the texture.
static bool is_too_large(const Batch *batch, Vec2 size) {
    return batch->is_software && fmaxf(size.x, size.y) > LARGEST_SOFTWARE_SIDE;
}

// Across its longer side. Nothing comes of one that lies far from the window.
static void add_halves(Batch *batch, const Sprite *sprite, Vec2 centre, Vec2 size, Vec2 facing, Colour tint) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(batch->renderer, &width, &height);
    if (!rect_contains(rect_inset((Rect){0, 0, (float)width, (float)height}, -(size.x + size.y) / 2), centre)) {
        return;
    }
    const Vec2 middle = vec2_along(sprite->uv_min, sprite->uv_max, 0.5F);
    Sprite first = *sprite;
    Sprite second = *sprite;
    Vec2 step;
    if (size.x > size.y) {
        first.uv_max.x = second.uv_min.x = middle.x;
        size.x /= 2;
        step = (Vec2){facing.x * size.x / 2, facing.y * size.x / 2};
    } else {
        first.uv_max.y = second.uv_min.y = middle.y;
        size.y /= 2;
        step = (Vec2){-facing.y * size.y / 2, facing.x * size.y / 2};
    }
    batch_sprite_turned(batch, &first, (Vec2){centre.x - step.x, centre.y - step.y}, size, facing, tint);
    batch_sprite_turned(batch, &second, (Vec2){centre.x + step.x, centre.y + step.y}, size, facing, tint);
}

void batch_sprite_turned(Batch *batch, const Sprite *sprite, Vec2 centre, Vec2 size, Vec2 facing, Colour tint) {
    if (sprite->texture == NULL) {
        return;
    }
    if (is_too_large(batch, size)) {
        add_halves(batch, sprite, centre, size, facing, tint);
        return;
    }
    const Vec2 ahead = {facing.x * size.x / 2, facing.y * size.x / 2};
    const Vec2 aside = {-facing.y * size.y / 2, facing.x * size.y / 2};
    const Vec2 corners[] = {{centre.x - ahead.x - aside.x, centre.y - ahead.y - aside.y},
                            {centre.x + ahead.x - aside.x, centre.y + ahead.y - aside.y},
                            {centre.x + ahead.x + aside.x, centre.y + ahead.y + aside.y},
                            {centre.x - ahead.x + aside.x, centre.y - ahead.y + aside.y}};
    add_quad(batch, sprite, corners, tint);
}

void batch_sprite_round(Batch *batch, const Sprite *sprite, float share, Vec2 centre, Vec2 size, Vec2 facing,
                        Colour tint) {
    static const Vec2 square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const Vec2 octagon[] = {{-0.4143F, -1}, {0.4143F, -1}, {1, -0.4143F}, {1, 0.4143F},
                                   {0.4143F, 1},   {-0.4143F, 1}, {-1, 0.4143F}, {-1, -0.4143F}};
    static const int square_triangles[] = {0, 1, 2, 0, 2, 3};
    static const int octagon_triangles[] = {0, 2, 4, 0, 4, 6, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0};
    if (is_too_large(batch, size)) {
        add_halves(batch, sprite, centre, size, facing, tint);
        return;
    }
    const bool is_large = size.x * size.y * share * share > LEAST_OCTAGON_PIXELS;
    const int vertex_count = is_large ? G_N_ELEMENTS(octagon) : G_N_ELEMENTS(square);
    const int index_count = is_large ? G_N_ELEMENTS(octagon_triangles) : G_N_ELEMENTS(square_triangles);
    const BatchRoom room = batch_reserve(batch, sprite->texture, vertex_count, index_count);
    for (int i = 0; i < vertex_count; i++) {
        const Vec2 corner = is_large ? octagon[i] : square[i];
        const Vec2 part = {corner.x * share / 2, corner.y * share / 2};
        const Vec2 offset = {part.x * size.x, part.y * size.y};
        room.vertices[i] = (SDL_Vertex){{centre.x + offset.x * facing.x - offset.y * facing.y,
                                         centre.y + offset.x * facing.y + offset.y * facing.x},
                                        tint,
                                        {sprite->uv_min.x + (sprite->uv_max.x - sprite->uv_min.x) * (0.5F + part.x),
                                         sprite->uv_min.y + (sprite->uv_max.y - sprite->uv_min.y) * (0.5F + part.y)}};
    }
    for (int i = 0; i < index_count; i++) {
        room.indices[i] = room.first + (is_large ? octagon_triangles : square_triangles)[i];
    }
}

void batch_rect(Batch *batch, Rect rect, Colour colour) {
    add_rect(batch, &(Sprite){0}, rect, colour);
}

void batch_quad(Batch *batch, const Vec2 corners[4], Colour colour) {
    add_quad(batch, &(Sprite){0}, corners, colour);
}
