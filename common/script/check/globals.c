#include "common/script/check/globals.h"

#include "common/script/check/classes.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"
#include "common/script/syntax/parser.h"

#include <string.h>
#include <xxhash.h>

size_t built_in_file_count(const ScriptApi *api) {
    size_t count = 0;
    built_ins(&count);
    return count + api->count;
}

ScriptFile built_in_file(const ScriptApi *api, size_t index) {
    size_t count = 0;
    const BuiltIn *table = built_ins(&count);
    const char *text = index < count ? table[index].declaration : api->entries[index - count].declaration;
    return (ScriptFile){{"(built in)", text}, SCRIPT_LAYER_BUILT_IN};
}

static Symbol *declare_global(Checker *checker, SymbolKind kind, const char *name, const Declaration *declaration) {
    Symbol *symbol = symbol_new(checker, kind, name, declaration);
    add_symbol(checker, checker->globals[symbol->layer], symbol);
    return symbol;
}

static void declare_roots(Checker *checker) {
    static const char *const names[SCRIPT_ROOT_NONE] = {"Unit", "Formation", "Army", "Scenario"};
    for (ScriptRoot root = 0; root < SCRIPT_ROOT_NONE; root++) {
        Symbol *symbol = declare_global(checker, SYMBOL_TYPE, names_intern(checker->names, names[root]), NULL);
        class_new(checker, symbol)->definition->root = root;
    }
}

static void declare_enum(Checker *checker, const Declaration *declaration) {
    ScriptType *type = type_new(checker, SCRIPT_TYPE_ENUM, declaration->name.text);
    declare_global(checker, SYMBOL_TYPE, type->name, declaration)->type = type;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Parameter *item = declaration->parameters; item; item = item->next) {
        const Symbol *other = find_member(checker, type, item->name.text);
        if (other) {
            report_duplicate(checker, item->name, other->value->span);
            continue;
        }
        Symbol *symbol = symbol_new(checker, SYMBOL_CONSTANT, item->name.text, NULL);
        symbol->value = node_constant(checker, type, item->name.span, (ScriptValue){.integer = names->len});
        add_symbol(checker, members_of(checker, type), symbol);
        g_ptr_array_add(names, (void *)symbol->name);
    }
    type->cases = arena_copy(&checker->program->arena, names->pdata, names->len * sizeof(void *));
    type->case_count = names->len;
}

static void declare_class(Checker *checker, const Declaration *declaration) {
    const Name name = declaration->name;
    const Symbol *root = g_hash_table_lookup(checker->globals[SCRIPT_LAYER_BUILT_IN], name.text);
    if (checker->context.layer == SCRIPT_LAYER_STOCK && !declaration->type && root && root->type &&
        root->type->definition) {
        ClassInfo *info = class_info(checker, root->type);
        if (info->declarations->len == 0) {
            info->definition->doc = declaration_doc(declaration, &checker->program->arena);
            info->definition->span = name.span;
        }
        g_ptr_array_add(info->declarations, (void *)declaration);
    } else if (checker->classes->len < MAX_CLASSES) {
        class_new(checker, declare_global(checker, SYMBOL_TYPE, name.text, declaration));
    } else {
        report_error(checker->reporter, name.span, "a colony may have %d classes and modules at most", MAX_CLASSES);
    }
}

// Saves know the host's entries by their text, which outlasts their place in the table.
static uint32_t saved_id_of(const ScriptApiEntry *entry) {
    return (uint32_t)XXH3_64bits(entry->owner, strlen(entry->owner)) * 31 +
           (uint32_t)XXH3_64bits(entry->declaration, strlen(entry->declaration));
}

static void declare_event(Checker *checker, const Declaration *declaration, int32_t api_id) {
    ScriptProgram *program = checker->program;
    ScriptEvent *event = ARENA_NEW(&program->arena, ScriptEvent, 1);
    *event = (ScriptEvent){.name = declaration->name.text, .api_id = api_id, .index = program->events->len};
    if (api_id == SCRIPT_NO_API_ID) {
        event->doc = declaration_doc(declaration, &program->arena);
        event->saved_id = checker->script_event_count++;
    } else {
        event->doc = program->api->entries[api_id].doc;
        event->saved_id = saved_id_of(&program->api->entries[api_id]) | UINT32_C(1) << 31;
        program->api_events[api_id] = event;
    }
    g_ptr_array_add(program->events, event);
    declare_global(checker, SYMBOL_EVENT, event->name, declaration)->event = event;
}

