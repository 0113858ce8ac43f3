#include "common/script/check/types.h"

#include "common/base/limits.h"
#include "common/script/check/symbols.h"
#include "common/script/check/unknown_names.h"

#include <string.h>

// A longer name is abridged inside another, or Map<T, T> would double it at every level.
enum { MAX_QUOTED_NAME_BYTES = 200 };
enum { MAX_QUOTED_PARAMETERS = 20 };

ScriptType *type_new(Checker *checker, ScriptTypeKind kind, const char *name) {
    ScriptType *type = ARENA_NEW(&checker->program->arena, ScriptType, 1);
    *type = (ScriptType){
        .kind = kind,
        .slots = kind == SCRIPT_TYPE_VEC ? 2 : kind != SCRIPT_TYPE_VOID,
        .is_object = (kind >= SCRIPT_TYPE_STRING && kind <= SCRIPT_TYPE_CLASS) || kind == SCRIPT_TYPE_MESSAGE,
        .name = name,
    };
    return type;
}

static guint compound_hash(const void *item) {
    const ScriptType *type = item;
    return (g_direct_hash(type->element) * 31 + g_direct_hash(type->key)) * 31 + type->kind;
}

static gboolean compound_equal(const void *first, const void *second) {
    const ScriptType *a = first;
    const ScriptType *b = second;
    return a->kind == b->kind && a->element == b->element && a->key == b->key;
}

static const ScriptType *declare_basic(Checker *checker, ScriptTypeKind kind, const char *name) {
    Symbol *symbol = symbol_new(checker, SYMBOL_TYPE, names_intern(checker->names, name), NULL);
    symbol->type = type_new(checker, kind, symbol->name);
    add_symbol(checker, checker->globals[SCRIPT_LAYER_BUILT_IN], symbol);
    return symbol->type;
}

void types_init(Checker *checker) {
    BasicTypes *types = &checker->types;
    checker->compound_types = g_hash_table_new(compound_hash, compound_equal);
    types->nothing = type_new(checker, SCRIPT_TYPE_VOID, "no value");
    types->nil = type_new(checker, SCRIPT_TYPE_NIL, "nil");
    types->invalid = type_new(checker, SCRIPT_TYPE_INVALID, "?");
    types->integer = declare_basic(checker, SCRIPT_TYPE_INT, "int");
    types->number = declare_basic(checker, SCRIPT_TYPE_NUM, "num");
    types->boolean = declare_basic(checker, SCRIPT_TYPE_BOOL, "bool");
    types->vec = declare_basic(checker, SCRIPT_TYPE_VEC, "Vec");
    types->string = declare_basic(checker, SCRIPT_TYPE_STRING, "string");
    // These three stand for their families, and are never the type of a value.
    declare_basic(checker, SCRIPT_TYPE_LIST, "List");
    declare_basic(checker, SCRIPT_TYPE_MAP, "Map");
    declare_basic(checker, SCRIPT_TYPE_ACTION, "Action");
    checker->program->int_type = types->integer;
    checker->program->string_type = types->string;
    checker->program->message_type = type_new(checker, SCRIPT_TYPE_MESSAGE, "message");
}

static const char *abridged_name(const ScriptType *type) {
    return strlen(type->name) > MAX_QUOTED_NAME_BYTES ? "..." : type->name;
}

static const char *compound_name(Arena *arena, const ScriptType *type) {
    const char *element = abridged_name(type->element);
    if (type->kind == SCRIPT_TYPE_OPTIONAL)
        return arena_printf(arena, "%s?", element);
    if (type->key)
        return arena_printf(arena, "Map<%s, %s>", abridged_name(type->key), element);
    return arena_printf(arena, "%s<%s>", type->kind == SCRIPT_TYPE_LIST ? "List" : "Action", element);
}

static const ScriptType *compound(Checker *checker, ScriptTypeKind kind, const ScriptType *key,
                                  const ScriptType *element) {
    if (type_is_invalid(element) || (key && type_is_invalid(key)))
        return checker->types.invalid;
    ScriptType *type =
        g_hash_table_lookup(checker->compound_types, &(ScriptType){.kind = kind, .element = element, .key = key});
    if (type)
        return type;
    type = type_new(checker, kind, NULL);
    type->element = element;
    type->key = key;
    type->nesting = (uint8_t)(MAX(element->nesting, key ? key->nesting : 0) + (kind != SCRIPT_TYPE_OPTIONAL));
    type->name = compound_name(&checker->program->arena, type);
    if (kind == SCRIPT_TYPE_OPTIONAL) {
        type->is_object = element->is_object;
        type->slots = (uint8_t)(element->slots + !type_has_spare_zero(element));
    }
    g_hash_table_add(checker->compound_types, type);
    return type;
}

const ScriptType *optional_of(Checker *checker, const ScriptType *type) {
    return compound(checker, SCRIPT_TYPE_OPTIONAL, NULL, type_unwrapped(type));
}

const ScriptType *list_of(Checker *checker, const ScriptType *item, ScriptSpan span) {
    if (item->nesting < MAX_NESTING)
        return compound(checker, SCRIPT_TYPE_LIST, NULL, item);
    report_error(checker->reporter, span, "this list's type is nested more than %d deep", MAX_NESTING);
    return checker->types.invalid;
}

