#include "common/script/vm/migration_state.h"

#include "common/script/vm/frames.h"
#include "common/script/vm/map.h"
#include "common/script/vm/objects.h"

typedef struct {
    ScriptObject *instance;
    const ScriptFunction *init;
    const FirstValue *code;
} UnsetField;

// ---- Pairing by name. The layer counts, since a colony's names may hide the stock's.

static char *class_key(const ScriptClass *definition) {
    return g_strdup_printf("%d %d %s", definition->layer, definition->root, definition->name);
}

static char *function_key(const ScriptFunction *function) {
    return g_strdup_printf("%d %d %s", function->span.file->layer, function->kind, function->full_name);
}

static void pair_declarations(ScriptMigration *migration) {
    const ScriptProgram *old = migration->old_vm->program;
    const ScriptProgram *program = migration->vm->program;
    g_autoptr(GHashTable) classes = g_hash_table_new_full(text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) functions = g_hash_table_new_full(text_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < program->classes->len; i++)
        g_hash_table_insert(classes, class_key(program->classes->pdata[i]), program->classes->pdata[i]);
    for (guint i = 0; i < program->functions->len; i++)
        g_hash_table_insert(functions, function_key(program->functions->pdata[i]), program->functions->pdata[i]);
    for (guint i = 0; i < old->classes->len; i++) {
        g_autofree char *key = class_key(old->classes->pdata[i]);
        migration->classes[i] = i < SCRIPT_ROOT_NONE ? program->classes->pdata[i] : g_hash_table_lookup(classes, key);
    }
    for (guint i = 0; i < old->functions->len; i++) {
        g_autofree char *key = function_key(old->functions->pdata[i]);
        migration->functions[i] = g_hash_table_lookup(functions, key);
    }
}

ScriptMigration *script_migration_new(const ScriptVm *old_vm, ScriptVm *new_vm) {
    ScriptMigration *migration = g_new(ScriptMigration, 1);
    *migration = (ScriptMigration){
        .old_vm = old_vm,
        .vm = new_vm,
        .classes = g_new(const ScriptClass *, script_class_count(old_vm->program)),
        .functions = g_new(const ScriptFunction *, script_function_count(old_vm->program)),
        .copies = g_hash_table_new(NULL, NULL),
        .unfilled = g_ptr_array_new(),
        .unset_fields = g_array_new(false, false, sizeof(UnsetField)),
    };
    pair_declarations(migration);
    new_vm->tick = old_vm->tick;
    new_vm->girth = old_vm->girth;
    new_vm->random = old_vm->random;
    new_vm->heap.limit_bytes = old_vm->heap.limit_bytes;
    new_vm->heap.wants_collection = true; // which counts what has come over
    return migration;
}

void script_migration_free(ScriptMigration *migration) {
    migration->vm->last_instruction = NULL;
    vm_note_watching(migration->vm);
    g_free(migration->classes);
    g_free(migration->functions);
    g_hash_table_unref(migration->copies);
    g_ptr_array_unref(migration->unfilled);
    g_array_unref(migration->unset_fields);
    g_free(migration);
}

static const ScriptVariable *find_variable(ScriptVariables variables, const char *name) {
    for (uint32_t i = 0; i < variables.count; i++)
        if (g_str_equal(variables.items[i].name, name))
            return &variables.items[i];
    return NULL;
}

// ---- Objects. Each is made when it is first met and filled later, so that a long chain needs no deep recursion.

static ScriptObject *make_instance(const ScriptMigration *migration, const ScriptObject *old) {
    const ScriptClass *definition = old->type->definition;
    while (definition && !migration->classes[definition->index])
        definition = definition->parent;
    if (!definition)
        return NULL;
    ScriptObject *instance = instance_make(migration->vm, migration->classes[definition->index]->type);
    if (type_is_module(instance->type)) {
        instance->count = old->count;
        fields_of(instance)[MODULE_HANDLE_SLOT].handle = script_instance_handle(old);
    }
    return instance;
}

static ScriptObject *make_action(const ScriptMigration *migration, const Action *old) {
    const GPtrArray *natives = migration->vm->program->natives;
    guint index = 0;
    while (((const Native *)natives->pdata[index])->api_id != old->native->api_id)
        index++;
    Action *action = action_make(migration->vm, natives->pdata[index]);
    action->is_done = old->is_done;
    return &action->object;
}

