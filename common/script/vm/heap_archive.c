#include "common/script/vm/heap_archive.h"

#include "common/base/limits.h"
#include "common/script/vm/map.h"

#include "common/base/memory.h"
#include <string.h>

enum { NIL_REFERENCE, NEW_REFERENCE }; // any other is an object's number plus 1

#define MAX_LOADED_BYTES ((HEAP_OVERDRAFT + 1) * (BASE_HEAP_BYTES + (int64_t)MAX_MATCH_UNITS * HEAP_BYTES_PER_UNIT))

static void *refuse(const Visit *visit, const char *what) {
    archive_fail(visit->archive, "a saved program has %s", what);
    return NULL;
}

// A literal takes no room on the heap, so it must be one again after loading.
static ScriptObject *visit_string(Visit *visit, String *string) {
    Archive *archive = visit->archive;
    const bool is_literal = archive_value(archive, "script.string.is_literal", string && string->literal, 0, 1);
    const size_t size = archive_count(archive, "script.string.size", string ? string->size : 0, MAX_LOADED_BYTES);
    if (string) {
        archive_bytes(archive, "script.string.text", string->text, size);
        return &string->object;
    }
    string = string_allocate(visit->vm, size, 0);
    memset(string->text, 0, size);
    archive_bytes(archive, "script.string.text", string->text, size);
    if (!g_utf8_validate_len(string->text, size, NULL))
        return refuse(visit, "a string that is not UTF-8");
    string->object.count = (uint32_t)count_characters(string->text, size);
    String *literal = is_literal ? g_hash_table_lookup(visit->vm->program->literals, string->text) : NULL;
    return literal ? &literal->object : &string->object;
}

static ScriptObject *visit_instance(Visit *visit, ScriptObject *instance) {
    Archive *archive = visit->archive;
    const ScriptProgram *program = visit->vm->program;
    const int64_t index =
        archive_value(archive, "script.instance.class", instance ? instance->type->definition->index : 0, 0,
                      (int64_t)script_class_count(program) - 1);
    if (!instance)
        instance = instance_make(visit->vm, script_class_at(program, index)->type);
    if (type_is_module(instance->type)) {
        ARCHIVE(archive, "script.module.handle", fields_of(instance)[MODULE_HANDLE_SLOT].handle);
        ARCHIVE_IN(archive, "script.module.generation", instance->count, 0, INT32_MAX);
    }
    return instance;
}

static ScriptObject *visit_action(Visit *visit, Action *action) {
    const GPtrArray *natives = visit->vm->program->natives;
    const int64_t id =
        archive_value(visit->archive, "script.action.native", action ? action->native->saved_id : 0, 0, UINT32_MAX);
    for (guint i = 0; !action && i < natives->len; i++) {
        const Native *native = natives->pdata[i];
        if (native->saved_id == id && native->result->kind == SCRIPT_TYPE_ACTION)
            action = action_make(visit->vm, native);
    }
    if (!action)
        return refuse(visit, "an action that this game does not know");
    ARCHIVE_IN(visit->archive, "script.action.is_done", action->is_done, 0, 1);
    return &action->object;
}

static ScriptObject *visit_message(Visit *visit, Message *message) {
    const GPtrArray *events = visit->vm->program->events;
    const int64_t id =
        archive_value(visit->archive, "script.message.event", message ? message->event->saved_id : 0, 0, UINT32_MAX);
    for (guint i = 0; !message && i < events->len; i++) {
        const ScriptEvent *event = events->pdata[i];
        if (event->saved_id == id)
            message = message_make(visit->vm, event);
    }
    return message ? &message->object : refuse(visit, "an event that it does not declare");
}

// What is needed to make the object, which is NULL when loading.
static ScriptObject *visit_shell(Visit *visit, const ScriptType *type, ScriptObject *object) {
    switch (type->kind) {
    case SCRIPT_TYPE_STRING:
        return visit_string(visit, (String *)object);
    case SCRIPT_TYPE_LIST:
        return object ? object : &list_make(visit->vm, type, 0)->object;
    case SCRIPT_TYPE_MAP:
        return object ? object : &map_make(visit->vm, type)->object;
    case SCRIPT_TYPE_ACTION:
        return visit_action(visit, (Action *)object);
    case SCRIPT_TYPE_MESSAGE:
        return visit_message(visit, (Message *)object);
    default:
        return visit_instance(visit, object);
    }
}

static uint32_t literal_of(const ScriptObject *object) {
    return object->type->kind == SCRIPT_TYPE_STRING ? ((const String *)object)->literal : 0;
}

