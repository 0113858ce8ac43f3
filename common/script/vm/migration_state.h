// The inside of a ScriptMigration, shared by migration.c (values) and migration_tasks.c.
#pragma once

#include "common/script/vm/machine.h"
#include "common/script/vm/migration.h"

struct ScriptMigration {
    const ScriptVm *old_vm;
    ScriptVm *vm;
    const ScriptClass **classes;      // by the old index; NULL for one that is gone
    const ScriptFunction **functions; // likewise
    GHashTable *copies;               // an old object's address to its copy
    GPtrArray *unfilled;              // old objects, in the order in which they were met
    GArray *unset_fields;             // UnsetField
    guint next_unset_field;
};

// False if the value does not fit its new type; `to` is then zeros.
bool migrate_value(ScriptMigration *migration, const ScriptType *old_type, const ScriptValue *from,
                   const ScriptType *type, ScriptValue *to);
