// Raising a fault. fault_report.c describes it once the task has halted.
#include "common/base/format.h"
#include "common/script/vm/machine.h"

#include <inttypes.h>

void vm_fault(ScriptVm *vm, const char *format, ...) {
    if (vm->exit == EXIT_FAULT)
        return;
    vm->exit = EXIT_FAULT;
    FORMAT_ARGUMENTS(vm->fault_message, format);
}

void vm_fault_index(ScriptVm *vm, int64_t index, uint32_t count) {
    vm_fault(vm, "index out of range: %" PRId64 ", in a list of %u", index, count);
}

void script_call_fault(ScriptCall *call, const char *format, ...) {
    g_autofree char *message = NULL;
    FORMAT_ARGUMENTS(message, format);
    vm_fault(call->vm, "%s", message);
}
