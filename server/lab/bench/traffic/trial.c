#include "server/lab/bench/traffic/trial.h"

#include "common/base/clock.h"
#include "common/base/exact_math.h"
#include "server/sim/motion/travel.h"

Trial *trial_new(Terrain *terrain, uint64_t seed) {
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){.terrain = terrain,
                     .motion = motion_new(terrain, NULL, NULL),
                     .random = {seed},
                     .travellers = g_array_new(false, true, sizeof(Traveller))};
    return trial;
}

void trial_free(Trial *trial) {
    motion_free(trial->motion);
    terrain_free(trial->terrain);
    g_array_unref(trial->travellers);
    g_free(trial);
}

BodySpec trial_hull(double mass_t, double speed_mps) {
    return (BodySpec){.radius = (int32_t)(exact_pow(mass_t, 1.0 / 3) * METRE / 2),
                      .footing = {TERRAIN_MASK_LAND, PACE_FULL * 8 / 10, PACE_FULL * 6 / 10},
                      .speed = (int32_t)(speed_mps * METRE / TICKS_PER_SECOND),
                      .mass_g = (int64_t)(mass_t * TONNE)};
}

BodyId trial_add_near(Trial *trial, BodySpec spec, Point centre, int32_t spread_m) {
    for (int32_t spread = spread_m * METRE;; spread += METRE / 32) {
        spec.position.x = centre.x + random_between(&trial->random, -spread, spread);
        spec.position.y = centre.y + random_between(&trial->random, -spread, spread);
        const BodyId id = motion_add(trial->motion, &spec);
        if (id != BODY_NONE) {
            g_array_set_size(trial->travellers, MAX(trial->travellers->len, id + 1));
            return id;
        }
    }
}

static void record_order(Trial *trial, BodyId id, Point goal, int32_t range) {
    Traveller *traveller = trial_traveller(trial, id);
    trial->under_way += traveller->under_way ? 0 : 1;
    trial->totals.orders++;
    *traveller =
        (Traveller){.under_way = true,
                    .ordered_tick = trial->tick,
                    .straight = MAX(point_distance(motion_body(trial->motion, id)->position, goal) - range, 0)};
}

void trial_send(Trial *trial, BodyId id, Point goal) {
    record_order(trial, id, goal, 0);
    motion_travel(trial->motion, id, goal, 0);
}

void trial_send_to_body(Trial *trial, BodyId id, BodyId target, int32_t gap) {
    const Body *body = motion_body(trial->motion, target);
    record_order(trial, id, body->position, body->radius + gap + motion_body(trial->motion, id)->radius);
    motion_approach(trial->motion, id, target, gap);
}

static void record_event(Trial *trial, MotionEvent event) {
    TrialTotals *totals = &trial->totals;
    if (event.kind == MOTION_BLOCKED) {
        totals->stalls++;
        return;
    }
    Traveller *traveller = trial_traveller(trial, event.body);
    traveller->under_way = false;
    traveller->arrived = event.kind == MOTION_ARRIVED;
    traveller->ticks = trial->tick - traveller->ordered_tick;
    trial->under_way--;
    totals->longest_ticks = MAX(totals->longest_ticks, traveller->ticks);
    if (!traveller->arrived) {
        totals->failures++;
        return;
    }
    totals->arrivals++;
    totals->straight += traveller->straight;
    totals->driven += traveller->driven;
}

void trial_step(Trial *trial) {
    const double began = clock_cpu_seconds();
    const MotionReport report = motion_tick(trial->motion);
    trial->totals.cpu_seconds += clock_cpu_seconds() - began;
    trial->totals.body_ticks += trial->travellers->len;
    trial->tick++;
    trial->moving = 0;
    for (BodyId id = 0; id < trial->travellers->len; id++) {
        const int32_t step = point_length(body_velocity(motion_body(trial->motion, id)));
        trial_traveller(trial, id)->driven += step;
        trial->moving += step > 0;
    }
    for (size_t i = 0; i < report.event_count; i++)
        record_event(trial, report.events[i]);
}

void trial_run(Trial *trial, int32_t most_seconds) {
    for (int32_t tick = 0; tick < most_seconds * TICKS_PER_SECOND && trial->under_way > 0; tick++)
        trial_step(trial);
}
