#pragma once

#include "common/script/vm/machine.h"

// Makes the machine's fault from its pending message and the task's stack.
void fault_report(ScriptVm *vm, const ScriptTask *task);
void fault_clear(ScriptFault *fault);
