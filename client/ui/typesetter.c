#include "client/ui/typesetter.h"

#include <pango/pangocairo.h>

// A glyph is baked at several offsets within a pixel, which keeps small text evenly spaced.
enum { SUBPIXEL_STEPS = 4, GLYPH_MARGIN = 2 };

// A sweep is due once so many bytes have been shaped, with each text counting for a little more than its own.
enum { SWEEP_BYTES = 1 << 17, ENTRY_BYTES = 100, MOST_PAGES = 16 };

typedef struct {
    Sprite sprite;
    Vec2 offset;
} PlacedGlyph;

typedef struct {
    TextRequest request; // first, as the table hashes the entry as a request
    char *text;
    ShapedText shaped;
    bool is_used;
} Entry;

struct Typesetter {
    PangoContext *context;
    Atlas *atlas;
    GPtrArray *fonts; // a font's index here is part of its glyphs' keys, and is never 0
    GHashTable *entries;
    size_t shaped_bytes; // since the last sweep
    float scale;
};

static unsigned hash_request(const void *key) {
    const TextRequest *request = key;
    return g_str_hash(request->text) * 31 + (unsigned)request->width * FONT_COUNT + request->font;
}

static gboolean requests_equal(const void *first, const void *second) {
    const TextRequest *a = first;
    const TextRequest *b = second;
    return a->font == b->font && a->width == b->width && a->wraps == b->wraps && a->is_centred == b->is_centred &&
           g_str_equal(a->text, b->text);
}

static void free_entry(void *data) {
    Entry *entry = data;
    g_object_unref(entry->shaped.layout);
    g_array_unref(entry->shaped.glyphs);
    g_free(entry->text);
    g_free(entry);
}

Typesetter *typesetter_new(SDL_Renderer *renderer) {
    Typesetter *typesetter = g_new0(Typesetter, 1);
    typesetter->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    pango_context_set_round_glyph_positions(typesetter->context, false);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(typesetter->context, options);
    cairo_font_options_destroy(options);
    typesetter->atlas = atlas_new(renderer);
    typesetter->fonts = g_ptr_array_new_with_free_func(g_object_unref);
    typesetter->entries = g_hash_table_new_full(hash_request, requests_equal, free_entry, NULL);
    typesetter->scale = 1;
    return typesetter;
}

void typesetter_free(Typesetter *typesetter) {
    g_hash_table_unref(typesetter->entries);
    g_ptr_array_unref(typesetter->fonts);
    atlas_free(typesetter->atlas);
    g_object_unref(typesetter->context);
    g_free(typesetter);
}

static void forget_all(Typesetter *typesetter) {
    g_hash_table_remove_all(typesetter->entries);
    g_ptr_array_set_size(typesetter->fonts, 0);
    atlas_clear(typesetter->atlas);
}

void typesetter_set_scale(Typesetter *typesetter, float scale) {
    if (scale != typesetter->scale) {
        typesetter->scale = scale;
        forget_all(typesetter);
    }
}

static PangoLayout *lay_out(const Typesetter *typesetter, const TextRequest *request) {
    const FontFace *face = font_face(request->font);
    PangoLayout *layout = pango_layout_new(typesetter->context);
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family_static(description, face->family);
    pango_font_description_set_weight(description, (PangoWeight)face->weight);
    pango_font_description_set_absolute_size(description, (double)(face->size * typesetter->scale) * PANGO_SCALE);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);

    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    if (face->tracking > 0) {
        pango_attr_list_insert(attributes,
                               pango_attr_letter_spacing_new((int)(face->tracking * typesetter->scale * PANGO_SCALE)));
    }
    pango_layout_set_attributes(layout, attributes);

    g_autofree char *valid = g_utf8_make_valid(request->text, -1);
    g_autofree char *capitals = face->capitals ? g_utf8_strup(valid, -1) : NULL;
    pango_layout_set_text(layout, capitals != NULL ? capitals : valid, -1);
    pango_layout_set_auto_dir(layout, false);
    pango_layout_set_single_paragraph_mode(layout, !request->wraps);
    pango_layout_set_width(layout, request->width > 0 ? request->width * PANGO_SCALE : -1);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, request->wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
    pango_layout_set_alignment(layout, request->is_centred ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    pango_layout_set_spacing(layout, (int)(3 * typesetter->scale) * PANGO_SCALE);
    return layout;
}

typedef struct {
    PangoFont *font;
    PangoGlyph glyph;
    double x, y; // its origin within the sprite
} GlyphSubject;

static void paint_glyph(cairo_t *cairo, const void *data) {
    const GlyphSubject *subject = data;
    PangoGlyphInfo info = {.glyph = subject->glyph};
    PangoGlyphString glyphs = {.num_glyphs = 1, .glyphs = &info};
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_move_to(cairo, subject->x, subject->y);
    // Cairo would round a glyph's place to whole pixels, but not its outline's. An emoji may have no outline.
    pango_cairo_glyph_string_path(cairo, subject->font, &glyphs);
    double extents[4];
    cairo_path_extents(cairo, &extents[0], &extents[1], &extents[2], &extents[3]);
    if (extents[2] > extents[0]) {
        cairo_fill(cairo);
    } else {
        cairo_move_to(cairo, subject->x, subject->y);
        pango_cairo_show_glyph_string(cairo, subject->font, &glyphs);
    }
}

static uint64_t font_number(Typesetter *typesetter, PangoFont *font) {
    unsigned index = typesetter->fonts->len;
    if (!g_ptr_array_find(typesetter->fonts, font, &index)) {
        g_ptr_array_add(typesetter->fonts, g_object_ref(font));
    }
    return index + 1;
}

