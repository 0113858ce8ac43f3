// Pictures drawn once with Cairo and packed into a few large textures, so that they batch.
#pragma once

#include "client/render/colour.h"
#include "client/render/plane.h"

#include <SDL_render.h>
#include <cairo.h>
#include <stdint.h>

enum { ATLAS_PAGE_SIZE = 1024, ATLAS_LARGEST_SPRITE = ATLAS_PAGE_SIZE - 16 };

// A part of a texture. One with no texture draws nothing.
typedef struct {
    SDL_Texture *texture;
    Vec2 uv_min, uv_max;
    float width, height; // texels
} Sprite;

typedef struct Atlas Atlas;

// Draws on a transparent surface, whose origin is the sprite's top left corner.
typedef void AtlasPainter(cairo_t *cairo, const void *subject);

// Pages are added as they fill, and are filtered linearly.
Atlas *atlas_new(SDL_Renderer *renderer);
void atlas_free(Atlas *atlas);

// Forgets every sprite. Flush any batch that holds one first.
void atlas_clear(Atlas *atlas);

size_t atlas_page_count(const Atlas *atlas);

// Neither side may exceed ATLAS_LARGEST_SPRITE. The sprite lasts until the atlas is cleared.
Sprite atlas_bake(Atlas *atlas, int width, int height, AtlasPainter *paint, const void *subject);

// Bakes on the first use of `key`, whose meaning is the caller's own, and looks the sprite up afterwards.
Sprite atlas_cached(Atlas *atlas, uint64_t key, int width, int height, AtlasPainter *paint, const void *subject);

// The whole of a texture that lives outside any atlas.
Sprite sprite_of_texture(SDL_Texture *texture);
Sprite sprite_of_part(SDL_Texture *texture, SDL_Rect texels);

// A linearly filtered, blending texture from bytes in the order R, G, B, A. The caller destroys it.
SDL_Texture *texture_from_rgba(SDL_Renderer *renderer, const uint8_t *pixels, int width, int height);

// SDL's own, which it falls back to where there is no OpenGL.
bool renderer_is_software(SDL_Renderer *renderer);

// Sets Cairo's source.
void paint_with(cairo_t *cairo, Colour colour);
