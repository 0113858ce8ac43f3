#include "client/render/atlas.h"

#include <glib.h>

// Each sprite has a transparent margin, so that filtering never reads a neighbour.
enum { MARGIN = 1, SHELF_STEP = 8, ALPHA_SHIFT = 24 };

// A strip of a page, which holds sprites of about one height from left to right.
typedef struct {
    SDL_Texture *page;
    int top, height, used_width;
} Shelf;

typedef struct {
    uint64_t key; // first, as the table hashes the entry as an integer
    Sprite sprite;
} Entry;

struct Atlas {
    SDL_Renderer *renderer;
    GPtrArray *pages;
    GArray *shelves;
    int used_height; // of the last page
    GHashTable *entries;
};

static void destroy_page(void *page) {
    SDL_DestroyTexture(page);
}

Atlas *atlas_new(SDL_Renderer *renderer) {
    Atlas *atlas = g_new0(Atlas, 1);
    atlas->renderer = renderer;
    atlas->pages = g_ptr_array_new_with_free_func(destroy_page);
    atlas->shelves = g_array_new(false, false, sizeof(Shelf));
    atlas->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return atlas;
}

void atlas_free(Atlas *atlas) {
    g_hash_table_unref(atlas->entries);
    g_array_unref(atlas->shelves);
    g_ptr_array_unref(atlas->pages);
    g_free(atlas);
}

void atlas_clear(Atlas *atlas) {
    g_hash_table_remove_all(atlas->entries);
    g_array_set_size(atlas->shelves, 0);
    g_ptr_array_set_size(atlas->pages, 0);
}

size_t atlas_page_count(const Atlas *atlas) {
    return atlas->pages->len;
}

static SDL_Texture *new_texture(SDL_Renderer *renderer, uint32_t format, int width, int height) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

static Shelf *shelf_with_room(Atlas *atlas, int width, int height) {
    const int shelf_height = (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    for (unsigned i = atlas->shelves->len; i-- > 0;) {
        Shelf *shelf = &g_array_index(atlas->shelves, Shelf, i);
        if (shelf->height == shelf_height && shelf->used_width + width <= ATLAS_PAGE_SIZE) {
            return shelf;
        }
    }
    if (atlas->pages->len == 0 || atlas->used_height + shelf_height > ATLAS_PAGE_SIZE) {
        g_ptr_array_add(atlas->pages,
                        new_texture(atlas->renderer, SDL_PIXELFORMAT_ARGB8888, ATLAS_PAGE_SIZE, ATLAS_PAGE_SIZE));
        atlas->used_height = 0;
    }
    const Shelf shelf = {atlas->pages->pdata[atlas->pages->len - 1], atlas->used_height, shelf_height, 0};
    atlas->used_height += shelf_height;
    g_array_append_val(atlas->shelves, shelf);
    return &g_array_index(atlas->shelves, Shelf, atlas->shelves->len - 1);
}

// Cairo multiplies colours by alpha, which SDL's software renderer cannot blend.
static void straighten_alpha(uint32_t *pixels, int count) {
    for (int i = 0; i < count; i++) {
        const uint32_t alpha = pixels[i] >> ALPHA_SHIFT;
        if (alpha == 0 || alpha == UINT8_MAX) {
            continue;
        }
        uint32_t straight = alpha << ALPHA_SHIFT;
        for (unsigned shift = 0; shift < ALPHA_SHIFT; shift += 8) {
            straight |= MIN(UINT8_MAX, (pixels[i] >> shift & UINT8_MAX) * UINT8_MAX / alpha) << shift;
        }
        pixels[i] = straight;
    }
}

// Clear texels take a neighbour's colour, or filtering would darken the edges with their black.
static void bleed_colour(uint32_t *pixels, int width, int count) {
    const int steps[] = {-1, 1, -width, width};
    for (int i = 0; i < count; i++) {
        for (size_t side = 0; side < G_N_ELEMENTS(steps) && pixels[i] == 0; side++) {
            const int neighbour = i + steps[side];
            if (neighbour >= 0 && neighbour < count && pixels[neighbour] >> ALPHA_SHIFT != 0) {
                pixels[i] = pixels[neighbour] & 0xFFFFFFU;
            }
        }
    }
}

Sprite atlas_bake(Atlas *atlas, int width, int height, AtlasPainter *paint, const void *subject) {
    g_assert(width >= 0 && height >= 0 && MAX(width, height) <= ATLAS_LARGEST_SPRITE);
    SDL_Rect area = {.w = width + 2 * MARGIN, .h = height + 2 * MARGIN};
    const int count = area.w * area.h;
    const int pitch = area.w * (int)sizeof(uint32_t);
    g_autofree uint32_t *pixels = g_new0(uint32_t, (size_t)count);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((uint8_t *)pixels, CAIRO_FORMAT_ARGB32, area.w, area.h, pitch);
    cairo_surface_set_device_offset(surface, MARGIN, MARGIN);
    cairo_t *cairo = cairo_create(surface);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_clip(cairo);
    paint(cairo, subject);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    straighten_alpha(pixels, count);
    bleed_colour(pixels, area.w, count);

    Shelf *shelf = shelf_with_room(atlas, area.w, area.h);
    area.x = shelf->used_width;
    area.y = shelf->top;
    shelf->used_width += area.w;
    SDL_UpdateTexture(shelf->page, &area, pixels, pitch);
    return sprite_of_part(shelf->page, (SDL_Rect){area.x + MARGIN, area.y + MARGIN, width, height});
}

Sprite atlas_cached(Atlas *atlas, uint64_t key, int width, int height, AtlasPainter *paint, const void *subject) {
    Entry *entry = g_hash_table_lookup(atlas->entries, &key);
    if (entry == NULL) {
        entry = g_new(Entry, 1);
        *entry = (Entry){key, atlas_bake(atlas, width, height, paint, subject)};
        g_hash_table_add(atlas->entries, entry);
    }
    return entry->sprite;
}

Sprite sprite_of_texture(SDL_Texture *texture) {
    int width = 0;
    int height = 0;
    SDL_QueryTexture(texture, NULL, NULL, &width, &height);
    return (Sprite){texture, {0, 0}, {1, 1}, (float)width, (float)height};
}

Sprite sprite_of_part(SDL_Texture *texture, SDL_Rect texels) {
    const Sprite whole = sprite_of_texture(texture);
    return (Sprite){texture,
                    {(float)texels.x / whole.width, (float)texels.y / whole.height},
                    {(float)(texels.x + texels.w) / whole.width, (float)(texels.y + texels.h) / whole.height},
                    (float)texels.w,
                    (float)texels.h};
}

SDL_Texture *texture_from_rgba(SDL_Renderer *renderer, const uint8_t *pixels, int width, int height) {
    SDL_Texture *texture = new_texture(renderer, SDL_PIXELFORMAT_RGBA32, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * 4);
    return texture;
}

bool renderer_is_software(SDL_Renderer *renderer) {
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    return (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

void paint_with(cairo_t *cairo, Colour colour) {
    const double full = UINT8_MAX;
    cairo_set_source_rgba(cairo, colour.r / full, colour.g / full, colour.b / full, colour.a / full);
}
