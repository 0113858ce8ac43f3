// The Workshop's files: names, imports, undoing, and unsaved designs.
#include "client/screens/workshop/store/disk.h"
#include "client/screens/workshop/store/import.h"
#include "client/screens/workshop/store/names.h"
#include "client/screens/workshop/store/sketch.h"
#include "client/screens/workshop/store/trash.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/colony/packing.h"
#include "tests/support/test.h"

#include <unistd.h>

#define SCOUT(name) "[design]\nname = " name "\n[hull]\nchassis = wheeled\nchassis_mass = 3\n"
#define TWO_MODULES \
    "const KEPT = 1\n\n/// Goes.\nmodule A : Unit {\n    fn f() { print(\"} {1}\") }\n}\n\nmodule B : A {}\n"

static void put(const char *name, const char *text) {
    g_free(test_write(name, text));
}

static Project *open_project(void) {
    g_autofree char *manifest = test_write("colonies/mine/colony.ini", "[colony]\nname = Mine\n");
    g_autofree char *folder = g_path_get_dirname(manifest);
    g_autoptr(Stock) stock = stock_load(NULL);
    return project_open(stock, folder);
}

TEST(any_name_stays_inside_the_library_and_reads_back) {
    static const char *const names[] = {
        "..",   ".",      "../../x",    "/etc",  "a\\b",     "-rf $(x) `y`", "Улей",
        "улей", "蜂巣 🐝", "\"quoted\"", "a # b", "[colony]", "%2E",          "İİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİ"};
    g_autofree char *library = test_path("colonies");
    g_autoptr(Bundle) files = packing_read_folder(SOURCE_DIR "/data/template", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        ck_assert_ptr_null(name_problem(names[i]));
        g_autoptr(GError) error = NULL;
        g_autofree char *folder = colonies_add(library, files, names[i], &error);
        ASSERT_NO_ERROR(error);
        ck_assert(colonies_hold(library, folder));
        g_autoptr(GPtrArray) colonies = colonies_list(library);
        ck_assert_uint_eq(colonies->len, i + 1);
        ck_assert_str_eq(colonies_find(colonies, names[i])->folder, folder);
        g_autofree char *second = colonies_unique_name(colonies, names[i]);
        ck_assert(g_str_has_suffix(second, " 2") && name_problem(second) == NULL);
    }
    ck_assert(name_problem("") && name_problem("a\nb") && name_problem("a\" ; b' ; c") && name_problem("\x1b[2J"));
}

TEST(a_broken_file_hides_none_of_the_others) {
    put("colonies/mine/a.design", "\xff\xfe");
    put("colonies/mine/b.design", SCOUT("Heavy") "armour_mass = 90\n");
    put("colonies/mine/deep/c.mir", "module Lost : Tank {\n fn f( {\nmodule Boss : Commander {}\n");
    g_autoptr(Project) project = open_project();
    ASSERT_CONTAINS(project->problem, "a.design:1:1: this is not UTF-8");
    ASSERT_CONTAINS(project_design(project, "Heavy", NULL)->problem, "the chassis must carry");
    ck_assert_int_eq(project_module(project, "Lost")->root, SCRIPT_ROOT_UNIT);
    ck_assert_int_eq(project_module(project, "Boss")->root, SCRIPT_ROOT_ARMY);
    ck_assert(!project_is_stale(project));
    put("colonies/mine/deep/c.mir", "");
    ck_assert(project_is_stale(project));
}

static void assert_text(const Project *project, const char *path, const char *expected) {
    g_autofree char *full_path = project_path(project, path);
    g_autofree char *text = file_read_text(full_path, MAX_SOURCE_BYTES, NULL);
    ck_assert_pstr_eq(text, expected);
}

TEST(an_imported_module_replaces_only_its_namesake_and_that_can_be_undone) {
    put("colonies/mine/both.mir", TWO_MODULES);
    g_autoptr(Project) project = open_project();
    g_autofree char *path = test_write("post/a.mir", "\xEF\xBB\xBFmodule A : Tank {}\r\n");
    g_autoptr(Import) import = import_read(&project->stock->rules, path, NULL);
    const ImportTarget target = {.project = project};
    const Clash clash = import_clash(import, &target);
    g_autofree char *question = clash.question;
    ck_assert_str_eq(question, "a.mir would replace these modules of yours: A.");
    ck_assert(!clash.can_keep_both);

    g_autofree char *trash = test_path("trash");
    g_autoptr(Change) change = change_new(trash);
    g_free(import_apply(import, &target, true, change, NULL));
    assert_text(project, "both.mir", "const KEPT = 1\n\nmodule B : A {}\n");
    assert_text(project, "a.mir", "module A : Tank {}\n");
    ck_assert(change_undo(change, NULL));
    assert_text(project, "both.mir", TWO_MODULES);
    assert_text(project, "a.mir", NULL);
}

