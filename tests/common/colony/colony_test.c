#include "common/colony/colony.h"
#include "common/colony/designs.h"
#include "tests/support/test.h"

#define HULL "[hull]\nchassis = tracked\nchassis_mass = 3\nengine_mass = 2\narmour_mass = 1\n"
#define NAMED "[colony]\nname = Test\n"

// `files` is paths and texts in turn, up to a NULL.
static Colony *compile(const char *const *files, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    ck_assert_ptr_nonnull(stock);
    g_autoptr(Bundle) bundle = bundle_new("c");
    for (; *files; files += 2)
        ck_assert(bundle_add(bundle, files[0], files[1], strlen(files[1]), NULL));
    return colony_compile(stock, bundle, error);
}

TEST(every_stock_colony_compiles_and_has_a_main) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    ASSERT_NO_ERROR(error);
    g_auto(GStrv) names = stock_colony_names();
    ck_assert(g_strv_contains((const char *const *)names, "swarm"));
    for (char **name = names; *name; name++) {
        g_autoptr(Colony) colony = colony_load(stock, *name, &error);
        ASSERT_NO_ERROR(error);
        ck_assert_ptr_nonnull(script_find_algorithm(script_find_module(colony->program, colony->army_module), "Main"));
    }
}

TEST(a_colonys_design_hides_the_stock_one_of_that_name) {
    const char *design = "[design]\nname = Tank\n" HULL;
    g_autoptr(Colony) colony = compile((const char *[]){"colony.ini", NAMED, "t.design", design, NULL}, NULL);
    ck_assert_uint_eq(colony->designs->len, colony->stock->designs->len);
    ck_assert_int_eq(designs_find(colony->designs, "Tank"), 0);
    ck_assert_ptr_eq(colony->designs->pdata[0], colony->own_designs->pdata[0]);
}

static const struct {
    const char *files[7];
    const char *message;
} MISTAKES[] = {
    {{"colony.ini", NAMED "army = Bos\n", "a.mir", "module Boss : Army { }"},
     "c/colony.ini:3:8: there is no module 'Bos'; did you mean 'Boss'?"},
    {{"colony.ini", NAMED "army = A\n", "a.mir", "module A : Unit { }"},
     "c/colony.ini:3:8: the module 'A' does not descend from Army"},
    {{"colony.ini", NAMED "language = 2\nnovelty = 1\n"},
     "c/colony.ini:3:12: this colony is written in version 2 of Mirror"},
    {{"colony.ini", "[colony]\nname = 123456789012345678901234567890123\n"},
     "c/colony.ini:2:8: the name is longer than the limit of 32"},
    {{"colony.ini", NAMED, "x/a.mir", "\nfn f() { g() }"}, "c/x/a.mir:2:10: "},
    {{"colony.ini", NAMED, "a.design", "[design]\nname = A\nmodule = Zzz\n" HULL},
     "c/a.design:3:1: there is no module 'Zzz'"},
    {{"colony.ini", NAMED, "a.design", "[design]\nname = Base\n" HULL},
     "c/a.design:2:1: the design 'Base' is standard"},
    {{"colony.ini", NAMED, "a.design", "[design]\nname = A\n" HULL, "b.design", "[design]\nname = A\n" HULL},
     "c/b.design:2:1: c/a.design is called 'A' too"},
};

TEST_LOOP(a_mistake_is_named_with_its_file_and_line, G_N_ELEMENTS(MISTAKES)) {
    GError *error = NULL;
    ck_assert_ptr_null(compile(MISTAKES[run].files, &error));
    ASSERT_ERROR(error, MISTAKES[run].message);
}

TEST(an_unknown_name_lists_the_stock_colonies) {
    GError *error = NULL;
    ck_assert_ptr_null(colony_read("swarn", &error));
    ASSERT_ERROR(error, "swarm");
}
