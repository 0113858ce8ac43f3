#include "common/script/vm/vm.h"

#include "common/script/vm/collector.h"
#include "common/script/vm/fault_report.h"
#include "common/script/vm/heap.h"

ScriptVm *script_vm_new(const ScriptProgram *program, const ScriptHost *host, void *context, uint64_t seed) {
    ScriptVm *vm = g_new(ScriptVm, 1);
    *vm = (ScriptVm){
        .heap = {.large_objects = g_ptr_array_new(), .limit_bytes = BASE_HEAP_BYTES},
        .program = program,
        .host = host,
        .context = context,
        .random = {seed},
        .tasks = g_ptr_array_new(),
        .text = g_string_new(NULL),
    };
    return vm;
}

void script_vm_set_girth(ScriptVm *vm, double girth) {
    vm->girth = girth;
}

void script_vm_free(ScriptVm *vm) {
    if (!vm)
        return;
    while (vm->tasks->len > 0)
        script_task_free(vm, vm->tasks->pdata[vm->tasks->len - 1]);
    collector_free_all(&vm->heap);
    fault_clear(&vm->fault);
    g_ptr_array_unref(vm->heap.large_objects);
    g_ptr_array_unref(vm->tasks);
    g_string_free(vm->text, true);
    g_free(vm->profile);
    g_free(vm);
}

const ScriptProgram *script_vm_program(const ScriptVm *vm) {
    return vm->program;
}

void script_vm_set_tick(ScriptVm *vm, int64_t tick) {
    vm->tick = tick;
}

void script_vm_set_unit_count(ScriptVm *vm, size_t unit_count) {
    vm->heap.limit_bytes = BASE_HEAP_BYTES + (int64_t)unit_count * HEAP_BYTES_PER_UNIT;
}

int64_t script_vm_heap_bytes(const ScriptVm *vm) {
    return vm->heap.live_bytes + vm->heap.allocated_bytes;
}

void script_vm_start_profile(ScriptVm *vm) {
    if (!vm->profile)
        vm->profile = g_new0(int64_t, script_function_count(vm->program) + 1);
    vm_note_watching(vm);
}

int64_t script_vm_profiled_fuel(const ScriptVm *vm, const ScriptFunction *function) {
    return vm->profile ? vm->profile[function->index] : 0;
}