TEST(an_imported_design_never_takes_the_file_of_another) {
    put("colonies/mine/gun.design", SCOUT("Something else"));
    put("colonies/mine/x.design", SCOUT("Gun"));
    g_autoptr(Project) project = open_project();
    g_autofree char *trash = test_path("trash");
    g_autoptr(Change) change = change_new(trash);
    const ImportTarget target = {.project = project};
    static const char *const cases[][3] = {{SCOUT("Gun"), "gun-2.design", SCOUT("Gun 2")},
                                           {SCOUT("GUN"), "gun-3.design", SCOUT("GUN")}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = test_write("post/gun.design", cases[i][0]);
        g_autoptr(Import) import = import_read(&project->stock->rules, path, NULL);
        g_autofree char *question = import_clash(import, &target).question;
        ck_assert((question != NULL) == (i == 0));
        g_free(import_apply(import, &target, false, change, NULL));
        assert_text(project, cases[i][1], cases[i][2]);
    }
    assert_text(project, "gun.design", SCOUT("Something else"));
    assert_text(project, "x.design", SCOUT("Gun"));
}

TEST(undoing_a_deletion_overwrites_nothing) {
    g_autofree char *path = test_write("colonies/mine/a.mir", "old");
    g_autofree char *trash = test_path("trash");
    g_autoptr(Change) change = change_new(trash);
    ck_assert(change_remove(change, path, NULL));
    put("colonies/mine/a.mir", "new");
    g_autoptr(GError) error = NULL;
    ck_assert(!change_undo(change, &error));
    ASSERT_ERROR(error, "The old one is kept as");
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, NULL);
    ck_assert_str_eq(text, "new");
}

TEST(saving_a_design_overwrites_no_change_that_it_has_not_seen) {
    put("colonies/mine/a.design", SCOUT("A"));
    g_autoptr(Project) project = open_project();
    g_autofree char *drafts = test_path("drafts");
    const SketchPlace place = {drafts, project->entry->folder, "a.design"};
    g_autoptr(Sketch) sketch = sketch_open(&project->stock->rules, &place, SCOUT("A"), NULL);
    sketch->design->chassis = CHASSIS_BOAT;
    ck_assert(sketch_commit(sketch, NULL));
    put("colonies/mine/a.design", SCOUT("B"));
    g_autoptr(GError) error = NULL;
    ck_assert(!sketch_save(sketch, &error));
    ASSERT_ERROR(error, "Another program has changed a.design");
    ck_assert(sketch_revert(sketch));
    ck_assert_str_eq(sketch->design->name, "B");
    ck_assert(sketch_undo(sketch, NULL) && sketch_save(sketch, NULL));
    assert_text(project, "a.design", "[design]\nname = A\n[hull]\nchassis = boat\nchassis_mass = 3\n");
    ck_assert(!g_file_test(sketch->store, G_FILE_TEST_EXISTS));
}

static void assert_bytes(const char *name, const char *expected) {
    g_autofree char *path = test_path(name);
    g_autofree char *bytes = NULL;
    g_file_get_contents(path, &bytes, NULL, NULL);
    ck_assert_pstr_eq(bytes, expected);
}

// Of a.design, with an unsaved change.
static Sketch *edit_design(const Project *project) {
    g_autofree char *drafts = test_path("drafts");
    const SketchPlace place = {drafts, project->entry->folder, "a.design"};
    Sketch *sketch = sketch_open(&project->stock->rules, &place, project_file(project, "a.design")->text, NULL);
    sketch->design->chassis = CHASSIS_BOAT;
    ck_assert(sketch_commit(sketch, NULL));
    return sketch;
}

TEST(what_is_rewritten_keeps_its_line_ends_and_its_mark) {
    put("colonies/mine/a.design",
        BYTE_ORDER_MARK "[design]\r\nname = A\r\n[hull]\r\nchassis = wheeled\r\nchassis_mass = 3\r\n");
    put("colonies/mine/both.mir", "module A : Unit {}\r\nmodule B : A {}\r\n");
    g_autoptr(Project) project = open_project();
    g_autoptr(Sketch) sketch = edit_design(project);
    ck_assert(sketch_save(sketch, NULL) && !sketch_is_unsaved(sketch));
    assert_bytes("colonies/mine/a.design",
                 BYTE_ORDER_MARK "[design]\r\nname = A\r\n[hull]\r\nchassis = boat\r\nchassis_mass = 3\r\n");

    put("colonies/mine/colony.ini", "[colony]\rname = Mine\r");
    ck_assert(colony_set_key(project->entry->folder, "army", "Boss", NULL));
    assert_bytes("colonies/mine/colony.ini", "[colony]\rname = Mine\rarmy = Boss\r");

    g_autofree char *path = test_write("post/a.mir", "module A : Tank {}\n");
    g_autoptr(Import) import = import_read(&project->stock->rules, path, NULL);
    g_autofree char *trash = test_path("trash");
    g_autoptr(Change) change = change_new(trash);
    g_free(import_apply(import, &(ImportTarget){.project = project}, true, change, NULL));
    assert_bytes("colonies/mine/both.mir", "module B : A {}\r\n");
}

