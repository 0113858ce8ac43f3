#pragma once

#include "common/colony/bundle.h"
#include "common/rules/design.h"

// The designs among a bundle's files, in the order of their paths; the array frees them. Names must be unique.
GPtrArray *designs_read(const Bundle *files, const Rules *rules, GError **error);

// The path of the file from which designs_read took the design at `index`, for a message.
char *designs_describe_path(const Bundle *files, size_t index);

// The index of the design with that name, or -1.
int designs_find(const GPtrArray *designs, const char *name);
// An empty list that owns its designs.
GPtrArray *designs_new(void);
