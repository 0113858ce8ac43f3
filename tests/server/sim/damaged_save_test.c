// Saves whose values are each in range, and contradict one another.
#include "tests/server/sim/supply/strait.h"
#include "tests/support/forgery.h"

// RED's units are, in this order, a hauler with a cart in it, an unseen cart and a depot. It sees two of BLUE's, and
// remembers a third, beside the wreck of its scout.
static Scene *new_scene(void) {
    Scene *scene = supply_scene(terrain_new_flat(256, 128));
    const Actor hauler = spawn(scene, RED, HAULER, 20, 20);
    perform(scene, hauler, (Action){ACTION_LOAD, .target = spawn(scene, RED, CART, 24, 20).id});
    spawn(scene, RED, CART, 20, 100);
    spawn(scene, RED, DEPOT, 60, 100);
    spawn(scene, BLUE, TARGET, 30, 20);
    spawn(scene, BLUE, TARGET, 30, 30);
    spawn(scene, BLUE, TARGET, 200, 20);
    const Actor scout = spawn(scene, RED, CART, 210, 20);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    world_damage(scene->world, RED, scout.id, 25 * MEGAJOULE);
    run_ticks(scene, SIGHT_PERIOD_TICKS);
    return scene;
}

enum { MOST_CHANGES = 4, LAST = 1000 };

static const struct {
    const char *cause;
    struct {
        const char *column;
        guint index;
        int64_t value;
    } changes[MOST_CHANGES];
} DAMAGES[] = {
    {"a unit's id, 1, is not its own", {{"unit.id", 1, 1}}},
    {"neither on the map nor in a hold", {{"object.body", 2, UINT32_MAX}}},
    {"has a body that is not its own", {{"object.body", 2, 0}}},
    {"does not fit its body", {{"body.radius", 0, METRE}}},
    {"a body belongs to no unit or wreck",
     {{"object.body", 2, UINT32_MAX},
      {"hold.passengers", 0, 2},
      {"passenger.is_wreck", LAST, false},
      {"passenger.index", LAST, 2}}},
    {"a hold carries something that cannot be in it", {{"passenger.index", 0, 0}}},
    {"an action that it cannot", {{"action.kind", 0, ACTION_FIRE_AT}}},
    {"a wreck is of a design that its colony lacks", {{"wreck.design", 0, SUPPLY_DESIGN_COUNT}}},
    {"a contact is of a design that its colony lacks", {{"contact.design", 0, SUPPLY_DESIGN_COUNT}}},
    {"two contacts have the id 1", {{"contact.id", 0, 1}, {"contact.id", 1, 1}}},
    // Each object has two of these: RED's id for it, and BLUE's.
    {"a contact in sight stands for nothing", {{"object.known_as", 1, 0}}},
    {"a contact in sight stands for something that it cannot", {{"object.known_as", 0, 6}}},
    {"a contact is taken for both a unit and a wreck", {{"object.known_as", 14, 6}}},
    {"knows two things by the id 1", {{"object.known_as", 5, 1}}},
    {"knows two things by the id 5", {{"object.known_as", 12, 5}, {"object.known_as", 14, 5}}},
    {"a piece of ground is described twice", {{"sheet.x", 0, 0}, {"sheet.x", 1, 0}}},
    {"contradicts itself or another", {{"roster.next_serial", 0, 0}}},
    {"roster.next_serial is out of range", {{"roster.next_serial", 0, UINT32_MAX}}},
    {"overlaps another", {{"body.position.y", 1, 20 * METRE}}},
    {"a colony's stock is not that of its sites", {{"station.store_g", 0, 1}}},
};

TEST_LOOP(a_save_that_contradicts_itself_is_refused_with_the_cause, G_N_ELEMENTS(DAMAGES)) {
    g_autoptr(Scene) scene = new_scene();
    g_autoptr(GBytes) save = scene_save(scene);
    g_autoptr(Forgery) forgery = forgery_new(save);
    for (size_t i = 0; i < MOST_CHANGES && DAMAGES[run].changes[i].column; i++)
        forgery_set(forgery, DAMAGES[run].changes[i].column, DAMAGES[run].changes[i].index,
                    DAMAGES[run].changes[i].value);
    g_autoptr(GBytes) forged = forgery_pack(forgery);
    GError *error = NULL;
    ck_assert(!scene_load(scene, forged, &error));
    ASSERT_ERROR(error, DAMAGES[run].cause);
}
