// The interface's kinds of type. Sizes are points: pixels in a window 900 high.
#pragma once

#include <stdbool.h>

typedef enum {
    FONT_BODY,       // Inter 13
    FONT_CONTROL,    // Inter medium 13
    FONT_STRONG,     // Inter semibold 13
    FONT_LABEL,      // Inter 12
    FONT_SMALL,      // Inter medium 11
    FONT_TAG,        // Inter semibold 11
    FONT_HEADING,    // Inter semibold 11, spaced, shown in capitals
    FONT_LEAD,       // Inter 16
    FONT_NAME,       // Inter semibold 14
    FONT_RESOURCE,   // Inter semibold 16
    FONT_SUBTITLE,   // Inter semibold 18
    FONT_TITLE,      // Inter semibold 24
    FONT_BRAND,      // Inter extra bold 16, spaced
    FONT_ACTION,     // Inter extra bold 20, spaced, shown in capitals
    FONT_BANNER,     // Inter extra bold 52, spaced, shown in capitals
    FONT_MONO_SMALL, // JetBrains Mono 11: hotkeys, times
    FONT_MONO,       // JetBrains Mono 12: values
    FONT_CODE,       // JetBrains Mono 15
    FONT_CLOCK,      // JetBrains Mono 22
    FONT_COUNT
} Font;

typedef struct {
    const char *family;
    int weight; // 400 is regular
    float size, tracking;
    bool capitals;
} FontFace;

const FontFace *font_face(Font font);
