#include "client/render/terrain/fog.h"

#define VEIL_OPACITY 0.52F
#define EASING_SECONDS 0.09F // nearly all of a change is done in three times this
#define SIGHT_BLUR_M 3.2F
#define BLIND (-1e9F)

enum { PATCH_SIDE = 8, TILE_MARGIN = 2 };

// Texel (0, 0) is the square from `first` times `texel_m`.
typedef struct {
    Cell first;
    int32_t across, down;
    double texel_m;
} FogGrid;

// A friendly unit's sight, in texels.
typedef struct {
    float x, y, reach;
} Eye;

typedef struct {
    float clearance; // how far inside the sight of `eye` it lies
    int32_t eye;
    float veil, dark; // from 0 to 1, as shown
} Texel;

struct Fog {
    SDL_Renderer *renderer;
    float darkness;
    bool is_opaque; // over an unknown sector, whose unexplored land is only a guess
    SDL_Texture *texture;
    Cell texture_size;
    SDL_Texture *stretched; // to the size shown, for the software renderer
    FogGrid grid, last_grid;
    GArray *texels, *last_texels; // Texel
    GArray *eyes;                 // Eye
    GArray *explored;             // float: for each of the view's tiles, or for each texel where those are larger
    GArray *pixels;               // uint32_t
};

Fog *fog_new(SDL_Renderer *renderer, float darkness) {
    Fog *fog = g_new0(Fog, 1);
    fog->renderer = renderer;
    fog->darkness = darkness;
    fog->texels = g_array_new(false, false, sizeof(Texel));
    fog->last_texels = g_array_new(false, false, sizeof(Texel));
    fog->eyes = g_array_new(false, false, sizeof(Eye));
    fog->explored = g_array_new(false, false, sizeof(float));
    fog->pixels = g_array_new(false, false, sizeof(uint32_t));
    return fog;
}

void fog_free(Fog *fog) {
    g_clear_pointer(&fog->texture, SDL_DestroyTexture);
    g_clear_pointer(&fog->stretched, SDL_DestroyTexture);
    g_array_unref(fog->texels);
    g_array_unref(fog->last_texels);
    g_array_unref(fog->eyes);
    g_array_unref(fog->explored);
    g_array_unref(fog->pixels);
    g_free(fog);
}

static FogGrid grid_over(WorldRect area, double texel_m, int32_t margin) {
    const Cell first = {(int32_t)floor(area.left / texel_m) - margin, (int32_t)floor(area.top / texel_m) - margin};
    return (FogGrid){first, (int32_t)floor(area.right / texel_m) + margin + 1 - first.x,
                     (int32_t)floor(area.bottom / texel_m) + margin + 1 - first.y, texel_m};
}

static Texel *texel_at(const Fog *fog, int32_t x, int32_t y) {
    return &g_array_index(fog->texels, Texel, y * fog->grid.across + x);
}

static inline void offer_eye(const Fog *fog, Texel *texel, int32_t x, int32_t y, int32_t index) {
    if (index == texel->eye || index < 0)
        return;
    const Eye *eye = &g_array_index(fog->eyes, Eye, index);
    const float across = (float)x - eye->x;
    const float down = (float)y - eye->y;
    const float clearance = eye->reach - sqrtf(across * across + down * down);
    if (clearance > texel->clearance) {
        texel->clearance = clearance;
        texel->eye = index;
    }
}

// Each eye claims the texel nearest to it.
static void place_eye(Fog *fog, float x_m, float y_m, int32_t sight_m) {
    const FogGrid *grid = &fog->grid;
    const float texels_per_metre = (float)(1 / grid->texel_m);
    const Eye eye = {x_m * texels_per_metre - (float)grid->first.x - 0.5F,
                     y_m * texels_per_metre - (float)grid->first.y - 0.5F, MAX(1, (float)sight_m * texels_per_metre)};
    g_array_append_val(fog->eyes, eye);
    const int32_t x = (int32_t)CLAMP(eye.x + 0.5F, 0, (float)grid->across - 1);
    const int32_t y = (int32_t)CLAMP(eye.y + 0.5F, 0, (float)grid->down - 1);
    offer_eye(fog, texel_at(fog, x, y), x, y, (int32_t)fog->eyes->len - 1);
}

