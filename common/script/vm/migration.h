// Carries a machine's objects and tasks over to a new machine, whose program was compiled from changed source.
// Classes, fields, enum cases, events and functions are paired by name. Between turns:
//
//     migration = script_migration_new(old_vm, new_vm);
//     ... a call below for every task and object that the host holds, in a fixed order ...
//     script_migration_copy_contents(migration);
//     while ((task = script_migration_next_first_value(migration))) ... run it, and free it ...
//
// The old machine is left as it was, and may be freed once the contents are copied.
#pragma once

#include "common/script/vm/vm.h"

typedef struct ScriptMigration ScriptMigration;

ScriptMigration *script_migration_new(const ScriptVm *old_vm, ScriptVm *new_vm);
void script_migration_free(ScriptMigration *migration);

// An instance whose module is gone takes the nearest ancestor that is left. NULL gives NULL, and so does a message
// that no longer fits its event.
ScriptObject *script_migrate_object(ScriptMigration *migration, ScriptObject *object);

// The task goes on from where it is, as far as its functions are unchanged. The outermost that has changed starts
// again with the same arguments, which sets `*restarted`. NULL if that cannot be done.
ScriptTask *script_migrate_task(ScriptMigration *migration, const ScriptTask *old, bool *restarted);

// Of every object met so far, and of those that they lead to. Items that no longer fit leave their lists and maps.
void script_migration_copy_contents(ScriptMigration *migration);

// A task that gives its first value to one field that is new or did not fit; NULL after the last.
ScriptTask *script_migration_next_first_value(ScriptMigration *migration);
