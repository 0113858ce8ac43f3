#include "server/behaviour/debug/describe.h"

#include "server/behaviour/values.h"
#include "server/sim/knowledge.h"

#include <inttypes.h>

enum { ITEMS_SHOWN = 4, CHARACTERS_SHOWN = 120 };

static const Unit *body_of(const Runtime *runtime, const ScriptObject *instance) {
    return script_instance_module(instance)->root == SCRIPT_ROOT_UNIT
               ? world_unit(runtime->world, runtime->side, values_id(script_instance_handle(instance)))
               : NULL;
}

char *describe_instance(const Runtime *runtime, const ScriptObject *instance) {
    const ScriptClass *module = script_instance_module(instance);
    if (module->root != SCRIPT_ROOT_UNIT && module->root != SCRIPT_ROOT_FORMATION)
        return g_strdup(module->name);
    const Unit *body = body_of(runtime, instance);
    return g_strdup_printf(
        "%s %" PRIu64, body ? world_design(runtime->world, unit_colony(body), unit_design(body))->name : module->name,
        script_instance_handle(instance));
}

static void append_number(GString *text, const char *format, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, number));
}

static void append_vec(GString *text, const ScriptValue *vec) {
    // A place is told to a tenth of a metre; a direction needs more.
    const double size = fmax(fabs(vec[0].number), fabs(vec[1].number));
    const char *format = size >= 10 && size < 1e6 ? "%.1f" : "%.3g";
    for (size_t i = 0; i < 2; i++) {
        g_string_append(text, i == 0 ? "(" : ", ");
        append_number(text, format, vec[i].number);
    }
    g_string_append_c(text, ')');
}

static void append_string(GString *text, const char *string) {
    const char *end = string;
    for (int i = 0; *end && i < CHARACTERS_SHOWN; i++)
        end = g_utf8_next_char(end);
    g_string_append_printf(text, "\"%.*s%s\"", (int)(end - string), string, *end ? "…" : "");
}

static void append_value(GString *text, const Runtime *runtime, ScriptItem item, bool shows_items);

static void append_items(GString *text, const Runtime *runtime, const ScriptObject *collection,
                         const ScriptType *key_type) {
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ScriptItem));
    script_object_parts(collection, 0, ITEMS_SHOWN, items);
    g_string_append_c(text, '[');
    for (guint i = 0; i < items->len; i++) {
        const ScriptItem item = g_array_index(items, ScriptItem, i);
        g_string_append(text, i > 0 ? ", " : "");
        if (item.key) {
            append_value(text, runtime, (ScriptItem){.type = key_type, .value = item.key}, false);
            g_string_append(text, ": ");
        }
        append_value(text, runtime, item, false);
    }
    g_string_append_c(text, ']');
}

static void append_object(GString *text, const Runtime *runtime, ScriptItem item, bool shows_items) {
    const ScriptObject *object = item.value->object;
    if (item.type->kind == SCRIPT_TYPE_STRING) {
        append_string(text, script_string_text(object));
    } else if (item.type->kind == SCRIPT_TYPE_ACTION) {
        g_string_append_printf(text, "%s%s", script_action_name(object), script_action_is_done(object) ? " ✓" : "…");
    } else if (item.type->kind == SCRIPT_TYPE_CLASS) {
        g_autofree char *name = describe_instance(runtime, object);
        g_string_append(text, name);
    } else if (shows_items && script_part_count(object) <= ITEMS_SHOWN) {
        append_items(text, runtime, object, item.type->key);
    } else {
        g_string_append_printf(text, "%s × %zu", item.type->element->name, script_part_count(object));
    }
}

static void append_value(GString *text, const Runtime *runtime, ScriptItem item, bool shows_items) {
    item = script_item_unwrapped(item);
    const ScriptValue *value = item.value;
    switch (item.type ? item.type->kind : SCRIPT_TYPE_NIL) {
    case SCRIPT_TYPE_NIL:
        g_string_append(text, "nil");
        break;
    case SCRIPT_TYPE_INT:
        g_string_append_printf(text, "%" PRId64, value->integer);
        break;
    case SCRIPT_TYPE_NUM:
        append_number(text, "%.6g", value->number);
        break;
    case SCRIPT_TYPE_BOOL:
        g_string_append(text, value->integer ? "true" : "false");
        break;
    case SCRIPT_TYPE_VEC:
        append_vec(text, value);
        break;
    case SCRIPT_TYPE_ENUM:
        g_string_append(text, item.type->cases[value->integer]);
        break;
    case SCRIPT_TYPE_HANDLE:
        g_string_append_printf(text, "%s %" PRIu64, item.type->name, value->handle);
        break;
    default:
        append_object(text, runtime, item, shows_items);
    }
}

char *describe_value(const Runtime *runtime, ScriptItem item) {
    GString *text = g_string_new(NULL);
    append_value(text, runtime, item, true);
    return g_string_free(text, false);
}

char *describe_arguments(const Runtime *runtime, const GArray *items) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        const ScriptItem item = g_array_index(items, ScriptItem, i);
        const bool is_receiver = !item.name || g_str_equal(item.name, "self");
        if (is_receiver && item.value->object == runtime->running.instance->object)
            continue;
        g_string_append_printf(text, "%s%s: ", text->len > 0 ? ", " : "", is_receiver ? "self" : item.name);
        append_value(text, runtime, item, true);
    }
    return g_string_free(text, false);
}

static bool locate_handle(const Runtime *runtime, const char *type, uint64_t handle, Point *point) {
    Contact contact;
    if (g_str_equal(type, "Deposit") && handle - 1 < world_deposit_count(runtime->world, runtime->side)) {
        *point = world_deposit_at(runtime->world, runtime->side, handle - 1).centre;
        return true;
    }
    if ((!g_str_equal(type, "Contact") && !g_str_equal(type, "Wreck")) ||
        !world_contact(runtime->world, runtime->side, values_id(handle), &contact))
        return false;
    *point = contact.position;
    return true;
}

bool locate_value(const Runtime *runtime, ScriptItem item, Point *point) {
    item = script_item_unwrapped(item);
    const ScriptTypeKind kind = item.type ? item.type->kind : SCRIPT_TYPE_NIL;
    if (kind == SCRIPT_TYPE_VEC) {
        *point = values_point(runtime, item.value);
        return values_is_in_sector(runtime, item.value);
    }
    if (kind == SCRIPT_TYPE_HANDLE)
        return locate_handle(runtime, item.type->name, item.value->handle, point);
    const Unit *body = kind == SCRIPT_TYPE_CLASS ? body_of(runtime, item.value->object) : NULL;
    if (body)
        *point = unit_position(runtime->world, body);
    return body != NULL;
}