static void place_eyes(Fog *fog, const View *view) {
    for (guint i = 0; i < fog->texels->len; i++)
        g_array_index(fog->texels, Texel, i) = (Texel){.clearance = BLIND, .eye = -1};
    g_array_set_size(fog->eyes, 0);
    const ViewMatch *match = view_match(view);
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (const ViewObject *object = objects; object != objects + count; object++) {
        if (object->record.sight_m == 0 || object->record.flags & (OBJECT_WRECK | OBJECT_CARRIED) ||
            !view_is_friendly(view, object->record.colony))
            continue;
        for (int image = -match->wraps; image <= match->wraps; image++)
            place_eye(fog, object->pose.x + (float)(image * match->width_m), object->pose.y, object->record.sight_m);
    }
}

// Texels hand their best eye on to their neighbours, down the grid (1) or up it (-1).
static void spread_eyes(const Fog *fog, int32_t way) {
    const int32_t across = fog->grid.across;
    for (int32_t row = 0; row < fog->grid.down; row++) {
        const int32_t y = way > 0 ? row : fog->grid.down - 1 - row;
        Texel *texels = texel_at(fog, 0, y);
        for (int32_t x = 0; x < across; x++) {
            if (row > 0)
                offer_eye(fog, &texels[x], x, y, texels[x - way * across].eye);
            if (x > 0)
                offer_eye(fog, &texels[x], x, y, texels[x - 1].eye);
        }
        for (int32_t x = across - 2; x >= 0; x--)
            offer_eye(fog, &texels[x], x, y, texels[x + 1].eye);
    }
}

static void blur(float *values, int32_t count, int32_t step) {
    for (int32_t start = 0; start < step; start++) {
        float before = values[start];
        for (int32_t i = start; i + step < count; i += step) {
            const float here = values[i];
            values[i] = here * 0.6F + (before + values[i + step]) * 0.2F;
            before = here;
        }
    }
}

// Past the sector's edge, the outermost tiles count.
static FogGrid read_explored(Fog *fog, const View *view, WorldRect area) {
    const FogGrid grid = grid_over(area, MAX(fog->grid.texel_m, VIEW_TILE_M), TILE_MARGIN + 1);
    const int32_t stride = (int32_t)(grid.texel_m / VIEW_TILE_M);
    const Cell last = {(view_match(view)->width_m - 1) / VIEW_TILE_M, (view_match(view)->height_m - 1) / VIEW_TILE_M};
    g_array_set_size(fog->explored, (guint)(grid.across * grid.down));
    const bool knows_all = view_match(view)->own_colony < 0 && !view_match(view)->unknown_sector;
    float *explored = &g_array_index(fog->explored, float, 0);
    for (int32_t y = 0; y < grid.down; y++) {
        for (int32_t x = 0; x < grid.across; x++) {
            const int32_t onward_x = (grid.first.x + x) * stride + stride / 2;
            const int32_t tile_x =
                view_match(view)->wraps
                    ? floor_modulo(onward_x * VIEW_TILE_M + VIEW_TILE_M / 2, view_match(view)->width_m) / VIEW_TILE_M
                    : CLAMP(onward_x, 0, last.x);
            const TileRecord *tile =
                view_tile(view, tile_x, CLAMP((grid.first.y + y) * stride + stride / 2, 0, last.y));
            explored[y * grid.across + x] = knows_all || (tile && tile->flags & TILE_EXPLORED) ? 1 : 0;
        }
    }
    blur(explored, grid.across * grid.down, 1);
    blur(explored, grid.across * grid.down, grid.across);
    return grid;
}

// It arrives exactly, so that even fog is even again.
static float approach(float from, float to, float share) {
    return fabsf(to - from) < 0.01F ? to : from + (to - from) * share;
}

static float smooth_step(float value) {
    const float share = stage_share(value);
    return share * share * (3 - 2 * share);
}

// A texel that was shown in the last frame moves part of the way from what it was.
static void ease(const Fog *fog, Texel *texel, Cell place, float easing) {
    const FogGrid *last = &fog->last_grid;
    const int32_t x = place.x + fog->grid.first.x - last->first.x;
    const int32_t y = place.y + fog->grid.first.y - last->first.y;
    if (last->texel_m != fog->grid.texel_m || x < 0 || y < 0 || x >= last->across || y >= last->down)
        return;
    const Texel *before = &g_array_index(fog->last_texels, Texel, y * last->across + x);
    texel->veil = approach(before->veil, texel->veil, easing);
    texel->dark = approach(before->dark, texel->dark, easing);
}