static void name_declaration(Checker *checker, const Declaration *declaration, int32_t api_id) {
    const char *name = declaration->name.text;
    switch (declaration->kind) {
    case DECLARATION_CONST:
        declare_global(checker, SYMBOL_CONSTANT, name, declaration);
        break;
    case DECLARATION_ENUM:
        declare_enum(checker, declaration);
        break;
    case DECLARATION_CLASS:
    case DECLARATION_MODULE:
        declare_class(checker, declaration);
        break;
    case DECLARATION_EVENT:
        declare_event(checker, declaration, api_id);
        break;
    case DECLARATION_HANDLE:
        declare_global(checker, SYMBOL_TYPE, name, declaration)->type = type_new(checker, SCRIPT_TYPE_HANDLE, name);
        break;
    default:
        if (checker->context.layer != SCRIPT_LAYER_BUILT_IN)
            declare_global(checker, SYMBOL_FUNCTION, name, declaration);
    }
}

void name_globals(Checker *checker, const ParsedFiles *parsed) {
    size_t first_api_file = 0;
    built_ins(&first_api_file);
    declare_roots(checker);
    for (size_t i = 0; i < parsed->file_count; i++) {
        const bool is_api = i >= first_api_file && i - first_api_file < checker->program->api->count;
        for (const Declaration *declaration = parsed->files[i]; declaration; declaration = declaration->next) {
            checker->context.layer = declaration->name.span.file->layer;
            name_declaration(checker, declaration, is_api ? (int32_t)(i - first_api_file) : SCRIPT_NO_API_ID);
        }
    }
}

// Adds a function or property to the named owner, whose type is returned: NULL for a global.
static const ScriptType *add_to_owner(Checker *checker, const char *owner, Symbol *symbol) {
    if (!*owner) {
        add_symbol(checker, checker->globals[SCRIPT_LAYER_BUILT_IN], symbol);
        return NULL;
    }
    const Symbol *named = find_global_of_kind(checker, names_intern(checker->names, owner), SYMBOL_TYPE);
    g_assert(named);
    const ScriptTypeKind kind = named->type->kind;
    const bool is_family = kind == SCRIPT_TYPE_LIST || kind == SCRIPT_TYPE_MAP || kind == SCRIPT_TYPE_ACTION;
    add_symbol(checker, is_family ? members_of_kind(checker, kind) : members_of(checker, named->type), symbol);
    return named->type;
}

static void declare_native(Checker *checker, const Declaration *declaration, int32_t api_id) {
    ScriptProgram *program = checker->program;
    const ScriptApiEntry *entry = &program->api->entries[api_id];
    Symbol *symbol = symbol_new(checker, SYMBOL_NATIVE, declaration->name.text, declaration);
    const ScriptType *receiver = add_to_owner(checker, entry->owner, symbol);
    symbol->native = ARENA_NEW(&program->arena, Native, 1);
    *symbol->native = (Native){symbol->name,
                               api_id,
                               saved_id_of(entry),
                               entry->fuel,
                               resolve_parameters(checker, receiver, declaration->parameters),
                               resolve_type(checker, declaration->type)};
    g_ptr_array_add(program->natives, symbol->native);
}

static bool is_callable(const Declaration *declaration) {
    return declaration->kind == DECLARATION_FN || declaration->kind == DECLARATION_LET;
}

void resolve_globals(Checker *checker, const ParsedFiles *parsed) {
    for (guint i = 0; i < checker->symbols->len; i++) {
        Symbol *symbol = checker->symbols->pdata[i];
        checker->context.layer = symbol->layer;
        if (symbol->kind == SYMBOL_FUNCTION)
            declare_function(checker, symbol);
        else if (symbol->kind == SYMBOL_EVENT)
            symbol->event->parameters = resolve_parameters(checker, NULL, symbol->declaration->parameters);
    }
    checker->context.layer = SCRIPT_LAYER_BUILT_IN;
    size_t count = 0;
    const BuiltIn *table = built_ins(&count);
    for (size_t i = 0; i < count; i++) {
        if (!is_callable(parsed->files[i]))
            continue;
        Symbol *symbol = symbol_new(checker, SYMBOL_BUILT_IN, parsed->files[i]->name.text, parsed->files[i]);
        symbol->built_in = &table[i];
        add_to_owner(checker, table[i].owner, symbol);
    }
    for (size_t id = 0; id < checker->program->api->count; id++)
        if (is_callable(parsed->files[count + id]))
            declare_native(checker, parsed->files[count + id], (int32_t)id);
}
