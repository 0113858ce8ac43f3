#pragma once

#include "common/script/vm/machine.h"

// Runs vm->task from `pc`, on vm->fuel, until it returns or vm->exit is set.
void interpret(ScriptVm *vm, const Instruction *pc);