static uint32_t texel_colour(const Fog *fog, const Texel *texel) {
    const float opacity =
        1 - (1 - texel->veil * VEIL_OPACITY) * (1 - texel->dark * (fog->is_opaque ? 1 : fog->darkness));
    const Colour colour = colour_mix(colour_hex(0x0A1020), colour_hex(0x06080D), texel->dark);
    return (uint32_t)(opacity * UINT8_MAX) << 24 | (uint32_t)colour.r << 16 | (uint32_t)colour.g << 8 | colour.b;
}

static void shade(const Fog *fog, const FogGrid *tiles, float easing) {
    const FogGrid *grid = &fog->grid;
    const float tiles_per_texel = (float)(grid->texel_m / tiles->texel_m);
    const float blur_texels = MAX(1.5F, SIGHT_BLUR_M / (float)grid->texel_m);
    for (int32_t y = 0; y < grid->down; y++) {
        const float tile_y = ((float)(grid->first.y + y) + 0.5F) * tiles_per_texel - 0.5F - (float)tiles->first.y;
        const float *upper = &g_array_index(fog->explored, float, (int32_t)tile_y * tiles->across);
        const float *lower = upper + tiles->across;
        const float below = tile_y - (float)(int32_t)tile_y;
        for (int32_t x = 0; x < grid->across; x++) {
            const float tile_x = ((float)(grid->first.x + x) + 0.5F) * tiles_per_texel - 0.5F - (float)tiles->first.x;
            const int32_t column = (int32_t)tile_x;
            const float left = upper[column] + (lower[column] - upper[column]) * below;
            const float right = upper[column + 1] + (lower[column + 1] - upper[column + 1]) * below;
            const float explored = left + (right - left) * (tile_x - (float)column);
            Texel *texel = texel_at(fog, x, y);
            const float seen = texel->clearance / blur_texels + 0.5F;
            texel->veil = 1 - smooth_step(seen);
            texel->dark = 1 - smooth_step(MAX(explored * 1.9F - 0.45F, seen * 0.6F + 0.8F));
            ease(fog, texel, (Cell){x, y}, easing);
            g_array_index(fog->pixels, uint32_t, y * grid->across + x) = texel_colour(fog, texel);
        }
    }
}

static void upload(Fog *fog) {
    const FogGrid *grid = &fog->grid;
    if (grid->across > fog->texture_size.x || grid->down > fog->texture_size.y) {
        g_clear_pointer(&fog->texture, SDL_DestroyTexture);
        fog->texture_size = (Cell){MAX(fog->texture_size.x, grid->across + PATCH_SIDE),
                                   MAX(fog->texture_size.y, grid->down + PATCH_SIDE)};
        fog->texture = SDL_CreateTexture(fog->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                         fog->texture_size.x, fog->texture_size.y);
        SDL_SetTextureScaleMode(fog->texture, SDL_ScaleModeLinear);
    }
    SDL_UpdateTexture(fog->texture, &(SDL_Rect){0, 0, grid->across, grid->down}, fog->pixels->data,
                      grid->across * (int)sizeof(uint32_t));
}

void fog_update(Fog *fog, const View *view, WorldRect area, double least_texel_m, float elapsed_seconds) {
    fog->is_opaque = view_match(view)->unknown_sector;
    if (view_eyes(view) < 0 && !fog->is_opaque) {
        fog->grid = (FogGrid){.texel_m = 1};
        return;
    }
    GArray *spare = fog->last_texels;
    fog->last_texels = fog->texels;
    fog->texels = spare;
    fog->last_grid = fog->grid;
    fog->grid = grid_over(area, exp2(ceil(log2(MAX(least_texel_m, 0.5)))), 1);
    g_array_set_size(fog->texels, (guint)(fog->grid.across * fog->grid.down));
    g_array_set_size(fog->pixels, fog->texels->len);
    place_eyes(fog, view);
    spread_eyes(fog, 1);
    spread_eyes(fog, -1);
    const FogGrid tiles = read_explored(fog, view, area);
    shade(fog, &tiles, 1 - expf(-elapsed_seconds / EASING_SECONDS));
    upload(fog);
}

static uint32_t pixel_at(const Fog *fog, int32_t x, int32_t y) {
    return g_array_index(fog->pixels, uint32_t, y * fog->grid.across + x);
}