static uint32_t number_of(const Visit *visit, const ScriptObject *object) {
    return literal_of(object) ? visit->literal_numbers[literal_of(object)] : object->mark;
}

static void set_number(const Visit *visit, ScriptObject *object, uint32_t number) {
    if (literal_of(object))
        visit->literal_numbers[literal_of(object)] = number;
    else
        object->mark = number & INT32_MAX;
}

static void save_reference(Visit *visit, const ScriptType *type, ScriptObject *object) {
    const uint32_t reference = object ? number_of(visit, object) + NEW_REFERENCE : NIL_REFERENCE;
    archive_value(visit->archive, "script.reference", reference, 0, UINT32_MAX);
    if (reference != NEW_REFERENCE)
        return;
    g_ptr_array_add(visit->objects, visit_shell(visit, type, object));
    set_number(visit, object, visit->objects->len);
}

static bool is_of_type(const ScriptObject *object, const ScriptType *type) {
    if (object->type->kind != type->kind)
        return false;
    if (type->definition)
        return script_class_descends(object->type->definition, type->definition);
    return object->type == type || !type->element;
}

static ScriptObject *load_reference(Visit *visit, const ScriptType *type) {
    GPtrArray *objects = visit->objects;
    const int64_t reference = archive_value(visit->archive, "script.reference", 0, 0, objects->len + NEW_REFERENCE);
    if (reference == NIL_REFERENCE || !archive_ok(visit->archive))
        return NULL;
    ScriptObject *object = reference == NEW_REFERENCE ? visit_shell(visit, type, NULL) : objects->pdata[reference - 2];
    if (!object)
        return NULL;
    if (reference == NEW_REFERENCE) {
        g_ptr_array_add(objects, object);
        visit->loaded_bytes += object_bytes(object);
    }
    if (visit->loaded_bytes > MAX_LOADED_BYTES)
        return refuse(visit, "more than any heap holds");
    return is_of_type(object, type) ? object : refuse(visit, "a value of the wrong type");
}

void visit_reference(Visit *visit, const ScriptType *type, ScriptObject **reference) {
    if (visit->is_loading)
        *reference = load_reference(visit, type);
    else
        save_reference(visit, type, *reference);
}

static void visit_optional(Visit *visit, const ScriptType *type, ScriptValue *value) {
    if (type->is_object) {
        visit_reference(visit, type->element, &value->object);
        return;
    }
    if (type_has_spare_zero(type->element)) {
        visit_value(visit, type->element, value);
        return;
    }
    if (visit->is_loading)
        clear_value(value, type->slots);
    if (ARCHIVE_IN(visit->archive, "script.is_present", value[type->slots - 1].integer, 0, 1))
        visit_value(visit, type->element, value);
}

void visit_value(Visit *visit, const ScriptType *type, ScriptValue *value) {
    Archive *archive = visit->archive;
    switch (type->kind) {
    case SCRIPT_TYPE_INT:
        ARCHIVE(archive, "script.int", value->integer);
        break;
    case SCRIPT_TYPE_HANDLE:
        ARCHIVE(archive, "script.handle", value->handle);
        break;
    case SCRIPT_TYPE_BOOL:
    case SCRIPT_TYPE_NIL:
        ARCHIVE_IN(archive, "script.bool", value->integer, 0, type->kind == SCRIPT_TYPE_BOOL);
        break;
    case SCRIPT_TYPE_ENUM:
        ARCHIVE_IN(archive, "script.enum", value->integer, 0, (int64_t)type->case_count - 1);
        break;
    case SCRIPT_TYPE_NUM:
    case SCRIPT_TYPE_VEC:
        for (size_t i = 0; i < type->slots; i++)
            archive_double(archive, "script.num", &value[i].number);
        break;
    case SCRIPT_TYPE_OPTIONAL:
        visit_optional(visit, type, value);
        break;
    default:
        visit_reference(visit, type, &value->object);
        if (!value->object)
            refuse(visit, "nil where a value must be");
    }
}

static void visit_variables(Visit *visit, ScriptVariables variables, ScriptValue *slots) {
    for (uint32_t i = 0; i < variables.count; i++)
        visit_value(visit, variables.items[i].type, &slots[variables.items[i].slot]);
}

