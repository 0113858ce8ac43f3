// A stored archive, opened so that the values in its columns can be changed.
#pragma once

#include <glib.h>

typedef struct Forgery Forgery;

Forgery *forgery_new(GBytes *file);
void forgery_free(Forgery *forgery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forgery, forgery_free)

size_t forgery_column_count(const Forgery *forgery);
const char *forgery_column_name(const Forgery *forgery, size_t column);
// Of int64_t, to be changed at will. The column must exist.
GArray *forgery_values(Forgery *forgery, const char *name);
// An index past the last value adds one.
void forgery_set(Forgery *forgery, const char *name, guint index, int64_t value);

// The file as it now is, with a good checksum.
GBytes *forgery_pack(Forgery *forgery);
