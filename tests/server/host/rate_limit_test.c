#include "server/host/core/rate_limit.h"
#include "tests/support/test.h"

static int take_all(RateLimit *limit, int64_t now_s) {
    int taken = 0;
    while (rate_limit_take(limit, (Rate){.per_second = 20, .burst = 50}, now_s * G_USEC_PER_SEC))
        taken++;
    return taken;
}

TEST(a_burst_is_allowed_then_the_rate_and_rest_saves_up_no_more_than_a_burst) {
    RateLimit limit = {0};
    ck_assert_int_eq(take_all(&limit, 100), 50);
    ck_assert_int_eq(take_all(&limit, 101), 20);
    ck_assert_int_eq(take_all(&limit, 1000), 50);
}
