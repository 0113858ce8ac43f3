#include "tests/fuzz/support/small_stock.h"

#include "common/base/data_path.h"
#include "common/colony/packing.h"

#include <string.h>

Stock *small_stock_new(void) {
    static const char LIBRARY[] = "module Unit { algorithm Move(to: Vec) { await moveTo(to) } }\n"
                                  "module Formation { algorithm Move(to: Vec) { await moveTo(to) } }\n";
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = data_path("");
    g_autoptr(Bundle) files = bundle_new(folder);
    const bool is_read = packing_add_file(files, "rules.ini", &error) &&
                         packing_add_sources(files, "designs", &error) &&
                         bundle_add(files, "library/roots.mir", LIBRARY, strlen(LIBRARY), &error);
    Stock *stock = is_read ? stock_from_files(files, &error) : NULL;
    g_assert_no_error(error);
    return stock;
}
