#include "client/screens/workshop/gallery.h"

#include "client/render/units/blocks.h"
#include "client/render/units/figure.h"
#include "client/render/units/frames.h"

#include <xxhash.h>

#define REACH 2.0F // a picture's side, in sides of its exhibit's square: room for barrels and drills

enum { MOST_TEXELS = 6 * ATLAS_PAGE_SIZE * ATLAS_PAGE_SIZE, SHADOW_LAYERS = 5, SIZE_STEPS = 100 };

struct Gallery {
    Batch *batch;
    Atlas *atlas;
    int64_t texels;
};

typedef struct {
    Gallery *gallery;
    Exhibit exhibit;
    int pixels;
} Picture;

Gallery *gallery_new(Batch *batch) {
    Gallery *gallery = g_new(Gallery, 1);
    *gallery = (Gallery){.batch = batch, .atlas = atlas_new(batch_renderer(batch))};
    return gallery;
}

void gallery_free(Gallery *gallery) {
    atlas_free(gallery->atlas);
    g_free(gallery);
}

Exhibit exhibit_of_design(const Design *design) {
    return (Exhibit){.kind = EXHIBIT_MACHINE, .layout = layout_of(design), .angle = -0.43F};
}

Exhibit exhibit_of_chassis(Chassis chassis) {
    return (Exhibit){.kind = EXHIBIT_CHASSIS, .chassis = chassis, .angle = chassis == CHASSIS_BOAT ? -0.8F : -1.5708F};
}

Exhibit exhibit_of_block(BlockKind kind) {
    const bool points = block_has_turret(kind) || kind == BLOCK_DRILL;
    return (Exhibit){.kind = EXHIBIT_BLOCK, .block = kind, .angle = points ? -0.8F : 0};
}

static void paint_engine(const Brush *brush) {
    for (int cylinder = 0; cylinder < 6; cylinder++) {
        brush_plate(brush, polygon_box(0.28 * (cylinder % 3 - 1), cylinder < 3 ? -0.31 : 0.31, 0.21, 0.3, 0.05),
                    PAINT_COPPER, 0.03);
    }
    brush_plate(brush, polygon_tapered(0, 0, 0.98, 0.5, 0.06, 0.14), PAINT_HULL, 0.05);
    brush_vents(brush, -0.36, -0.13, 0.46, 0.26, 5);
    brush_core(brush, 0.28, 0, 0.09, COLOUR_WARNING, PAINT_COPPER);
}

static void paint_armour(const Brush *brush) {
    for (int layer = 0; layer < 3; layer++) {
        brush_plate(brush, polygon_tapered(0.2 * (layer - 1), 0, 0.54, 0.86, 0.02, 0.24),
                    colour_mix(PAINT_MID, PAINT_HULL, (float)layer / 2), 0.05);
    }
}

// Scaled and moved so that its turret fills the square too.
static void paint_block(const Brush *brush, BlockKind kind) {
    if (block_has_turret(kind)) {
        const Rect bounds = block_turret_bounds(kind);
        const double zoom = 2 / (bounds.width + bounds.height) * 1.1;
        cairo_scale(brush->cairo, zoom, zoom);
        cairo_translate(brush->cairo, -rect_centre(bounds).x, 0);
    }
    block_paint(brush, kind);
    if (kind == BLOCK_HOLD) {
        block_paint_cargo(brush, 1);
    }
    if (block_has_turret(kind)) {
        block_paint_turret(brush, kind);
    }
}

static void paint_exhibit(const Brush *brush, const Exhibit *exhibit) {
    switch (exhibit->kind) {
    case EXHIBIT_MACHINE:
        figure_paint_machine(brush, &exhibit->layout);
        break;
    case EXHIBIT_CHASSIS:
        frame_paint(brush, (int)exhibit->chassis, 0);
        break;
    case EXHIBIT_BLOCK:
        paint_block(brush, exhibit->block);
        break;
    case EXHIBIT_ENGINE:
        paint_engine(brush);
        break;
    case EXHIBIT_ARMOUR:
        paint_armour(brush);
        break;
    }
}

static void paint_picture(cairo_t *cairo, const void *subject) {
    const Picture *picture = subject;
    const double side = (double)picture->pixels / REACH;
    picture->gallery->texels += (int64_t)picture->pixels * picture->pixels;
    cairo_push_group(cairo);
    cairo_translate(cairo, picture->pixels / 2.0, picture->pixels / 2.0);
    cairo_scale(cairo, side, side);
    cairo_rotate(cairo, picture->exhibit.angle);
    paint_exhibit(&(Brush){cairo, team_colour(0), {-0.6, -0.8}, false}, &picture->exhibit);
    cairo_pattern_t *body = cairo_pop_group(cairo);
    for (int layer = 1; layer <= SHADOW_LAYERS; layer++) {
        cairo_save(cairo);
        cairo_translate(cairo, round(side * 0.008 * layer), round(side * 0.011 * layer));
        paint_with(cairo, colour_fade(COLOUR_VOID, 0.16F));
        cairo_mask(cairo, body);
        cairo_restore(cairo);
    }
    cairo_set_source(cairo, body);
    cairo_paint(cairo);
    cairo_pattern_destroy(body);
}

// Coarse, so that a dragged slider does not have the picture painted anew in every frame.
static uint64_t key_of(const Picture *picture) {
    const Exhibit *exhibit = &picture->exhibit;
    const long facts[] = {picture->pixels,
                          exhibit->kind,
                          exhibit->chassis,
                          exhibit->block,
                          exhibit->layout.frame,
                          exhibit->layout.has_drill,
                          lroundf(exhibit->angle * SIZE_STEPS)};
    uint64_t key = XXH3_64bits(facts, sizeof facts);
    for (int i = 0; i < exhibit->layout.mount_count; i++) {
        const Mount *mount = &exhibit->layout.mounts[i];
        const long place[] = {mount->kind, lroundf(mount->x * SIZE_STEPS), lroundf(mount->y * SIZE_STEPS),
                              lroundf(mount->size * SIZE_STEPS)};
        key = XXH3_64bits_withSeed(place, sizeof place, key);
    }
    return key;
}

void gallery_draw(Gallery *gallery, const Exhibit *exhibit, Vec2 centre, float side) {
    if (gallery->texels > MOST_TEXELS) {
        batch_flush(gallery->batch);
        atlas_clear(gallery->atlas);
        gallery->texels = 0;
    }
    const float size = fmaxf(1, roundf(side * REACH));
    const Picture picture = {gallery, *exhibit, MIN((int)size, ATLAS_LARGEST_SPRITE)};
    const Sprite sprite =
        atlas_cached(gallery->atlas, key_of(&picture), picture.pixels, picture.pixels, paint_picture, &picture);
    batch_sprite(gallery->batch, &sprite, (Rect){roundf(centre.x - size / 2), roundf(centre.y - size / 2), size, size},
                 COLOUR_WHITE);
}

static void paint_box(G_GNUC_UNUSED Ui *ui, G_GNUC_UNUSED Batch *batch, Rect place, const void *subject) {
    const Picture *picture = subject;
    const float share = picture->exhibit.kind == EXHIBIT_MACHINE ? 0.62F : 0.7F;
    gallery_draw(picture->gallery, &picture->exhibit, rect_centre(place), place.height * share);
}

void gallery_build(Gallery *gallery, Ui *ui, const Exhibit *exhibit, float size, Look look) {
    UI_LEAF(ui, .width = size, .height = size, .look = look, .paint = paint_box,
            .subject = ui_keep(ui, &(Picture){.gallery = gallery, .exhibit = *exhibit}, sizeof(Picture)));
}