static bool is_patch_even(const Fog *fog, Cell corner) {
    for (int32_t y = MAX(0, corner.y - 1); y <= MIN(corner.y + PATCH_SIDE, fog->grid.down - 1); y++)
        for (int32_t x = MAX(0, corner.x - 1); x <= MIN(corner.x + PATCH_SIDE, fog->grid.across - 1); x++)
            if (pixel_at(fog, x, y) != pixel_at(fog, corner.x, corner.y))
                return false;
    return true;
}

// The software renderer filters only within the piece that it is drawing, which would show each patch's edges. So
// there the whole grid is first stretched, to `texel` pixels for a texel.
static Sprite picture_of_grid(Fog *fog, Vec2 texel) {
    const SDL_Rect grid = {0, 0, fog->grid.across, fog->grid.down};
    if (!renderer_is_software(fog->renderer))
        return sprite_of_part(fog->texture, grid);
    const SDL_Rect shown = {0, 0, (int)ceilf((float)grid.w * texel.x), (int)ceilf((float)grid.h * texel.y)};
    const Sprite room = sprite_of_texture(fog->stretched);
    if ((float)shown.w > room.width || (float)shown.h > room.height) {
        g_clear_pointer(&fog->stretched, SDL_DestroyTexture);
        fog->stretched = SDL_CreateTexture(fog->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                           MAX(shown.w, (int)room.width), MAX(shown.h, (int)room.height));
    }
    if (!fog->stretched)
        return sprite_of_part(fog->texture, grid);
    SDL_SetTextureBlendMode(fog->texture, SDL_BLENDMODE_NONE);
    SDL_SetRenderTarget(fog->renderer, fog->stretched);
    SDL_RenderCopy(fog->renderer, fog->texture, &grid, &shown);
    SDL_SetRenderTarget(fog->renderer, NULL);
    return sprite_of_part(fog->stretched, shown);
}

// `shown` is in texels. With no GPU a flat rectangle costs a third of a textured one, so even patches are drawn flat.
static void draw_patches(Fog *fog, Batch *batch, Rect shown, Rect place, bool even) {
    const Vec2 texel = {place.width / shown.width, place.height / shown.height};
    const Sprite picture = even ? (Sprite){0} : picture_of_grid(fog, texel);
    const Vec2 uv = {picture.uv_max.x / (float)fog->grid.across, picture.uv_max.y / (float)fog->grid.down};
    for (int32_t y = 0; y < fog->grid.down; y += PATCH_SIDE) {
        for (int32_t x = 0; x < fog->grid.across; x += PATCH_SIDE) {
            const Rect patch = rect_intersection(shown, (Rect){(float)x, (float)y, PATCH_SIDE, PATCH_SIDE});
            if (rect_is_empty(patch) || is_patch_even(fog, (Cell){x, y}) != even)
                continue;
            const Vec2 end = {patch.x + patch.width, patch.y + patch.height};
            const Sprite sprite = {
                picture.texture, {patch.x * uv.x, patch.y * uv.y}, {end.x * uv.x, end.y * uv.y}, 0, 0};
            const Vec2 first = {roundf(place.x + (patch.x - shown.x) * texel.x),
                                roundf(place.y + (patch.y - shown.y) * texel.y)};
            const Vec2 last = {roundf(place.x + (end.x - shown.x) * texel.x),
                               roundf(place.y + (end.y - shown.y) * texel.y)};
            const Rect on_screen = {first.x, first.y, last.x - first.x, last.y - first.y};
            Colour colour = colour_hex(pixel_at(fog, x, y));
            colour.a = (uint8_t)(pixel_at(fog, x, y) >> 24);
            if (!even)
                batch_sprite(batch, &sprite, on_screen, COLOUR_WHITE);
            else if (colour.a > 0)
                batch_rect(batch, on_screen, colour);
        }
    }
}

void fog_draw(Fog *fog, Batch *batch, WorldRect area, Rect place) {
    const FogGrid *grid = &fog->grid;
    if (grid->across == 0 || rect_is_empty(place))
        return;
    const Rect shown = {
        (float)(area.left / grid->texel_m - grid->first.x), (float)(area.top / grid->texel_m - grid->first.y),
        (float)((area.right - area.left) / grid->texel_m), (float)((area.bottom - area.top) / grid->texel_m)};
    draw_patches(fog, batch, shown, place, true);
    draw_patches(fog, batch, shown, place, false);
}