static const ScriptType *resolve_compound(Checker *checker, const TypeSyntax *syntax, ScriptTypeKind kind) {
    const TypeSyntax *first = syntax->arguments;
    const TypeSyntax *last = first && kind == SCRIPT_TYPE_MAP ? first->next : first;
    if (!last || last->next) {
        report_error(checker->reporter, syntax->name.span, "%s needs %s in angle brackets", syntax->name.text,
                     kind == SCRIPT_TYPE_MAP ? "two types" : "one type");
        report_help(checker->reporter, "for example: List<Vec>, Map<string, int>, Action<bool>");
        return checker->types.invalid;
    }
    const ScriptType *key = kind == SCRIPT_TYPE_MAP ? resolve_type(checker, first) : NULL;
    if (key && key->kind == SCRIPT_TYPE_OPTIONAL)
        report_error(checker->reporter, first->name.span, "a map's key cannot be optional");
    const ScriptType *element = resolve_type(checker, last);
    if (kind == SCRIPT_TYPE_LIST)
        return list_of(checker, element, checker->context.use ? *checker->context.use : syntax->name.span);
    return compound(checker, kind, key, element);
}

static const ScriptType *bound_type(const Context *context, const char *name) {
    if (!context->use || name[0] == '\0' || name[1] != '\0')
        return NULL;
    return name[0] == 'T' ? context->item_type : name[0] == 'K' ? context->key_type : context->argument_type;
}

static const ScriptType *resolve_named(Checker *checker, const TypeSyntax *syntax) {
    const ScriptType *bound = bound_type(&checker->context, syntax->name.text);
    if (bound)
        return bound;
    const Symbol *symbol = find_global_of_kind(checker, syntax->name.text, SYMBOL_TYPE);
    note_mention(checker, (Mention){MENTION_TYPE, syntax->name, .symbol = symbol});
    if (!symbol) {
        report_unknown_global(checker, syntax->name, SYMBOL_TYPE);
        return checker->types.invalid;
    }
    const ScriptTypeKind kind = symbol->type->kind;
    if (kind == SCRIPT_TYPE_LIST || kind == SCRIPT_TYPE_MAP || kind == SCRIPT_TYPE_ACTION)
        return resolve_compound(checker, syntax, kind);
    if (syntax->arguments)
        report_error(checker->reporter, syntax->name.span, "%s takes no types in angle brackets", symbol->name);
    return symbol->type;
}

const ScriptType *resolve_type(Checker *checker, const TypeSyntax *syntax) {
    if (!syntax)
        return checker->types.nothing;
    const ScriptType *type = resolve_named(checker, syntax);
    return syntax->is_optional ? optional_of(checker, type) : type;
}

ScriptVariables resolve_parameters(Checker *checker, const ScriptType *receiver, const Parameter *parameters) {
    size_t count = receiver != NULL;
    for (const Parameter *parameter = parameters; parameter; parameter = parameter->next)
        count++;
    // A built-in's parameters are resolved anew for each use.
    ScriptVariable *items =
        ARENA_NEW(checker->context.use ? checker->arena : &checker->program->arena, ScriptVariable, count);
    ScriptVariables variables = {.items = items};
    if (receiver) {
        items[variables.count++] = (ScriptVariable){"self", receiver, 0};
        variables.slots = receiver->slots;
    }
    for (const Parameter *parameter = parameters; parameter; parameter = parameter->next) {
        const ScriptType *type = resolve_type(checker, parameter->type);
        items[variables.count++] = (ScriptVariable){parameter->name.text, type, variables.slots};
        variables.slots += type->slots;
    }
    return variables;
}

bool type_fits(const ScriptType *from, const ScriptType *to) {
    if (from == to || type_is_invalid(from) || type_is_invalid(to))
        return true;
    if (to->kind == SCRIPT_TYPE_OPTIONAL)
        return from->kind == SCRIPT_TYPE_NIL || type_fits(type_unwrapped(from), to->element);
    if (from->kind == SCRIPT_TYPE_CLASS && to->kind == SCRIPT_TYPE_CLASS)
        return script_class_descends(from->definition, to->definition);
    return from->kind == SCRIPT_TYPE_INT && to->kind == SCRIPT_TYPE_NUM;
}

const ScriptType *common_type(Checker *checker, const ScriptType *a, const ScriptType *b) {
    if (type_is_invalid(a) || type_fits(b, a))
        return type_is_invalid(b) ? b : a;
    if (type_fits(a, b))
        return b;
    if (a->kind == SCRIPT_TYPE_NIL || b->kind == SCRIPT_TYPE_NIL)
        return optional_of(checker, a->kind == SCRIPT_TYPE_NIL ? b : a);
    if (a->kind == SCRIPT_TYPE_OPTIONAL || b->kind == SCRIPT_TYPE_OPTIONAL) {
        const ScriptType *inner = common_type(checker, type_unwrapped(a), type_unwrapped(b));
        return inner ? optional_of(checker, inner) : NULL;
    }
    const ScriptClass *ancestor = a->definition;
    while (ancestor && !type_fits(b, ancestor->type))
        ancestor = ancestor->parent;
    return ancestor ? ancestor->type : NULL;
}

const char *signature_text(Checker *checker, const char *name, ScriptVariables parameters, const ScriptType *result) {
    if (!reporter_is_listening(checker->reporter) && !checker->reporter->keeps_help)
        return name;
    g_autoptr(GString) text = g_string_new(name);
    g_string_append_c(text, '(');
    for (uint32_t i = 0; i < MIN(parameters.count, MAX_QUOTED_PARAMETERS); i++)
        g_string_append_printf(text, "%s%s: %s", i > 0 ? ", " : "", parameters.items[i].name,
                               parameters.items[i].type->name);
    g_string_append(text, parameters.count > MAX_QUOTED_PARAMETERS ? ", ...)" : ")");
    if (result && result->kind != SCRIPT_TYPE_VOID)
        g_string_append_printf(text, " -> %s", result->name);
    return arena_text(checker->arena, text->str, text->len);
}
