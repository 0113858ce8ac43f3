#include "protocol/view/table.h"
#include "common/base/compare.h"

#include "common/base/random.h"

// Ids come in dense runs, in which a search for an absent one would go on and on.
static guint hash_id(gconstpointer id) {
    return (guint)random_mix(GPOINTER_TO_UINT(id));
}

void table_init(Table *table, size_t item_size) {
    *table = (Table){.items = g_array_new(FALSE, TRUE, (guint)item_size), .places = g_hash_table_new(hash_id, NULL)};
}

void table_clear(Table *table) {
    g_array_unref(table->items);
    g_hash_table_unref(table->places);
}

static void *item_at(const Table *table, guint index) {
    return table->items->data + (size_t)index * g_array_get_element_size(table->items);
}

static uint32_t id_of(const void *item) {
    return *(const uint32_t *)item;
}

static guint place_of(const Table *table, uint32_t id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table->places, GUINT_TO_POINTER(id)));
}

static void note_place(Table *table, guint index) {
    g_hash_table_insert(table->places, GUINT_TO_POINTER(id_of(item_at(table, index))), GUINT_TO_POINTER(index + 1));
}

void *table_find(const Table *table, uint32_t id) {
    const guint place = place_of(table, id);
    return place > 0 ? item_at(table, place - 1) : NULL;
}

void *table_add(Table *table, uint32_t id) {
    const guint index = table->items->len;
    g_array_set_size(table->items, index + 1);
    *(uint32_t *)item_at(table, index) = id;
    note_place(table, index);
    table->shuffled = true;
    return item_at(table, index);
}

void table_remove(Table *table, uint32_t id) {
    const guint place = place_of(table, id);
    if (place == 0)
        return;
    g_hash_table_remove(table->places, GUINT_TO_POINTER(id));
    g_array_remove_index_fast(table->items, place - 1);
    if (place <= table->items->len)
        note_place(table, place - 1);
    table->shuffled = true;
}

void table_empty(Table *table) {
    g_array_set_size(table->items, 0);
    g_hash_table_remove_all(table->places);
}

static int by_id(const void *a, const void *b) {
    return COMPARE(id_of(a), id_of(b));
}

void table_sort(Table *table) {
    if (!table->shuffled)
        return;
    g_array_sort(table->items, by_id);
    for (guint i = 0; i < table->items->len; i++)
        note_place(table, i);
    table->shuffled = false;
}
