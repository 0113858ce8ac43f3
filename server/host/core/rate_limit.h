// A token bucket, kept as the time at which it would be full again. A zeroed one is full.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t full_at_us;
} RateLimit;

typedef struct {
    int per_second;
    int burst;
} Rate;

// Takes all of the tokens, or none.
static inline bool rate_limit_take_many(RateLimit *limit, Rate rate, int64_t tokens, int64_t now_us) {
    const int64_t interval_us = G_USEC_PER_SEC / rate.per_second;
    const int64_t full_at_us = MAX(limit->full_at_us, now_us) + tokens * interval_us;
    if (full_at_us - now_us > rate.burst * interval_us)
        return false;
    limit->full_at_us = full_at_us;
    return true;
}

static inline bool rate_limit_take(RateLimit *limit, Rate rate, int64_t now_us) {
    return rate_limit_take_many(limit, rate, 1, now_us);
}
