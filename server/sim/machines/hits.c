#include "server/sim/machines/hits.h"

#include "server/sim/combat/damage.h"
#include "server/sim/core/line_of_fire.h"
#include "server/sim/sensing/effects.h"

#include <stdlib.h>

// The share of the segment after which it enters the hull; above 1 if it does not.
static inline double share_to_hull(Point from, Point course, const Body *body) {
    const Point to_centre = point_sub(body->position, from);
    const int32_t farthest = body->radius + abs(course.x) + abs(course.y) + METRE;
    if (MAX(abs(to_centre.x), abs(to_centre.y)) > farthest)
        return 2;
    const double outside = (double)(point_dot(to_centre, to_centre) - square(body->radius));
    const double along = (double)point_dot(to_centre, course);
    const double length_squared = (double)point_dot(course, course);
    if (outside <= 0)
        return 0;
    const double discriminant = along * along - length_squared * outside;
    return along <= 0 || discriminant < 0 ? 2 : (along - sqrt(discriminant)) / length_squared;
}

Strike hits_trace(const World *world, Point from, Point to, ObjectId except) {
    const Point course = point_sub(to, from);
    Strike strike = {.point = to};
    double first = 1;
    FOR_ITEMS(const Mech, mech, world->armoury->mechs) {
        const double share =
            mech->unit->object.serial == except ? 2 : share_to_hull(from, course, mech_body(world, mech));
        if (share <= first) {
            first = share;
            strike = (Strike){.mech = mech, .met = true};
        }
    }
    for (guint i = 0; i < world->wrecks->len; i++) {
        const double share = share_to_hull(from, course, body_of(world, g_ptr_array_index(world->wrecks, i)));
        if (share <= first) {
            first = share;
            strike = (Strike){.met = true};
        }
    }
    if (strike.met)
        strike.point = point_add(from, (Point){(int32_t)(course.x * first), (int32_t)(course.y * first)});
    return strike;
}

Point hits_clear_path(const World *world, Point from, Point to) {
    line_of_fire_stopped(world->terrain, from, &to, TERRAIN_MASK_SOLID); // beyond the edge, all is rock
    return world_clamp(world, to);
}

void hits_strike(World *world, const Mech *victim, double power, size_t attacking_colony) {
    const MachineFigures *figures = victim->figures;
    const double least = MIN(power, figures->parts->scale.least_damage);
    damage_wear_armour(world, victim->unit, joules_of(MAX(power - figures->takes_off, least)), attacking_colony);
}

void hits_blast(World *world, const Ordnance *source) {
    const int32_t blast = length_of(source->weapon->blast_m);
    effect_record(world, (Effect){.kind = EFFECT_BLAST,
                                  .colony = source->colony,
                                  .from = source->position,
                                  .to = source->position,
                                  .radius = blast,
                                  .power_j = joules_of(source->weapon->power)});
    FOR_ITEMS(const Mech, mech, world->armoury->mechs) {
        const Body *body = mech_body(world, mech);
        if (point_distance_squared(body->position, source->position) <= square(blast + body->radius))
            hits_strike(world, mech, source->weapon->power, source->colony);
    }
}

void hits_show(World *world, EffectKind kind, size_t colony, Point from, Point to, double power) {
    effect_record(
        world, (Effect){.kind = kind, .colony = (uint8_t)colony, .from = from, .to = to, .power_j = joules_of(power)});
}