// `type` is needed for a list or a map.
static ScriptObject *make_copy(const ScriptMigration *migration, const ScriptObject *old, const ScriptType *type) {
    switch (old->type->kind) {
    case SCRIPT_TYPE_STRING:
        return script_string_new(migration->vm, script_string_text(old));
    case SCRIPT_TYPE_LIST:
        return &list_make(migration->vm, type, 0)->object;
    case SCRIPT_TYPE_MAP:
        return &map_make(migration->vm, type)->object;
    case SCRIPT_TYPE_ACTION:
        return make_action(migration, (const Action *)old);
    default:
        return make_instance(migration, old);
    }
}

static ScriptObject *copy_of(ScriptMigration *migration, ScriptObject *old, const ScriptType *type) {
    ScriptObject *copy = g_hash_table_lookup(migration->copies, old);
    if (copy)
        return copy;
    copy = make_copy(migration, old, type);
    if (copy) {
        g_hash_table_insert(migration->copies, old, copy);
        g_ptr_array_add(migration->unfilled, old);
    }
    return copy;
}

static bool migrate_reference(ScriptMigration *migration, ScriptObject *old, const ScriptType *type, ScriptValue *to) {
    // A collection is shared, so all who hold it must agree on its type.
    if (!type->definition && !g_str_equal(old->type->name, type->name))
        return false;
    ScriptObject *copy = copy_of(migration, old, type);
    const bool fits = copy && (type->definition ? script_class_descends(copy->type->definition, type->definition)
                                                : copy->type == type);
    to->object = fits ? copy : NULL;
    return fits;
}

static bool migrate_case(const char *name, const ScriptType *type, ScriptValue *to) {
    for (uint32_t i = 0; i < type->case_count; i++) {
        if (g_str_equal(type->cases[i], name)) {
            to->integer = i;
            return true;
        }
    }
    return false;
}

// Neither type is optional.
static bool migrate_present(ScriptMigration *migration, const ScriptType *old_type, const ScriptValue *from,
                            const ScriptType *type, ScriptValue *to) {
    if (old_type->kind == SCRIPT_TYPE_INT && type->kind == SCRIPT_TYPE_NUM) {
        to->number = (double)from->integer;
        return true;
    }
    if (old_type->kind != type->kind)
        return false;
    if (type->is_object)
        return migrate_reference(migration, from->object, type, to);
    if (!g_str_equal(old_type->name, type->name))
        return false;
    if (type->kind == SCRIPT_TYPE_ENUM)
        return migrate_case(old_type->cases[from->integer], type, to);
    copy_value(to, from, type->slots);
    return true;
}

bool migrate_value(ScriptMigration *migration, const ScriptType *old_type, const ScriptValue *from,
                   const ScriptType *type, ScriptValue *to) {
    const bool is_optional = type->kind == SCRIPT_TYPE_OPTIONAL;
    clear_value(to, type->slots);
    if ((old_type->kind == SCRIPT_TYPE_OPTIONAL || old_type->is_object) && !from[old_type->slots - 1].handle)
        return is_optional;
    if (!migrate_present(migration, type_unwrapped(old_type), from, type_unwrapped(type), to))
        return false;
    if (is_optional && !type_has_spare_zero(type->element))
        to[type->slots - 1].integer = 1;
    return true;
}

static bool migrate_arguments(ScriptMigration *migration, ScriptVariables old, const ScriptValue *from,
                              ScriptVariables variables, ScriptValue *to) {
    bool fit = old.count == variables.count;
    for (uint32_t i = 0; fit && i < old.count; i++)
        fit = migrate_value(migration, old.items[i].type, &from[old.items[i].slot], variables.items[i].type,
                            &to[variables.items[i].slot]);
    return fit;
}

// Only the host holds messages, and they never change, so each use may have a copy of its own.
static ScriptObject *migrate_message(ScriptMigration *migration, const Message *old) {
    const GPtrArray *events = migration->vm->program->events;
    for (guint i = events->len; i-- > 0;) {
        const ScriptEvent *event = events->pdata[i];
        if (event->api_id != old->event->api_id || !g_str_equal(event->name, old->event->name))
            continue;
        g_autofree ScriptValue *arguments = g_new(ScriptValue, event->parameters.slots + 1);
        if (migrate_arguments(migration, old->event->parameters, old->arguments, event->parameters, arguments))
            return script_message_new(migration->vm, event, arguments);
    }
    return NULL;
}

ScriptObject *script_migrate_object(ScriptMigration *migration, ScriptObject *object) {
    if (!object)
        return NULL;
    return object->type->kind == SCRIPT_TYPE_MESSAGE ? migrate_message(migration, (const Message *)object)
                                                     : copy_of(migration, object, NULL);
}

