#include "server/sim/core/sheets.h"

void sheets_init(Sheets *sheets, size_t sheet_size, GDestroyNotify free_sheet) {
    *sheets = (Sheets){.all = g_ptr_array_new_with_free_func(free_sheet), .sheet_size = sheet_size};
}

void sheets_clear(Sheets *sheets) {
    for (int y = 0; y < SHEET_PAGES_ACROSS; y++) {
        for (int x = 0; x < SHEET_PAGES_ACROSS; x++)
            g_free(sheets->pages[y][x]);
    }
    g_ptr_array_unref(sheets->all);
}

void *sheets_make(Sheets *sheets, SheetPlace place) {
    void ***page = &sheets->pages[place.y / SHEET_PAGE_SIDE][place.x / SHEET_PAGE_SIDE];
    if (!*page)
        *page = g_new0(void *, SHEET_PAGE_SIDE *SHEET_PAGE_SIDE);
    void **entry = &(*page)[place.y % SHEET_PAGE_SIDE * SHEET_PAGE_SIDE + place.x % SHEET_PAGE_SIDE];
    if (!*entry) {
        SheetPlace *sheet = g_malloc0(sheets->sheet_size);
        *sheet = place;
        *entry = sheet;
        g_ptr_array_add(sheets->all, sheet);
    }
    return *entry;
}

void *sheets_archive_one(Sheets *sheets, size_t index, SheetPlace last, Archive *archive) {
    SheetPlace place = {0};
    if (!archive_loading(archive))
        place = *(const SheetPlace *)g_ptr_array_index(sheets->all, index);
    ARCHIVE_IN(archive, "sheet.x", place.x, 0, last.x);
    ARCHIVE_IN(archive, "sheet.y", place.y, 0, last.y);
    if (archive_loading(archive) && sheets_find(sheets, place))
        archive_fail(archive, "a piece of ground is described twice");
    return sheets_make(sheets, place);
}
