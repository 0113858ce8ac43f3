// Each benchmark returns its figures as a flat JSON object, or NULL with an error.
#pragma once

#include "common/base/cli.h"

#define BENCH(name, default_units, summary) json_t *name##_bench(int units, GError **error);
#include "server/lab/bench/benches.def"
#undef BENCH

// Sets the figure `scene`_`name`.
static inline void figure_set(json_t *figures, const char *scene, const char *name, double value) {
    g_autofree char *key = g_strconcat(scene, "_", name, NULL);
    json_object_set_new(figures, key, json_real(value));
}
