// A client's records of one kind: a dense array, indexed by the id with which each item begins.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *items;
    GHashTable *places; // id to index + 1
    bool shuffled;      // since it was last sorted
} Table;

void table_init(Table *table, size_t item_size);
void table_clear(Table *table);

void *table_find(const Table *table, uint32_t id);
// A zeroed item with that id, which must be new.
void *table_add(Table *table, uint32_t id);
void table_remove(Table *table, uint32_t id);
void table_empty(Table *table);
void table_sort(Table *table);