// Any object field may be nil, since its init may not have finished; reading one checks for that.
static void visit_fields(Visit *visit, ScriptObject *instance) {
    const ScriptClass *definition = instance->type->definition;
    for (uint32_t i = 0; i < definition->fields.count; i++) {
        const ScriptVariable *field = &definition->fields.items[i];
        if (field->type->is_object)
            visit_reference(visit, type_unwrapped(field->type), &fields_of(instance)[field->slot].object);
        else
            visit_value(visit, field->type, &fields_of(instance)[field->slot]);
    }
    if (definition->root == SCRIPT_ROOT_NONE)
        return;
    ScriptObject **successor = &fields_of(instance)[MODULE_SUCCESSOR_SLOT].object;
    visit_reference(visit, script_root_module(visit->vm->program, definition->root)->type, successor);
    if (*successor && (*successor)->count <= instance->count)
        refuse(visit, "modules that replace one another in a circle");
}

static void visit_items(Visit *visit, List *list) {
    const ScriptType *item_type = list->object.type->element;
    const size_t count =
        archive_count(visit->archive, "script.list.count", list->object.count, MAX_LOADED_BYTES / SLOT_BYTES);
    if (visit->is_loading) {
        if (count > list->capacity)
            list_set_capacity(list, count);
        list->object.count = (uint32_t)count;
        visit->loaded_bytes += object_bytes(&list->object);
    }
    for (size_t i = 0; i < count; i++)
        visit_value(visit, item_type, &list->items[i * item_type->slots]);
}

static void load_entry(Visit *visit, Map *map) {
    const ScriptType *type = map->object.type;
    ScriptValue key[SCRIPT_VALUE_MAX_SLOTS] = {0};
    map->last_stamp += archive_value(visit->archive, "script.map.gap", 0, 0, MAX_MAP_STAMP);
    visit_value(visit, type->key, key);
    if (!archive_ok(visit->archive) || map->last_stamp >= MAX_MAP_STAMP || map_find(visit->vm->program, map, key)) {
        refuse(visit, "a map whose keys are repeated or out of order");
        return;
    }
    visit_value(visit, type->element, &map_append(visit->vm->program, map, key)[map->key_slots]);
}

// Stamps are stored as the gaps between them, which are mostly 0.
static void visit_entries(Visit *visit, Map *map) {
    Archive *archive = visit->archive;
    const ScriptType *type = map->object.type;
    const size_t count = archive_count(archive, "script.map.count", map->object.count, MAX_MAP_ENTRIES);
    uint64_t stamp = 0;
    uint64_t hint = 0;
    for (size_t i = 0; visit->is_loading && i < count && archive_ok(archive); i++)
        load_entry(visit, map);
    for (size_t i = 0; !visit->is_loading && i < count; i++) {
        const uint64_t stamp_before = stamp;
        ScriptValue *entry = map_next(map, &stamp, &hint);
        archive_value(archive, "script.map.gap", (int64_t)(stamp - stamp_before - 1), 0, MAX_MAP_STAMP);
        visit_value(visit, type->key, entry);
        visit_value(visit, type->element, &entry[map->key_slots]);
    }
    const int64_t least = (int64_t)MIN(map->last_stamp, MAX_MAP_STAMP);
    ARCHIVE_IN(archive, "script.map.last_stamp", map->last_stamp, least, MAX_MAP_STAMP);
}

static void visit_action_contents(Visit *visit, Action *action) {
    visit_variables(visit, action->native->arguments, action->arguments);
    if (action->is_done)
        visit_value(visit, action->object.type->element, &action->result);
}

G_ALWAYS_INLINE static inline void prefetch_object(const Visit *visit, guint index) {
    memory_prefetch(visit->objects->pdata[MIN(index, visit->objects->len - 1)], CACHE_LINE_BYTES);
}

void visit_contents(Visit *visit) {
    for (guint i = 0; i < visit->objects->len && archive_ok(visit->archive); i++) {
        ScriptObject *object = visit->objects->pdata[i];
        prefetch_object(visit, i + PREFETCH_DISTANCE);
        const ScriptTypeKind kind = object->type->kind;
        if (kind == SCRIPT_TYPE_CLASS)
            visit_fields(visit, object);
        else if (kind == SCRIPT_TYPE_LIST)
            visit_items(visit, (List *)object);
        else if (kind == SCRIPT_TYPE_MAP)
            visit_entries(visit, (Map *)object);
        else if (kind == SCRIPT_TYPE_ACTION)
            visit_action_contents(visit, (Action *)object);
        else if (kind == SCRIPT_TYPE_MESSAGE)
            visit_variables(visit, ((Message *)object)->event->parameters, ((Message *)object)->arguments);
    }
    for (guint i = 0; i < visit->objects->len && !visit->is_loading; i++) {
        prefetch_object(visit, i + PREFETCH_DISTANCE);
        set_number(visit, visit->objects->pdata[i], 0);
    }
}
