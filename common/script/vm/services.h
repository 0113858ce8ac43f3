// The instructions that the interpreter leaves to a function. Each takes its arguments from `slots`, and leaves its
// result there. It may spend vm->fuel, and set vm->exit.
#pragma once

#include "common/script/vm/machine.h"

#define SERVICE(name) \
    void service_##name(ScriptVm *vm G_GNUC_UNUSED, ScriptValue *slots G_GNUC_UNUSED, Immediate with G_GNUC_UNUSED)

#define DECLARE_SERVICE(opcode, name) SERVICE(name);
SERVICES(DECLARE_SERVICE)
#undef DECLARE_SERVICE

// Has the host begin the action, for the running task.
void perform_action(ScriptVm *vm, Action *action);
