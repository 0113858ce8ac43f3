// From a recipe to samples.
#pragma once

#include "client/audio/recipes.h"

#include <stddef.h>
#include <stdint.h>

enum { SAMPLE_RATE = 44100 };

typedef struct {
    int16_t *samples; // left, right, left...; release with g_free
    size_t frame_count;
} Recording;

// A `take` other than 0 has other noise and a slightly different pitch. `is_hum` is as for recipe_of_hum.
Recording synth_record(const Recipe *recipe, int take, bool is_hum);
