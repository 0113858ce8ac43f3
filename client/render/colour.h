// Colours in sRGB with straight (not premultiplied) alpha.
#pragma once

#include <SDL_pixels.h>
#include <stdint.h>

typedef SDL_Color Colour;

// An opaque colour from 0xRRGGBB. Static tables hold the number, since this is no constant expression.
static inline Colour colour_hex(uint32_t rgb) {
    return (Colour){(uint8_t)(rgb >> 16U), (uint8_t)(rgb >> 8U), (uint8_t)rgb, UINT8_MAX};
}

// Multiplies the colour's alpha by `opacity`, from 0 to 1.
static inline Colour colour_fade(Colour colour, float opacity) {
    colour.a = (uint8_t)((float)colour.a * opacity);
    return colour;
}

static inline uint8_t colour_mix_channel(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share);
}

// `from` at share 0, `to` at share 1.
static inline Colour colour_mix(Colour from, Colour to, float share) {
    return (Colour){colour_mix_channel(from.r, to.r, share), colour_mix_channel(from.g, to.g, share),
                    colour_mix_channel(from.b, to.b, share), colour_mix_channel(from.a, to.a, share)};
}