TEST(a_game_that_only_looks_at_a_design_leaves_the_draft_of_another) {
    put("colonies/mine/a.design", SCOUT("A"));
    g_autoptr(Project) project = open_project();
    g_autofree char *drafts = test_path("drafts");
    const SketchPlace place = {drafts, project->entry->folder, "a.design"};
    g_autoptr(Sketch) onlooker = sketch_open(&project->stock->rules, &place, SCOUT("A"), NULL);
    g_autoptr(Sketch) sketch = edit_design(project);
    ck_assert(sketch_follow_disk(onlooker, SCOUT("A")) && sketch_keep_draft(onlooker, NULL));
    ck_assert(disk_has(sketch->store));
}

static bool has_draft(const char *colony) {
    g_autofree char *drafts = test_path("drafts");
    g_autofree char *folder = test_path(colony);
    g_autofree char *store = sketch_store(&(SketchPlace){drafts, folder, "a.design"});
    return disk_has(store);
}

TEST(drafts_go_with_a_colony_that_is_renamed_or_set_aside) {
    put("colonies/mine/a.design", SCOUT("A"));
    g_autoptr(Project) project = open_project();
    sketch_free(edit_design(project));
    g_autofree char *library = test_path("colonies");
    g_autofree char *drafts = test_path("drafts");
    g_autofree char *renamed = colonies_rename(library, drafts, project->entry, "Ours", NULL);
    ck_assert(has_draft("colonies/ours") && !has_draft("colonies/mine"));
    ck_assert(colonies_set_aside(library, drafts, renamed, NULL));
    ck_assert(has_draft("colonies/ours-old") && !has_draft("colonies/ours"));

    // As that of a mission's colony, this folder was not named after it.
    g_autoptr(GPtrArray) colonies = colonies_list(library);
    g_autofree char *kept = colonies_rename(library, drafts, colonies_find(colonies, "Ours 2"), "Theirs", NULL);
    ck_assert(g_str_has_suffix(kept, "/ours-old"));
}

TEST(a_colony_comes_back_whole_from_the_trash_and_emptying_follows_no_link) {
    put("colonies/mine/README", "Read me");
    put("elsewhere/kept.mir", "kept");
    g_autoptr(Project) project = open_project();
    g_autofree char *trash = test_path("trash");
    g_autofree char *elsewhere = test_path("elsewhere");
    g_autofree char *link = test_path("link");
    g_autofree char *source = test_write("a.mir", "");
    g_autoptr(Change) change = change_new(trash);
    ck_assert(symlink(elsewhere, link) == 0 && change_remove(change, link, NULL));
    ck_assert(change_remove(change, project->entry->folder, NULL));
    ck_assert(change_write(change, source, "", NULL) && change_remove(change, source, NULL));
    project_free(open_project());

    g_autoptr(GArray) items = trash_list(trash);
    ck_assert_uint_eq(items->len, 3);
    g_autofree char *library = test_path("colonies");
    for (unsigned i = 0; i < items->len; i++) {
        const TrashItem *item = &g_array_index(items, TrashItem, i);
        g_free(item->is_colony ? colonies_take_in(library, item->path, NULL) : NULL);
    }
    assert_bytes("colonies/mine-2/README", "Read me");
    assert_bytes("colonies/mine-2/colony.ini", "[colony]\nname = Mine 2\n");

    ck_assert(trash_empty(trash, NULL));
    g_autoptr(GPtrArray) left = file_list_folder(trash, NULL);
    ck_assert_uint_eq(left->len, 0);
    assert_bytes("elsewhere/kept.mir", "kept");
}

TEST(a_chip_grid_is_offered_as_a_unit_module) {
    g_autofree char *machine =
        file_read_text(SOURCE_DIR "/data/arena/machines/05-duellist.mech", MAX_SOURCE_BYTES, NULL);
    put("colonies/mine/duellist.mech", machine);
    put("colonies/mine/a.design", SCOUT("A\nmodule = DuellistLogic"));
    g_autoptr(Project) project = open_project();
    ck_assert_pstr_eq(project->problem, NULL);
    ck_assert_int_eq(project_module(project, "DuellistLogic")->root, SCRIPT_ROOT_UNIT);
}

TEST(every_module_template_compiles) {
    g_autoptr(Project) project = open_project();
    g_autoptr(Bundle) templates = bundle_new(SOURCE_DIR "/data/module-templates");
    ck_assert(packing_add_sources(templates, "", NULL) && templates->files->len > 0);
    for (unsigned i = 0; i < templates->files->len; i++) {
        const BundleFile *file = bundle_file(templates, i);
        g_autoptr(GError) error = NULL;
        g_autoptr(Colony) colony = colony_compile_source(project->stock, file->path, file->text, &error);
        ASSERT_NO_ERROR(error);
    }
}
