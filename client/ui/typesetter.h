// Shapes text with Pango, in any script, and draws it from an atlas of glyphs. Everything is in pixels.
#pragma once

#include "client/render/batch.h"
#include "client/ui/fonts.h"
#include "client/ui/icons.h"

#include <pango/pango.h>

typedef struct Typesetter Typesetter;

typedef struct {
    const char *text;
    Font font;
    int width;  // 0 for as much as it takes
    bool wraps; // otherwise what is too long ends in an ellipsis
    bool is_centred;
} TextRequest;

typedef struct {
    Vec2 size;
    bool is_cut;
    PangoLayout *layout;
    GArray *glyphs;
} ShapedText;

Typesetter *typesetter_new(SDL_Renderer *renderer);
void typesetter_free(Typesetter *typesetter);

// Pixels to a point. A change forgets all that was shaped and baked.
void typesetter_set_scale(Typesetter *typesetter, float scale);

// The result lasts until the next sweep.
const ShapedText *typesetter_shape(Typesetter *typesetter, const TextRequest *request);

// Once much has gathered, forgets the texts that nobody has asked for since it last did so.
void typesetter_sweep(Typesetter *typesetter);

Sprite typesetter_icon(Typesetter *typesetter, Icon icon, int size);

void shaped_text_draw(const ShapedText *shaped, Batch *batch, Vec2 top_left, Colour colour);

// Between a byte's index in one line of text, and the caret's distance from its left end.
float shaped_text_caret(const ShapedText *shaped, size_t index);
size_t shaped_text_index_at(const ShapedText *shaped, float x);
