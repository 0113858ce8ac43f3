#include "common/colony/stock.h"

#include "common/base/compare.h"
#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/colony/designs.h"
#include "common/colony/packing.h"

#define PARTS_PATH "arena/parts.ini"
#define BASE_NAME "Base"

static int by_menu_order(const void *a, const void *b) {
    const Design *first = *(Design *const *)a;
    const Design *second = *(Design *const *)b;
    const int by_use = design_is_for_supply_lines(first) - design_is_for_supply_lines(second);
    return by_use != 0 ? by_use : COMPARE(design_mass_g(first), design_mass_g(second));
}

static bool read_parts(Stock *stock, GError **error) {
    const BundleFile *file = bundle_find(stock->files, PARTS_PATH);
    g_autofree char *place = bundle_describe_path(stock->files, PARTS_PATH);
    stock->parts = file ? parts_parse(place, file->text, error) : NULL;
    return stock->parts || !file;
}

Stock *stock_from_files(Bundle *files, GError **error) {
    g_autoptr(Stock) stock = g_atomic_rc_box_new0(Stock);
    stock->files = bundle_ref(files);
    const BundleFile *rules = bundle_find(files, RULES_PATH);
    stock->rules_text = rules ? rules->text : "";
    g_autofree char *place = bundle_describe_path(files, RULES_PATH);
    if (!rules_parse(&stock->rules, place, stock->rules_text, strlen(stock->rules_text), error) ||
        !read_parts(stock, error))
        return NULL;
    stock->designs = designs_read(files, &stock->rules, error);
    if (!stock->designs)
        return NULL;
    const int base = designs_find(stock->designs, BASE_NAME);
    if (base < 0) {
        error_set(error, "the stock designs have none called " BASE_NAME);
        return NULL;
    }
    stock->base = g_ptr_array_steal_index(stock->designs, base);
    g_ptr_array_sort(stock->designs, by_menu_order);
    return g_steal_pointer(&stock);
}

Stock *stock_load(GError **error) {
    g_autofree char *folder = data_path("");
    g_autoptr(Bundle) files = bundle_new(folder);
    if (!packing_add_file(files, RULES_PATH, error) || !packing_add_file(files, PARTS_PATH, error) ||
        !packing_add_sources(files, "designs", error) || !packing_add_sources(files, "library", error))
        return NULL;
    return stock_from_files(files, error);
}

Stock *stock_ref(Stock *stock) {
    return g_atomic_rc_box_acquire(stock);
}

static void clear_stock(void *box) {
    Stock *stock = box;
    bundle_unref(stock->files);
    g_free(stock->parts);
    g_clear_pointer(&stock->base, design_free);
    g_clear_pointer(&stock->designs, g_ptr_array_unref);
}

void stock_unref(Stock *stock) {
    g_atomic_rc_box_release_full(stock, clear_stock);
}

char **stock_colony_names(void) {
    g_autofree char *folder = data_path("colonies");
    GPtrArray *names = file_list_folder(folder, NULL);
    if (!names)
        names = g_ptr_array_new();
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

bool stock_has_colony(const char *name) {
    g_auto(GStrv) names = stock_colony_names();
    return g_strv_contains((const char *const *)names, name);
}
