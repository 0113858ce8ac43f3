#include "server/sim/sensing/effects.h"

#include "server/sim/sensing/chart.h"

void effect_record(World *world, Effect effect) {
    if (!world->reports_effects)
        return;
    effect.from = point_wrapped(effect.from, world->girth);
    effect.to = point_image_near(effect.to, effect.from, world->girth);
    effect.from_seen_by = chart_watchers(world, effect.from);
    effect.to_seen_by = chart_watchers(world, effect.to);
    g_array_append_val(world->effects, effect);
}

void effect_record_at(World *world, EffectKind kind, const Body *body, int64_t power_j) {
    effect_record(world, (Effect){.kind = kind,
                                  .colony = body->colony,
                                  .in_air = body->layer == BODY_LAYER_AIR,
                                  .from = body->position,
                                  .to = body->position,
                                  .radius = body->radius,
                                  .power_j = power_j});
}

void world_report_effects(World *world) {
    world->reports_effects = true;
}

const Effect *world_effects(const World *world, size_t *count) {
    *count = world->effects->len;
    return (const Effect *)world->effects->data;
}
