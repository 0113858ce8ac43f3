#include "client/render/units/wardrobe.h"

#define OVERSAMPLING 1.15F // makes up for the blur of turning a sprite

enum {
    PAINTING_MICROSECONDS = 1500, // in a frame
    MOST_PAGES = 32,
    FINELY_LIT_PIXELS = 128, // larger figures are lit from half as many directions, to spare memory
    RECENT_SPRITES = 4096,
};

static const int SIZES[] = {8, 12, 16, 24, 32, 44, 64, 90, 128, 180, 256, 360, 512};

typedef struct {
    Layout layout; // first, so that a pointer to it is a pointer to this
    uint32_t number;
} NumberedLayout;

typedef struct {
    uint64_t key;
    Sprite sprite;
    Rect bounds;
} Garment;

struct Wardrobe {
    Batch *batch;
    Atlas *atlas;
    GHashTable *layouts;  // Design * -> NumberedLayout
    GHashTable *machines; // a number for the platform and the weapons -> NumberedLayout
    uint32_t layout_count;
    GHashTable *garments;                  // &Garment.key -> Garment
    GHashTable *stand_ins;                 // the key's upper half -> the Garment that was painted last
    const Garment *recent[RECENT_SPRITES]; // by a hash of the key, ahead of `garments`
    int64_t microseconds_left;
};

Wardrobe *wardrobe_new(Batch *batch) {
    Wardrobe *wardrobe = g_new0(Wardrobe, 1);
    wardrobe->batch = batch;
    wardrobe->atlas = atlas_new(batch_renderer(batch));
    wardrobe->layouts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    wardrobe->machines = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    wardrobe->garments = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    wardrobe->stand_ins = g_hash_table_new(NULL, NULL);
    return wardrobe;
}

void wardrobe_free(Wardrobe *wardrobe) {
    g_hash_table_unref(wardrobe->stand_ins);
    g_hash_table_unref(wardrobe->garments);
    g_hash_table_unref(wardrobe->machines);
    g_hash_table_unref(wardrobe->layouts);
    atlas_free(wardrobe->atlas);
    g_free(wardrobe);
}

void wardrobe_begin_frame(Wardrobe *wardrobe) {
    wardrobe->microseconds_left = PAINTING_MICROSECONDS;
    if (atlas_page_count(wardrobe->atlas) <= MOST_PAGES)
        return;
    batch_flush(wardrobe->batch);
    for (size_t i = 0; i < RECENT_SPRITES; i++)
        wardrobe->recent[i] = NULL;
    g_hash_table_remove_all(wardrobe->stand_ins);
    g_hash_table_remove_all(wardrobe->garments);
    atlas_clear(wardrobe->atlas);
}

static const Layout *add_layout(Wardrobe *wardrobe, GHashTable *table, const void *key, Layout layout) {
    NumberedLayout *entry = g_new(NumberedLayout, 1);
    *entry = (NumberedLayout){layout, wardrobe->layout_count++};
    g_hash_table_insert(table, (void *)key, entry);
    return &entry->layout;
}

const Layout *wardrobe_layout(Wardrobe *wardrobe, const Design *design) {
    const Layout *layout = g_hash_table_lookup(wardrobe->layouts, design);
    return layout ? layout : add_layout(wardrobe, wardrobe->layouts, design, layout_of(design));
}

const Layout *wardrobe_machine_layout(Wardrobe *wardrobe, PlatformType platform, const int32_t weapons[WEAPON_SLOTS]) {
    unsigned outfit = platform;
    for (int slot = 0; slot < WEAPON_SLOTS; slot++)
        outfit = outfit * WEAPON_TYPE_COUNT + (unsigned)weapons[slot];
    const Layout *layout = g_hash_table_lookup(wardrobe->machines, GUINT_TO_POINTER(outfit));
    return layout ? layout
                  : add_layout(wardrobe, wardrobe->machines, GUINT_TO_POINTER(outfit),
                               layout_of_machine(platform, weapons));
}

// The upper half says what it shows, and the lower half how.
static uint64_t key_of(const Figure *figure) {
    const uint32_t kind = figure->part == FIGURE_ARMAMENT ? (uint32_t)figure->weapon : (uint32_t)figure->turret;
    const uint32_t subject = figure->layout ? ((const NumberedLayout *)figure->layout)->number : kind;
    const uint32_t what = subject << 8 | figure->slot << 4 | figure->part;
    const uint32_t how = (uint32_t)(figure->pixels << 12 | figure->light << 8 | figure->gait << 4 | figure->cargo);
    return (uint64_t)what << 32 | how;
}

static const Garment *paint(Wardrobe *wardrobe, const Figure *figure, uint64_t key) {
    const int64_t began = g_get_monotonic_time();
    Garment *garment = g_new(Garment, 1);
    Rect bounds = figure_bounds(figure);
    const int width = (int)ceilf(bounds.width * (float)figure->pixels);
    const int height = (int)ceilf(bounds.height * (float)figure->pixels);
    bounds.width = (float)width / (float)figure->pixels;
    bounds.height = (float)height / (float)figure->pixels;
    *garment = (Garment){key, atlas_bake(wardrobe->atlas, width, height, figure_paint, figure), bounds};
    g_hash_table_insert(wardrobe->garments, &garment->key, garment);
    g_hash_table_insert(wardrobe->stand_ins, GUINT_TO_POINTER(key >> 32), garment);
    wardrobe->microseconds_left -= g_get_monotonic_time() - began;
    return garment;
}

static const Garment *garment_for(Wardrobe *wardrobe, const Figure *figure) {
    const uint64_t key = key_of(figure);
    const Garment **recent = &wardrobe->recent[(key * UINT64_C(0x9E3779B97F4A7C15) >> 40) % RECENT_SPRITES];
    if (*recent && (*recent)->key == key)
        return *recent;
    const Garment *garment = g_hash_table_lookup(wardrobe->garments, &key);
    if (garment)
        return *recent = garment;
    if (wardrobe->microseconds_left <= 0 && figure->part != FIGURE_PORTRAIT)
        garment = g_hash_table_lookup(wardrobe->stand_ins, GUINT_TO_POINTER(key >> 32));
    return garment ? garment : paint(wardrobe, figure, key);
}

void wardrobe_draw(Wardrobe *wardrobe, Figure figure, Placing placing, Colour tint) {
    size_t size = 0;
    while (size + 1 < G_N_ELEMENTS(SIZES) && (float)SIZES[size] < placing.size.x * OVERSAMPLING)
        size++;
    // The widest turret would not fit the atlas at the largest size; a shadow is blurred anyway.
    figure.pixels = figure.part == FIGURE_SHADOW ? 44 : MIN(SIZES[size], figure.layout ? 512 : 360);
    if (figure.pixels > FINELY_LIT_PIXELS)
        figure.light &= ~1;
    const Garment *garment = garment_for(wardrobe, &figure);
    const Vec2 middle = rect_centre(garment->bounds);
    const Vec2 shift = {middle.x * placing.size.x, middle.y * placing.size.y};
    const Vec2 facing = placing.facing;
    const Vec2 centre = {placing.centre.x + shift.x * facing.x - shift.y * facing.y,
                         placing.centre.y + shift.x * facing.y + shift.y * facing.x};
    batch_sprite_turned(wardrobe->batch, &garment->sprite, centre,
                        (Vec2){garment->bounds.width * placing.size.x, garment->bounds.height * placing.size.y}, facing,
                        tint);
}
