// Objects, time, chance, and all that goes through the host.
#include "common/base/units.h"
#include "common/rules/amounts.h"
#include "common/script/vm/frames.h"
#include "common/script/vm/objects.h"
#include "common/script/vm/services.h"
#include "common/script/vm/values.h"

#include <inttypes.h>

SERVICE(unhandled_case) {
    vm_fault(vm, "this match does not handle the value; add its case, or 'else => { }'");
}

SERVICE(unreachable) {
    vm_fault(vm, "the program was loaded in a state that it could not have reached");
}

SERVICE(new_object) {
    if (heap_take_object(vm, OBJECT_BYTES + (int64_t)with.type->definition->fields.slots * SLOT_BYTES))
        slots->object = instance_make(vm, with.type);
}

SERVICE(equal) {
    slots->integer = values_equal(vm, with.type, slots, &slots[with.type->slots]);
}

SERVICE(random) {
    slots->number = random_fraction(&vm->random);
}

SERVICE(random_int) {
    if (slots->integer > 0)
        slots->handle = random_below(&vm->random, slots->handle);
    else
        vm_fault(vm, "randomInt needs a count above 0, not %" PRId64, slots->integer);
}

SERVICE(tick) {
    slots->integer = vm->tick;
}

SERVICE(time) {
    slots->number = in_seconds(vm->tick);
}

static ScriptCall begin_call(ScriptVm *vm) {
    return (ScriptCall){vm, vm->context, vm->task, .api_id = SCRIPT_NO_API_ID};
}

static void fault_no_world(ScriptVm *vm, const char *what) {
    vm_fault(vm, "'%s' needs a world, and this program runs without one", what);
}

static void call_native(ScriptVm *vm, const Native *native, ScriptCall *call) {
    const ScriptNative function = vm->host->natives ? vm->host->natives[native->api_id] : NULL;
    if (!function) {
        fault_no_world(vm, native->name);
        return;
    }
    call->api_id = native->api_id;
    call->result_type = native->result;
    function(call);
    vm->fuel -= native->fuel + call->fuel;
}

void perform_action(ScriptVm *vm, Action *action) {
    ScriptCall call = begin_call(vm);
    call.arguments = action->arguments;
    call.action = &action->object;
    call_native(vm, action->native, &call);
}

// A unit must take orders even when the heap is full, so only the overdraft limits actions.
static ScriptObject *begin_action(ScriptVm *vm, const Native *native, const ScriptValue *arguments) {
    Heap *heap = &vm->heap;
    if (heap->live_bytes + heap->allocated_bytes > HEAP_OVERDRAFT * heap->limit_bytes) {
        heap_fault_full(vm);
        return NULL;
    }
    Action *action = action_make(vm, native);
    memcpy(action->arguments, arguments, native->arguments.slots * sizeof *arguments);
    heap->allocated_bytes += object_bytes(&action->object);
    perform_action(vm, action);
    return &action->object;
}

SERVICE(native) {
    const ScriptType *result = with.native->result;
    if (result->kind == SCRIPT_TYPE_ACTION) {
        slots->object = begin_action(vm, with.native, slots);
        return;
    }
    const int64_t allocated_before = vm->heap.allocated_bytes;
    ScriptCall call = begin_call(vm);
    call.arguments = slots;
    call_native(vm, with.native, &call);
    if (result->slots > 0)
        copy_value(slots, call.result, result->slots);
    if (result->is_object && vm->heap.allocated_bytes > allocated_before)
        heap_take(vm, 0);
}

SERVICE(action_done) {
    slots->integer = ((Action *)slots->object)->is_done;
}

static void await_until(ScriptVm *vm, ScriptValue *slots, int64_t deadline) {
    Action *action = (Action *)slots->object;
    if (action->is_done || deadline <= vm->tick) {
        *slots = action->result;
        return;
    }
    task_await(vm->task, action);
    vm->task->deadline = deadline;
    vm->exit = EXIT_WAIT;
}

SERVICE(await) {
    await_until(vm, slots, SCRIPT_NO_DEADLINE);
}

// To the nearest tick, but any wait at all lasts one.
SERVICE(await_within) {
    const double ticks = slots[1].number * TICKS_PER_SECOND;
    if (ticks >= INT32_MAX)
        await_until(vm, slots, SCRIPT_NO_DEADLINE);
    else
        await_until(vm, slots, vm->tick + (ticks > 0 ? MAX(1, (int64_t)round(ticks)) : 0));
}

SERVICE(new_formation) {
    if (!vm->host->create_formation) {
        fault_no_world(vm, with.type->name);
        return;
    }
    service_new_object(vm, slots, with);
    if (vm->exit == EXIT_FAULT)
        return;
    ScriptCall call = begin_call(vm);
    const uint64_t handle = vm->host->create_formation(&call, slots->object);
    fields_of(slots->object)[MODULE_HANDLE_SLOT].handle = handle;
    vm->fuel -= call.fuel;
}

// A unit whose module has been replaced by one without this algorithm ignores the command.
static void command(ScriptVm *vm, const ScriptValue *slots, const ScriptFunction *declared,
                    void (*callback)(ScriptCall *, ScriptTask *)) {
    ScriptObject *target = instance_newest(slots->object);
    if (!callback) {
        fault_no_world(vm, declared->name);
        return;
    }
    if (!script_class_descends(target->type->definition, declared->code->original->owner))
        return;
    const Instruction *entry = target->type->methods[declared->code->method_slot];
    ScriptCall call = begin_call(vm);
    callback(&call, script_task_new(vm, program_site(vm->program, entry)->function, target, &slots[1]));
    vm->fuel -= call.fuel;
}

SERVICE(start) {
    command(vm, slots, with.function, vm->host->start);
}

SERVICE(interrupt) {
    command(vm, slots, with.function, vm->host->interrupt);
}

SERVICE(send) {
    const uint32_t argument_slots = with.event->parameters.slots;
    if (!vm->host->send) {
        fault_no_world(vm, "send");
        return;
    }
    ScriptCall call = begin_call(vm);
    vm->host->send(&call, script_message_new(vm, with.event, slots), instance_newest(slots[argument_slots].object));
    vm->fuel -= call.fuel + argument_slots;
}

SERVICE(forward) {
    if (!vm->host->forward) {
        fault_no_world(vm, "forward");
        return;
    }
    ScriptCall call = begin_call(vm);
    vm->host->forward(&call);
    vm->fuel -= call.fuel;
}
