#include "client/ui/fonts.h"

#define SANS "Inter,sans-serif"
#define MONO "JetBrains Mono,monospace"

const FontFace *font_face(Font font) {
    static const FontFace faces[FONT_COUNT] = {
        [FONT_BODY] = {SANS, 400, 13, 0, false},      [FONT_CONTROL] = {SANS, 500, 13, 0, false},
        [FONT_STRONG] = {SANS, 600, 13, 0, false},    [FONT_LABEL] = {SANS, 400, 12, 0, false},
        [FONT_SMALL] = {SANS, 500, 11, 0, false},     [FONT_TAG] = {SANS, 600, 11, 0, false},
        [FONT_HEADING] = {SANS, 600, 11, 0.9F, true}, [FONT_LEAD] = {SANS, 400, 16, 0, false},
        [FONT_NAME] = {SANS, 600, 14, 0, false},      [FONT_RESOURCE] = {SANS, 600, 16, 0, false},
        [FONT_SUBTITLE] = {SANS, 600, 18, 0, false},  [FONT_TITLE] = {SANS, 600, 24, 0, false},
        [FONT_BRAND] = {SANS, 800, 16, 1.5F, false},  [FONT_ACTION] = {SANS, 800, 20, 1.5F, true},
        [FONT_BANNER] = {SANS, 800, 52, 3, true},     [FONT_MONO_SMALL] = {MONO, 500, 11, 0, false},
        [FONT_MONO] = {MONO, 400, 12, 0, false},      [FONT_CODE] = {MONO, 400, 15, 0, false},
        [FONT_CLOCK] = {MONO, 400, 22, 0, false},
    };
    return &faces[font];
}
