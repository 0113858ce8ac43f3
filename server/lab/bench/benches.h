// Each benchmark returns its figures as a flat JSON object, or NULL with an error.
#pragma once

#include "common/base/cli.h"

#define BENCH(name, default_units, summary) json_t *name##_bench(int units, GError **error);
#include "server/lab/bench/benches.def"
#undef BENCH
