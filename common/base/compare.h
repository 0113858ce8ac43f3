// Orders for sorting. Each gives a negative number, 0 or a positive one, as `a` goes before, with or after `b`.
#pragma once

#include <stdint.h>
#include <string.h>

// For numbers of any type, with no overflow. It evaluates each twice.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int compare_doubles(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

static inline int compare_uint32s(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

// For a GTree whose keys are strings.
static inline int compare_string_keys(const void *a, const void *b, void *context __attribute__((unused))) {
    return strcmp(a, b);
}
