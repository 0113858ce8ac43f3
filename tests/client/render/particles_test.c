#include "client/render/effects/particles.h"
#include "tests/support/test.h"

static Particles *particles_of(const char *emitter) {
    g_autofree EffectTable *table = g_new(EffectTable, 1);
    g_autofree char *text = g_strconcat("[effects]\nblast = only\n[only]\nsprite = glow\n", emitter, NULL);
    g_autoptr(GError) error = NULL;
    effect_table_parse(table, "effects.ini", text, &error);
    ASSERT_NO_ERROR(error);
    Particles *particles = particles_new(table);
    particles_emit(particles, (Emission){.kind = EFFECT_BLAST, .from = {10, 20}, .to = {30, 20}, .radius_m = 2});
    return particles;
}

TEST(the_games_own_file_gives_every_effect) {
    g_autofree EffectTable *table = g_new(EffectTable, 1);
    g_autoptr(GError) error = NULL;
    effect_table_load(table, &error);
    ASSERT_NO_ERROR(error);
    for (int kind = 0; kind < EFFECT_COUNT; kind++)
        ck_assert_int_gt(table->emitter_counts[kind], 0);
}

TEST(a_ring_lies_between_its_radii_and_lives_its_time) {
    Particles *particles = particles_of("count = 50\nradius = 1 to 1.5\nspeed = 3\nlife = 2\n");
    particles_advance(particles, 1);
    size_t count = 0;
    const Particle *all = particles_in(particles, PARTICLES_LIGHT, &count);
    ck_assert_uint_eq(count, 50);
    for (size_t i = 0; i < count; i++)
        ck_assert_float_eq_tol(hypotf(all[i].place.x - 10, all[i].place.y - 20), 8.5F, 0.51F);
    particles_advance(particles, 1);
    particles_in(particles, PARTICLES_LIGHT, &count);
    ck_assert_uint_eq(count, 0);
    particles_free(particles);
}

TEST(hastening_shortens_a_life_and_moves_nothing) {
    Particles *particles = particles_of("speed = 3\nlife = 10\n");
    particles_hasten(particles, PARTICLES_LIGHT, 0.8F);
    size_t count = 0;
    ck_assert_float_eq(particles_in(particles, PARTICLES_LIGHT, &count)->place.x, 10);
    particles_advance(particles, 2.1F);
    particles_in(particles, PARTICLES_LIGHT, &count);
    ck_assert_uint_eq(count, 0);
    particles_free(particles);
}

TEST(a_turn_is_of_ten_degrees_at_most_once_an_interval) {
    Particles *particles = particles_of("count = 100\nspeed = 0.5\nlife = 9\nrule = turn\ninterval = 1\n");
    size_t count = 0;
    const Particle *all = particles_in(particles, PARTICLES_LIGHT, &count);
    g_autofree Particle *before = g_memdup2(all, count * sizeof *all);
    particles_advance(particles, 0.9F);
    ck_assert_float_eq(all[0].velocity.x, before[0].velocity.x);
    particles_advance(particles, 0.2F);
    float most_degrees = 0;
    for (size_t i = 0; i < count; i++) {
        const float sine = before[i].velocity.x * all[i].velocity.y - before[i].velocity.y * all[i].velocity.x;
        most_degrees = MAX(most_degrees, fabsf(asinf(sine)) * 180 / (float)M_PI);
    }
    ck_assert_float_eq_tol(most_degrees, 9.5F, 0.51F);
    particles_free(particles);
}

TEST(fading_and_drifting_go_by_steps) {
    size_t count = 0;
    Particles *fading = particles_of("life = 9\nrule = fade\ninterval = 0.5\n");
    particles_advance(fading, 1.2F);
    ck_assert_float_eq_tol(particles_in(fading, PARTICLES_LIGHT, &count)->strength, 0.64F, 0.001F);
    particles_free(fading);
    Particles *drifting = particles_of("life = 9\nrule = drift\n");
    particles_advance(drifting, 5);
    ck_assert_float_eq_tol(particles_in(drifting, PARTICLES_LIGHT, &count)->velocity.x, 1.1F, 0.01F);
    particles_free(drifting);
}

TEST(the_limit_holds_and_new_marks_replace_old_ones) {
    Particles *particles = particles_of("layer = ground\nlife = 9\n");
    particles_set_limit(particles, 80);
    for (int i = 1; i <= 100; i++)
        particles_emit(particles, (Emission){.kind = EFFECT_BLAST, .from = {(float)i, 0}, .radius_m = 1});
    size_t count = 0;
    const Particle *all = particles_in(particles, PARTICLES_GROUND, &count);
    ck_assert_uint_eq(count, 10);
    ck_assert_float_eq(all[count - 1].place.x, 100);
    particles_free(particles);
}

TEST(faults_in_the_file_are_named_with_their_place) {
    static const char *const CASES[][2] = {
        {"[effects]\nblast = a\n[a]\nsprite = glow\nlife = 1\nsped = 2\n", "effects.ini:6:"},
        {"[effects]\nblast = a\n[a]\nsprite = glow\nlife = 1 to x\n", "effects.ini:5:8: life"},
        {"[effects]\nblast = a\n[a]\nsprite = glow\nlife = 1\ncolour = red\n", "six hexadecimal digits"},
        {"[effects]\nblast = missing\n", "[missing]"},
        {"[effects]\nversion = 2\n", "effects.ini:2:11: these effects are of version 2"},
    };
    g_autofree EffectTable *table = g_new(EffectTable, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert(!effect_table_parse(table, "effects.ini", CASES[i][0], &error));
        ASSERT_ERROR(error, CASES[i][1]);
        ck_assert_int_eq(table->emitter_counts[EFFECT_BLAST], 0);
    }
}
