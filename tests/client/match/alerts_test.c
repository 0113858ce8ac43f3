#include "client/screens/match/control/alerts.h"
#include "tests/support/test.h"

TEST(alerts_that_say_the_same_are_counted_until_they_have_gone) {
    Alerts alerts = {0};
    alerts_add(&alerts, ALERT_GOOD, "Tank built", NULL, 1, NULL);
    alerts_add(&alerts, ALERT_GOOD, "Miner built", NULL, 2, NULL);
    alerts_add(&alerts, ALERT_GOOD, "Tank built", NULL, 3, NULL);
    ck_assert_uint_eq(alerts.count, 2);
    ck_assert_uint_eq(alerts.list[0].count, 2);
    ck_assert_int_eq(alerts.list[0].tick, 3);

    alerts_age(&alerts, 60);
    ck_assert(!alert_is_shown(&alerts.list[0]));
    alerts_add(&alerts, ALERT_GOOD, "Tank built", NULL, 4, NULL);
    ck_assert_uint_eq(alerts.list[0].count, 1);
    alerts_clear(&alerts);
}

TEST(a_lasting_shortage_is_told_once_a_minute) {
    Alerts alerts = {0};
    for (int second = 0; second <= 70; second += 10) {
        alerts_add(&alerts, ALERT_CAUTION, "Not enough metal", NULL, second, NULL);
        ck_assert_int_eq(alerts.list[0].tick, second < 60 ? 0 : 60);
        alerts_age(&alerts, 10);
    }
    alerts_clear(&alerts);
}

TEST(a_flood_keeps_the_newest) {
    Alerts alerts = {0};
    for (int i = 0; i < 3 * MAX_ALERTS; i++) {
        g_autofree char *text = g_strdup_printf("%d", i);
        alerts_add(&alerts, ALERT_FAULT, text, "stack", i, NULL);
    }
    ck_assert_uint_eq(alerts.count, MAX_ALERTS);
    ck_assert_int_eq(alerts.list[MAX_ALERTS - 1].tick, 2 * MAX_ALERTS);
    alerts_clear(&alerts);
}

TEST(going_back_in_time_forgets_what_has_not_yet_happened) {
    Alerts alerts = {0};
    alerts_add(&alerts, ALERT_GOOD, "Tank built", NULL, 10, NULL);
    alerts_add(&alerts, ALERT_FAULT, "Script fault", "stack", 11, NULL);
    alerts_forget_after(&alerts, 10);
    ck_assert_uint_eq(alerts.count, 1);
    ck_assert_str_eq(alerts.list[0].text, "Tank built");
    alerts_clear(&alerts);
}

TEST(the_key_visits_danger_first_and_then_goes_round) {
    Alerts alerts = {0};
    WorldPoint place = {0};
    alerts_add(&alerts, ALERT_CAUTION, "nowhere", NULL, 1, NULL);
    ck_assert(!alerts_visit(&alerts, &place));
    alerts_add(&alerts, ALERT_DANGER, "attacked", NULL, 2, &(WorldPoint){10, 0});
    alerts_add(&alerts, ALERT_GOOD, "built", NULL, 3, &(WorldPoint){20, 0});
    const double expected[] = {10, 20, 10};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        ck_assert(alerts_visit(&alerts, &place));
        ck_assert_double_eq(place.x, expected[i]);
    }
    alerts_clear(&alerts);
}
