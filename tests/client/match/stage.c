#include "tests/client/match/stage.h"

static const char DRILL[] = "enum Pace { slow, brisk }\n"
                            "module Drill : Unit {\n"
                            "    algorithm Move(to: Vec) { await moveTo(to) }\n"
                            "    /// Stand still for an hour first.\n"
                            "    algorithm Move_Later(to: Vec) {\n"
                            "        await sleep(3600)\n"
                            "        await moveTo(to)\n"
                            "    }\n"
                            "    algorithm Report(steps: int, share: num, loud: bool, pace: Pace, word: string) {\n"
                            "        print(\"{steps} {share} {loud} {pace == Pace.brisk} {word}\")\n"
                            "    }\n"
                            "    algorithm Crash() {\n"
                            "        let few = [1]\n"
                            "        print(few[3])\n"
                            "    }\n"
                            "}\n";

static const char CADET[] = "[design]\nname = Cadet\nmodule = Drill\n"
                            "[hull]\nchassis = tracked\nchassis_mass = 3\nengine_mass = 4\narmour_mass = 5\n"
                            "[blocks]\naccumulator = 3\ncannon = 2\n";

static void add_file(Bundle *files, const char *path, const char *text) {
    GError *error = NULL;
    bundle_add(files, path, text, strlen(text), &error);
    ASSERT_NO_ERROR(error);
}

Match *stage_new(void) {
    GError *error = NULL;
    g_auto(MatchSetup) setup = fixture_setup(NULL, "idle", 256);
    setup.unit_limit = DEFAULT_COLONY_UNITS;
    g_autoptr(Bundle) files = bundle_new("");
    add_file(files, "colony.ini", "[colony]\nname = Academy\n");
    add_file(files, "drill.mir", DRILL);
    add_file(files, "cadet.design", CADET);
    g_autoptr(Colony) plain = setup.slots[0].colony;
    setup.slots[0].colony = colony_compile(plain->stock, files, &error);
    ASSERT_NO_ERROR(error);
    Match *match = match_new(&setup, &error);
    ASSERT_NO_ERROR(error);
    return match;
}

ObjectId stage_spawn(Match *match, size_t slot, const char *design, int32_t x_m, int32_t y_m) {
    World *world = match_world(match);
    const Point place = point_add(world_colony(world, 0)->home, (Point){x_m * METRE, y_m * METRE});
    const int32_t index = world_find_design(world, slot, design);
    ck_assert_int_ge(index, 0);
    const ObjectId unit = world_spawn(world, slot, (size_t)index, place);
    ck_assert_uint_ne(unit, 0);
    return unit;
}
