#include "server/sim/combat/rockets.h"

#include "server/sim/combat/damage.h"
#include "server/sim/core/line_of_fire.h"
#include "server/sim/core/objects.h"
#include "server/sim/sensing/chart.h"
#include "server/sim/sensing/effects.h"

static int32_t rocket_speed(const World *world) {
    return length_of(world->rules.rockets.speed_mps / TICKS_PER_SECOND);
}

Point rocket_lead(const World *world, Point from, const Body *target) {
    const Point position = point_image_near(target->position, from, world->girth);
    Point meeting = position;
    for (int round = 0; round < 3; round++) {
        const int32_t ticks =
            MIN(point_distance(from, meeting), length_of(world->rules.rockets.range_m)) / rocket_speed(world);
        meeting = point_add(position, point_scale(body_velocity(target), ticks, 1));
    }
    return meeting;
}

void rocket_launch(World *world, const Unit *shooter, Point towards, bool fused, int64_t power_j) {
    const Body *body = body_of(world, &shooter->object);
    const Point course = point_sub(towards, body->position);
    const int32_t range = length_of(world->rules.rockets.range_m);
    const Rocket rocket = {.position = body->position,
                           .velocity = point_with_length(course, rocket_speed(world)),
                           .reach = fused || point_is_zero(course) ? MIN(point_length(course), range) : range,
                           .power_j = power_j,
                           .colony = shooter->object.colony,
                           .shooter = shooter->id,
                           .serial = ++world->last_rocket};
    g_array_append_val(world->rockets, rocket);
    effect_record_at(world, EFFECT_ROCKET_LAUNCH, body, power_j);
}

// Each field in the blast takes it once, for all that it covers.
static void detonate(World *world, const Rocket *rocket) {
    const int32_t blast = length_of(world->rules.rockets.blast_m);
    effect_record(world, (Effect){.kind = EFFECT_BLAST,
                                  .colony = rocket->colony,
                                  .from = rocket->position,
                                  .to = rocket->position,
                                  .radius = blast,
                                  .power_j = rocket->power_j});
    GArray *hits = world->scratch.hits;
    const guint first = hits->len;
    const BodyList *found = find_bodies(world, rocket->position, blast, (BodyFilter){BODY_LAYERS_ALL, BODY_SIDES_ALL});
    for (size_t i = 0; i < found->count; i++)
        damage_add_hit(world, (Hit){.victim = object_of_body(world, found->ids[i]),
                                    .damage_j = rocket->power_j,
                                    .point = rocket->position,
                                    .colony = rocket->colony,
                                    .attacker = colony_unit(world, rocket->colony, rocket->shooter)});
    for (guint i = first; i < hits->len; i++) {
        Hit *hit = &g_array_index(hits, Hit, i);
        Unit *shelter = damage_shelter(world, hit->victim);
        if (shelter && &shelter->object == hit->victim)
            hit->field = shelter;
        else if (shelter)
            hit->victim = NULL;
    }
}

void rockets_detonate(World *world) {
    Rocket *rockets = (Rocket *)world->rockets->data;
    guint flying = 0;
    for (guint i = 0; i < world->rockets->len; i++) {
        if (rockets[i].bursting)
            detonate(world, &rockets[i]);
        else
            rockets[flying++] = rockets[i];
    }
    if (flying < world->rockets->len)
        g_array_set_size(world->rockets, flying);
}

static void number_for_watchers(World *world, Rocket *rocket) {
    const unsigned own = side_set_of(world->colonies[rocket->colony].side);
    for (unsigned sides = chart_watchers(world, rocket->position) | own; sides; sides &= sides - 1) {
        const int side = __builtin_ctz(sides);
        if (rocket->known_as[side] == 0)
            rocket->known_as[side] = ++world->sides[side].last_rocket;
    }
}

static void fly(World *world, Rocket *rocket) {
    const int32_t speed = rocket_speed(world);
    const int32_t step = MIN(speed, rocket->reach);
    Point next = point_add(rocket->position, point_scale(rocket->velocity, step, speed));
    rocket->reach -= step;
    rocket->bursting =
        line_of_fire_stopped(world->terrain, rocket->position, &next, 1U << TERRAIN_ROCK) || rocket->reach == 0;
    const RayHit hit = motion_cast_ray(world->motion, rocket->position, next,
                                       enemies_of(world, world->colonies[rocket->colony].side, BODY_LAYERS_ALL));
    rocket->bursting |= hit.body != BODY_NONE;
    rocket->position = world_clamp(world, hit.body != BODY_NONE ? hit.point : next);
    number_for_watchers(world, rocket);
}

void rockets_fly(World *world) {
    for (guint i = 0; i < world->rockets->len; i++)
        fly(world, &g_array_index(world->rockets, Rocket, i));
}

void rockets_archive(World *world, Archive *archive) {
    ARCHIVE(archive, "world.last_rocket", world->last_rocket);
    archive_array_length(archive, "world.rockets", world->rockets, G_MAXINT / sizeof(Rocket));
    const int32_t speed = rocket_speed(world);
    for (guint i = 0; i < world->rockets->len; i++) {
        Rocket *rocket = &g_array_index(world->rockets, Rocket, i);
        ARCHIVE_IN(archive, "rocket.x", rocket->position.x, 0, world->extent.x - 1);
        ARCHIVE_IN(archive, "rocket.y", rocket->position.y, 0, world->extent.y - 1);
        ARCHIVE_IN(archive, "rocket.velocity_x", rocket->velocity.x, -2 * speed, 2 * speed);
        ARCHIVE_IN(archive, "rocket.velocity_y", rocket->velocity.y, -2 * speed, 2 * speed);
        ARCHIVE_IN(archive, "rocket.reach", rocket->reach, 0, length_of(world->rules.rockets.range_m));
        ARCHIVE_IN(archive, "rocket.power_j", rocket->power_j, 0, GREATEST_AMOUNT >> 6);
        ARCHIVE_IN(archive, "rocket.colony", rocket->colony, 0, (int64_t)world->colony_count - 1);
        ARCHIVE(archive, "rocket.shooter", rocket->shooter);
        ARCHIVE(archive, "rocket.bursting", rocket->bursting);
        ARCHIVE(archive, "rocket.serial", rocket->serial);
        for (size_t side = 0; side < world->side_count; side++)
            ARCHIVE(archive, "rocket.known_as", rocket->known_as[side]);
    }
}