// `x` and `baseline` are in Pango's units.
static void place_glyph(Typesetter *typesetter, GArray *glyphs, PangoFont *font, PangoGlyph glyph, int x,
                        int baseline) {
    PangoRectangle ink;
    pango_font_get_glyph_extents(font, glyph, &ink, NULL);
    pango_extents_to_pixels(&ink, NULL);
    if (glyph == PANGO_GLYPH_EMPTY || ink.width <= 0 || MAX(ink.width, ink.height) > ATLAS_LARGEST_SPRITE / 2) {
        return;
    }
    const int pixel = PANGO_PIXELS_FLOOR(x);
    const int step = (x - pixel * PANGO_SCALE) * SUBPIXEL_STEPS / PANGO_SCALE;
    const GlyphSubject subject = {font, glyph, GLYPH_MARGIN - ink.x + (double)step / SUBPIXEL_STEPS,
                                  GLYPH_MARGIN - ink.y};
    const uint64_t key = font_number(typesetter, font) << 40U | (uint64_t)step << 32U | glyph;
    const PlacedGlyph placed = {
        atlas_cached(typesetter->atlas, key, ink.width + 2 * GLYPH_MARGIN, ink.height + 2 * GLYPH_MARGIN, paint_glyph,
                     &subject),
        {(float)(pixel + ink.x - GLYPH_MARGIN), (float)(PANGO_PIXELS(baseline) + ink.y - GLYPH_MARGIN)}};
    g_array_append_val(glyphs, placed);
}

static GArray *place_glyphs(Typesetter *typesetter, PangoLayout *layout) {
    GArray *glyphs = g_array_new(false, false, sizeof(PlacedGlyph));
    g_autoptr(PangoLayoutIter) iterator = pango_layout_get_iter(layout);
    do {
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(iterator);
        PangoRectangle extents;
        pango_layout_iter_get_run_extents(iterator, NULL, &extents);
        const int baseline = pango_layout_iter_get_baseline(iterator);
        for (int i = 0; run != NULL && i < run->glyphs->num_glyphs; i++) {
            const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
            place_glyph(typesetter, glyphs, run->item->analysis.font, info->glyph, extents.x + info->geometry.x_offset,
                        baseline + info->geometry.y_offset);
            extents.x += info->geometry.width;
        }
    } while (pango_layout_iter_next_run(iterator));
    return glyphs;
}

const ShapedText *typesetter_shape(Typesetter *typesetter, const TextRequest *request) {
    Entry *entry = g_hash_table_lookup(typesetter->entries, request);
    if (entry == NULL) {
        entry = g_new(Entry, 1);
        entry->text = g_strdup(request->text);
        entry->request = *request;
        entry->request.text = entry->text;
        PangoLayout *layout = lay_out(typesetter, request);
        int width = 0;
        int height = 0;
        pango_layout_get_pixel_size(layout, &width, &height);
        entry->shaped = (ShapedText){{(float)width, (float)height},
                                     pango_layout_is_ellipsized(layout),
                                     layout,
                                     place_glyphs(typesetter, layout)};
        g_hash_table_add(typesetter->entries, entry);
        typesetter->shaped_bytes += ENTRY_BYTES + strlen(entry->text);
    }
    entry->is_used = true;
    return &entry->shaped;
}

static gboolean is_stale(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context) {
    Entry *entry = key;
    const bool was_used = entry->is_used;
    entry->is_used = false;
    return !was_used;
}

void typesetter_sweep(Typesetter *typesetter) {
    // Other players can send a million different letters.
    if (atlas_page_count(typesetter->atlas) > MOST_PAGES) {
        forget_all(typesetter);
    }
    if (typesetter->shaped_bytes >= SWEEP_BYTES) {
        g_hash_table_foreach_remove(typesetter->entries, is_stale, NULL);
        typesetter->shaped_bytes = 0;
    }
}

typedef struct {
    Icon icon;
    int size;
} IconSubject;

static void paint_icon(cairo_t *cairo, const void *data) {
    const IconSubject *subject = data;
    icon_paint(cairo, subject->icon, subject->size);
}

Sprite typesetter_icon(Typesetter *typesetter, Icon icon, int size) {
    const IconSubject subject = {icon, CLAMP(size, 1, ATLAS_LARGEST_SPRITE)};
    const uint64_t key = (uint64_t)icon << 16U | (uint64_t)subject.size;
    return atlas_cached(typesetter->atlas, key, subject.size, subject.size, paint_icon, &subject);
}

void shaped_text_draw(const ShapedText *shaped, Batch *batch, Vec2 top_left, Colour colour) {
    const Vec2 origin = {roundf(top_left.x), roundf(top_left.y)};
    for (unsigned i = 0; i < shaped->glyphs->len; i++) {
        const PlacedGlyph *glyph = &g_array_index(shaped->glyphs, PlacedGlyph, i);
        const Rect place = {origin.x + glyph->offset.x, origin.y + glyph->offset.y, glyph->sprite.width,
                            glyph->sprite.height};
        batch_sprite(batch, &glyph->sprite, place, colour);
    }
}

float shaped_text_caret(const ShapedText *shaped, size_t index) {
    PangoRectangle caret;
    pango_layout_get_cursor_pos(shaped->layout, (int)index, &caret, NULL);
    return (float)PANGO_PIXELS(caret.x);
}

size_t shaped_text_index_at(const ShapedText *shaped, float x) {
    int index = 0;
    int trailing = 0;
    pango_layout_xy_to_index(shaped->layout, (int)(x * PANGO_SCALE), 0, &index, &trailing);
    const char *text = pango_layout_get_text(shaped->layout);
    return (size_t)(g_utf8_offset_to_pointer(text + index, trailing) - text);
}