// ---- Contents

static void note_unset(ScriptMigration *migration, ScriptObject *instance, uint32_t slot) {
    for (const ScriptClass *owner = instance->type->definition; owner && owner->init; owner = owner->parent) {
        for (const FirstValue *code = owner->init->code->first_values; code; code = code->next) {
            if (code->slot == slot) {
                const UnsetField unset = {instance, owner->init, code};
                g_array_append_val(migration->unset_fields, unset);
                return;
            }
        }
    }
}

static void fill_instance(ScriptMigration *migration, ScriptObject *old, ScriptObject *instance) {
    const ScriptVariables fields = instance->type->definition->fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const ScriptVariable *field = &fields.items[i];
        const ScriptVariable *old_field = find_variable(old->type->definition->fields, field->name);
        if (!old_field || !migrate_value(migration, old_field->type, &fields_of(old)[old_field->slot], field->type,
                                         &fields_of(instance)[field->slot]))
            note_unset(migration, instance, field->slot);
    }
    if (type_is_module(instance->type))
        fields_of(instance)[MODULE_SUCCESSOR_SLOT].object =
            script_migrate_object(migration, fields_of(old)[MODULE_SUCCESSOR_SLOT].object);
}

static void fill_list(ScriptMigration *migration, const List *old, ScriptObject *list) {
    const ScriptType *old_type = old->object.type->element;
    ScriptValue item[SCRIPT_VALUE_MAX_SLOTS];
    for (size_t i = 0; i < old->object.count; i++)
        if (migrate_value(migration, old_type, &old->items[i * old_type->slots], list->type->element, item))
            script_list_push(migration->vm, list, item);
}

// Entries keep their stamps, for the sake of loops that are under way.
static void fill_map(ScriptMigration *migration, const Map *old, Map *map) {
    const ScriptType *old_type = old->object.type;
    const ScriptType *type = map->object.type;
    ScriptValue key[SCRIPT_VALUE_MAX_SLOTS];
    ScriptValue value[SCRIPT_VALUE_MAX_SLOTS];
    uint64_t stamp = 0;
    uint64_t hint = 0;
    for (const ScriptValue *entry; old->object.count > 0 && (entry = map_next(old, &stamp, &hint));) {
        map->last_stamp = stamp - 1;
        if (migrate_value(migration, old_type->key, entry, type->key, key) &&
            migrate_value(migration, old_type->element, &entry[old->key_slots], type->element, value))
            copy_value(&map_append(migration->vm->program, map, key)[map->key_slots], value, type->element->slots);
    }
    map->last_stamp = old->last_stamp;
}

// The API's types are the same in every program, so these always fit.
static void fill_action(ScriptMigration *migration, const Action *old, Action *action) {
    migrate_arguments(migration, old->native->arguments, old->arguments, action->native->arguments, action->arguments);
    migrate_value(migration, old->object.type->element, &old->result, action->object.type->element, &action->result);
}

void script_migration_copy_contents(ScriptMigration *migration) {
    for (guint i = 0; i < migration->unfilled->len; i++) {
        ScriptObject *old = migration->unfilled->pdata[i];
        ScriptObject *copy = g_hash_table_lookup(migration->copies, old);
        const ScriptTypeKind kind = old->type->kind;
        if (kind == SCRIPT_TYPE_CLASS)
            fill_instance(migration, old, copy);
        else if (kind == SCRIPT_TYPE_LIST)
            fill_list(migration, (const List *)old, copy);
        else if (kind == SCRIPT_TYPE_MAP)
            fill_map(migration, (const Map *)old, (Map *)copy);
        else if (kind == SCRIPT_TYPE_ACTION)
            fill_action(migration, (const Action *)old, (Action *)copy);
    }
}

// It runs that field's part of the init, which reads none of the init's parameters.
ScriptTask *script_migration_next_first_value(ScriptMigration *migration) {
    if (migration->next_unset_field == migration->unset_fields->len)
        return NULL;
    const UnsetField *unset = &g_array_index(migration->unset_fields, UnsetField, migration->next_unset_field++);
    g_autofree ScriptValue *zeros = g_new0(ScriptValue, unset->init->parameters.slots + 1);
    ScriptTask *task = script_task_new(migration->vm, unset->init, unset->instance, zeros);
    migration->vm->last_instruction = task->at + unset->code->end;
    vm_note_watching(migration->vm);
    task->at += unset->code->begin;
    return task;
}
