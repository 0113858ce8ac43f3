#include "common/script/vm/values.h"
#include "common/base/compare.h"

enum { MIN_OUTSIDE_ITEMS = 8 };

String *string_allocate(ScriptVm *vm, size_t size, size_t characters) {
    String *string = (String *)heap_new(vm, vm->program->string_type, sizeof(String) + size + 1);
    string->object.count = (uint32_t)characters;
    string->size = (uint32_t)size;
    string->literal = 0;
    string->hash = 0;
    string->text[size] = '\0';
    return string;
}

size_t count_characters(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += (text[i] & 0xC0) != 0x80;
    return count;
}

int64_t string_compare(ScriptVm *vm, const ScriptObject *a, const ScriptObject *b) {
    const String *first = (const String *)a;
    const String *second = (const String *)b;
    const size_t common = MIN(first->size, second->size);
    vm->fuel -= (int64_t)common / TEXT_BYTES_PER_FUEL;
    // A bankrupt task is about to fault, so a search through many long strings need not go on.
    const int order = vm_is_bankrupt(vm) ? 0 : memcmp(first->text, second->text, common + 1);
    return COMPARE(order, 0);
}

static bool strings_equal(ScriptVm *vm, const String *a, const String *b) {
    if (a->size != b->size)
        return false;
    vm->fuel -= a->size / TEXT_BYTES_PER_FUEL;
    return !vm_is_bankrupt(vm) && has_same_text(a, b);
}

ScriptObject *instance_make(ScriptVm *vm, const ScriptType *type) {
    const size_t size = type->definition->fields.slots * sizeof(ScriptValue);
    ScriptObject *instance = heap_new(vm, type, sizeof(Instance) + size);
    memset(fields_of(instance), 0, size);
    return instance;
}

ScriptObject *instance_newest(ScriptObject *instance) {
    ScriptObject *newest = instance;
    while (fields_of(newest)[MODULE_SUCCESSOR_SLOT].object)
        newest = fields_of(newest)[MODULE_SUCCESSOR_SLOT].object;
    while (instance != newest) {
        ScriptValue *successor = &fields_of(instance)[MODULE_SUCCESSOR_SLOT];
        instance = successor->object;
        successor->object = newest;
    }
    return newest;
}

List *list_make(ScriptVm *vm, const ScriptType *type, size_t capacity) {
    List *list = (List *)heap_new(vm, type, sizeof(List));
    const uint32_t width = type->element->slots;
    list->items = list->first_items;
    list->capacity = (uint32_t)G_N_ELEMENTS(list->first_items) / width;
    if (capacity > list->capacity)
        list_set_capacity(list, capacity);
    return list;
}

void list_set_capacity(List *list, size_t capacity) {
    const size_t item_size = list->object.type->element->slots * sizeof(ScriptValue);
    list->capacity = MAX(capacity, MIN_OUTSIDE_ITEMS);
    if (list->items != list->first_items) {
        list->items = g_realloc(list->items, list->capacity * item_size);
        return;
    }
    list->items = memcpy(g_malloc(list->capacity * item_size), list->first_items, list->object.count * item_size);
    pool_note_owner(list);
}

void list_grow(List *list) {
    if (list->object.count == list->capacity)
        list_set_capacity(list, 2 * list->capacity);
}

Action *action_make(ScriptVm *vm, const Native *native) {
    Action *action =
        (Action *)heap_new(vm, native->result, sizeof(Action) + native->arguments.slots * sizeof(ScriptValue));
    *action = (Action){action->object, .native = native};
    return action;
}

Message *message_make(ScriptVm *vm, const ScriptEvent *event) {
    const size_t size = sizeof(Message) + event->parameters.slots * sizeof(ScriptValue);
    Message *message = (Message *)heap_new(vm, vm->program->message_type, size);
    message->event = event;
    return message;
}

int64_t object_bytes(const ScriptObject *object) {
    const ScriptType *type = object->type;
    const int64_t count = object->count;
    switch (type->kind) {
    case SCRIPT_TYPE_STRING:
        return OBJECT_BYTES + ((const String *)object)->size;
    case SCRIPT_TYPE_LIST:
        return COLLECTION_BYTES + count * type->element->slots * SLOT_BYTES;
    case SCRIPT_TYPE_MAP:
        return COLLECTION_BYTES + count * (MAP_ENTRY_BYTES + (type->key->slots + type->element->slots) * SLOT_BYTES);
    case SCRIPT_TYPE_ACTION:
        return COLLECTION_BYTES + (int64_t)((const Action *)object)->native->arguments.slots * SLOT_BYTES;
    case SCRIPT_TYPE_MESSAGE:
        return OBJECT_BYTES + (int64_t)((const Message *)object)->event->parameters.slots * SLOT_BYTES;
    default:
        return OBJECT_BYTES + (int64_t)type->definition->fields.slots * SLOT_BYTES;
    }
}

// What stands for an object in comparisons: all the instances of one unit are the same unit.
static uint64_t identity_of(const ScriptType *type, ScriptValue value) {
    return type_is_module(type) ? fields_of(value.object)[MODULE_HANDLE_SLOT].handle : value.handle;
}

bool values_equal(ScriptVm *vm, const ScriptType *type, const ScriptValue *a, const ScriptValue *b) {
    if (type->kind == SCRIPT_TYPE_OPTIONAL) {
        const bool has_a = a[type->slots - 1].handle != 0;
        const bool has_b = b[type->slots - 1].handle != 0;
        if (!has_a || !has_b)
            return has_a == has_b;
        type = type->element;
    }
    switch (type->kind) {
    case SCRIPT_TYPE_NUM:
        return a->number == b->number;
    case SCRIPT_TYPE_VEC:
        return a[0].number == b[0].number && a[1].number == b[1].number;
    case SCRIPT_TYPE_STRING:
        return strings_equal(vm, (const String *)a->object, (const String *)b->object);
    default:
        return identity_of(type, *a) == identity_of(type, *b);
    }
}

// The same bits for 0 and -0, and for every NaN.
static uint64_t number_bits(double number) {
    return isnan(number) ? UINT64_MAX : (ScriptValue){.number = number + 0.0}.handle;
}

bool other_keys_equal(const ScriptType *type, const ScriptValue *a, const ScriptValue *b) {
    if (type->kind != SCRIPT_TYPE_NUM && type->kind != SCRIPT_TYPE_VEC)
        return identity_of(type, *a) == identity_of(type, *b);
    const size_t last = type->slots - 1;
    return number_bits(a[0].number) == number_bits(b[0].number) &&
           number_bits(a[last].number) == number_bits(b[last].number);
}

uint64_t other_key_digest(const ScriptProgram *program, const ScriptType *type, const ScriptValue *key) {
    if (type->kind == SCRIPT_TYPE_VEC)
        return random_mix(number_bits(key[0].number) ^ program->hash_seed) ^ number_bits(key[1].number);
    return type->kind == SCRIPT_TYPE_NUM ? number_bits(key->number) : identity_of(type, *key);
}
