#include "common/script/vm/objects.h"

#include "common/script/vm/frames.h"
#include "common/script/vm/values.h"

static ScriptObject *counted(ScriptVm *vm, ScriptObject *object) {
    vm->heap.allocated_bytes += object_bytes(object);
    return object;
}

ScriptObject *script_string_new(ScriptVm *vm, const char *text) {
    const size_t size = strlen(text);
    String *string = string_allocate(vm, size, count_characters(text, size));
    memcpy(string->text, text, size);
    return counted(vm, &string->object);
}

const char *script_string_text(const ScriptObject *string) {
    return ((const String *)string)->text;
}

ScriptObject *script_list_new(ScriptVm *vm, const ScriptType *type) {
    return counted(vm, &list_make(vm, type, 0)->object);
}

void script_list_push(ScriptVm *vm, ScriptObject *list, const ScriptValue *item) {
    const size_t width = list->type->element->slots;
    list_grow((List *)list);
    copy_value(&((List *)list)->items[list->count++ * width], item, width);
    vm->heap.allocated_bytes += (int64_t)width * SLOT_BYTES;
}

size_t script_list_count(const ScriptObject *list) {
    return list->count;
}

ScriptObject *script_instance_new(ScriptVm *vm, const ScriptClass *module, uint64_t handle) {
    ScriptObject *instance = counted(vm, instance_make(vm, module->type));
    fields_of(instance)[MODULE_HANDLE_SLOT].handle = handle;
    return instance;
}

ScriptObject *script_instance_replace(ScriptVm *vm, ScriptObject *instance, const ScriptClass *module) {
    ScriptObject *successor = script_instance_new(vm, module, script_instance_handle(instance));
    successor->count = instance->count + 1;
    fields_of(instance)[MODULE_SUCCESSOR_SLOT].object = successor;
    return successor;
}

uint64_t script_instance_handle(const ScriptObject *instance) {
    return ((const Instance *)instance)->fields[MODULE_HANDLE_SLOT].handle;
}

const ScriptClass *script_instance_module(const ScriptObject *instance) {
    return instance->type->definition;
}

ScriptObject *script_message_new(ScriptVm *vm, const ScriptEvent *event, const ScriptValue *arguments) {
    Message *message = message_make(vm, event);
    if (event->parameters.slots > 0)
        memcpy(message->arguments, arguments, event->parameters.slots * sizeof *arguments);
    return counted(vm, &message->object);
}

const ScriptEvent *script_message_event(const ScriptObject *message) {
    return ((const Message *)message)->event;
}

static void finish(ScriptVm *vm, Action *action, ScriptValue result) {
    if (action->is_done)
        return;
    action->is_done = true;
    action->result = result;
    while (action->waiters) {
        ScriptTask *task = action->waiters;
        task_await(task, action); // which takes it off the list, now that the action is done
        vm->host->wake(vm->context, task);
    }
}

// A forged save can hand the host an action of another type than it expects; that one then fails.
void script_action_finish(ScriptVm *vm, ScriptObject *action, bool success) {
    finish(vm, (Action *)action, (ScriptValue){.integer = success && action->type->element->kind == SCRIPT_TYPE_BOOL});
}

void script_action_finish_with(ScriptVm *vm, ScriptObject *action, ScriptObject *instance) {
    const ScriptClass *wanted = type_unwrapped(action->type->element)->definition;
    const bool fits = instance && wanted && script_class_descends(instance->type->definition, wanted);
    finish(vm, (Action *)action, (ScriptValue){.object = fits ? instance : NULL});
}

void script_action_prefetch_waiter(const ScriptObject *action) {
    if (action)
        script_task_prefetch(((const Action *)action)->waiters);
}

bool script_action_is_done(const ScriptObject *action) {
    return ((const Action *)action)->is_done;
}

int32_t script_action_api_id(const ScriptObject *action) {
    return ((const Action *)action)->native->api_id;
}
