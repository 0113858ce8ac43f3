// Saving, loading and hashing a machine, between turns:
//
//     script_archive_begin(vm, archive);
//     ... the host's own state, with a call below for every task and object that it holds, in a fixed order ...
//     script_archive_end(vm, archive);
//
// Load into a new machine whose program was compiled from the same sources. Every value is checked against its type;
// a misfit fails the archive, after which these give NULL and the machine is only fit to be freed.
// Each pointer may be NULL, and a forged save may make it so.
#pragma once

#include "common/base/archive.h"
#include "common/script/vm/vm.h"

void script_archive_begin(ScriptVm *vm, Archive *archive);
void script_archive_end(ScriptVm *vm, Archive *archive);

// Each task once. It must be PAUSED or WAITING.
void script_archive_task(ScriptVm *vm, Archive *archive, ScriptTask **task);
// A loaded instance has its module and handle at once.
void script_archive_instance(ScriptVm *vm, Archive *archive, ScriptRoot root, ScriptObject **instance);
void script_archive_action(ScriptVm *vm, Archive *archive, ScriptObject **action);
void script_archive_message(ScriptVm *vm, Archive *archive, ScriptObject **message);
