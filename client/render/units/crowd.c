#include "client/render/units/crowd.h"

#include "client/render/units/figure.h"
#include "common/base/limits.h"

enum {
    PIXELS_PER_ICON = 150, // of the window, in the thinnest crowd
    LARGEST_SIDE = 16,
    PHASES = 2,  // places within a pixel on each axis, so that slow icons glide
    MARGIN = 32, // round the picture, so that no stamp needs clipping
};

struct Crowd {
    Batch *batch;
    SDL_Texture *texture;
    int width, height;
    uint32_t *pixels; // premultiplied ARGB, which for icons with dark edges passes as straight
    cairo_surface_t *stamps[MAX_COLONIES][LARGEST_SIDE + 1][PHASES][PHASES];
};

Crowd *crowd_new(Batch *batch) {
    Crowd *crowd = g_new0(Crowd, 1);
    crowd->batch = batch;
    return crowd;
}

static void drop_picture(Crowd *crowd) {
    batch_flush(crowd->batch);
    g_clear_pointer(&crowd->texture, SDL_DestroyTexture);
    g_clear_pointer(&crowd->pixels, g_free);
}

void crowd_free(Crowd *crowd) {
    drop_picture(crowd);
    for (int slot = 0; slot < MAX_COLONIES; slot++)
        for (int side = 0; side <= LARGEST_SIDE; side++)
            for (int phase = 0; phase < PHASES * PHASES; phase++)
                cairo_surface_destroy(crowd->stamps[slot][side][phase / PHASES][phase % PHASES]);
    g_free(crowd);
}

bool crowd_is_worthwhile(size_t icons, int width, int height) {
    return icons * PIXELS_PER_ICON > (size_t)width * (size_t)height;
}

static size_t stride_of(const Crowd *crowd) {
    return (size_t)crowd->width + 2 * MARGIN;
}

void crowd_begin(Crowd *crowd, int width, int height) {
    const size_t bytes = ((size_t)width + 2 * MARGIN) * ((size_t)height + 2 * MARGIN) * sizeof *crowd->pixels;
    if (width != crowd->width || height != crowd->height) {
        drop_picture(crowd);
        crowd->width = width;
        crowd->height = height;
        crowd->pixels = g_malloc(bytes);
        crowd->texture = SDL_CreateTexture(batch_renderer(crowd->batch), SDL_PIXELFORMAT_ARGB8888,
                                           SDL_TEXTUREACCESS_STREAMING, width, height);
        SDL_SetTextureScaleMode(crowd->texture, SDL_ScaleModeNearest);
    }
    memset(crowd->pixels, 0, bytes);
}

static cairo_surface_t *paint_stamp(const Figure *icon, int phase_x, int phase_y) {
    const int size = (int)ceilf(figure_bounds(icon).width * (float)icon->pixels);
    cairo_surface_t *stamp = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
    cairo_t *cairo = cairo_create(stamp);
    cairo_translate(cairo, (double)phase_x / PHASES, (double)phase_y / PHASES);
    figure_paint(cairo, icon);
    cairo_destroy(cairo);
    cairo_surface_flush(stamp);
    return stamp;
}

static uint32_t over(uint32_t above, uint32_t below) {
    const uint32_t share = 256 - (above >> 24);
    return above + (((below & 0xFF00FF) * share >> 8 & 0xFF00FF) | ((below >> 8 & 0xFF00FF) * share & 0xFF00FF00));
}

void crowd_add(Crowd *crowd, unsigned slot, Vec2 centre, float side) {
    const Figure icon = {.part = FIGURE_ICON, .slot = slot, .pixels = CLAMP((int)(side + 0.5F), 1, LARGEST_SIDE)};
    const float corner = MARGIN + figure_bounds(&icon).x * (float)icon.pixels;
    const int x = (int)((centre.x + corner) * PHASES);
    const int y = (int)((centre.y + corner) * PHASES);
    if (x < 0 || y < 0 || x / PHASES >= MARGIN + crowd->width || y / PHASES >= MARGIN + crowd->height)
        return;
    cairo_surface_t **stamp = &crowd->stamps[slot][icon.pixels][x % PHASES][y % PHASES];
    if (!*stamp)
        *stamp = paint_stamp(&icon, x % PHASES, y % PHASES);

    const int size = cairo_image_surface_get_width(*stamp);
    const uint32_t *from = (const void *)cairo_image_surface_get_data(*stamp);
    uint32_t *to = &crowd->pixels[(size_t)(y / PHASES) * stride_of(crowd) + (size_t)(x / PHASES)];
    for (int row = 0; row < size; row++, from += size, to += stride_of(crowd))
        for (int column = 0; column < size; column++)
            to[column] = over(from[column], to[column]);
}

void crowd_draw(Crowd *crowd) {
    SDL_UpdateTexture(crowd->texture, NULL, &crowd->pixels[MARGIN * stride_of(crowd) + MARGIN],
                      (int)(stride_of(crowd) * sizeof *crowd->pixels));
    const Sprite picture = sprite_of_texture(crowd->texture);
    batch_sprite(crowd->batch, &picture, (Rect){0, 0, (float)crowd->width, (float)crowd->height}, COLOUR_WHITE);
}
