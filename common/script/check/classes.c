#include "common/script/check/classes.h"

#include "common/base/limits.h"
#include "common/script/check/grammar.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"
#include "common/script/check/unknown_names.h"
#include "common/script/syntax/parser.h"

ClassInfo *class_new(Checker *checker, Symbol *symbol) {
    Arena *lasting = &checker->program->arena;
    const Declaration *declaration = symbol->declaration;
    ClassInfo *info = ARENA_NEW(checker->arena, ClassInfo, 1);
    *info = (ClassInfo){
        .definition = ARENA_NEW(lasting, ScriptClass, 1),
        .type = type_new(checker, SCRIPT_TYPE_CLASS, symbol->name),
        .declarations = g_ptr_array_new(),
        .fields = g_ptr_array_new(),
        .methods = g_ptr_array_new(),
    };
    *info->definition = (ScriptClass){
        symbol->name, "", info->type, .root = SCRIPT_ROOT_NONE, .layer = symbol->layer, .index = checker->classes->len};
    if (declaration) {
        info->definition->doc = declaration_doc(declaration, lasting);
        info->definition->span = declaration->name.span;
        g_ptr_array_add(info->declarations, (void *)declaration);
    }
    info->type->definition = info->definition;
    symbol->type = info->type;
    g_ptr_array_add(checker->classes, info);
    g_ptr_array_add(checker->program->classes, info->definition);
    return info;
}

void class_free(void *class_info) {
    ClassInfo *info = class_info;
    g_ptr_array_unref(info->declarations);
    g_ptr_array_unref(info->fields);
    g_ptr_array_unref(info->methods);
}

// NULL after an error. A colony's Miner may descend from the library's, which it hides.
static ClassInfo *find_parent(Checker *checker, const ClassInfo *info, const Declaration *declaration) {
    const TypeSyntax *syntax = declaration->type;
    checker->context.layer = info->definition->layer - 1;
    if (syntax->name.text != declaration->name.text || !find_global_of_kind(checker, syntax->name.text, SYMBOL_TYPE))
        checker->context.layer = info->definition->layer;
    const ScriptType *type = resolve_type(checker, syntax);
    if (type->definition)
        return class_info(checker, type);
    if (!type_is_invalid(type))
        report_error(checker->reporter, syntax->name.span, "a parent must be a class or a module, not %s", type->name);
    return NULL;
}

// Cuts the line of descent at a class that would be its own ancestor, or have too many.
static void check_descent(Checker *checker, ClassInfo *info) {
    int depth = 0;
    const ClassInfo *ancestor = info->parent;
    for (; ancestor && ancestor != info && depth < MAX_NESTING; ancestor = ancestor->parent)
        depth++;
    if (!ancestor)
        return;
    const ScriptClass *definition = info->definition;
    if (ancestor == info)
        report_error(checker->reporter, definition->span, "%s descends from itself", definition->name);
    else
        report_error(checker->reporter, definition->span, "%s has more than %d ancestors", definition->name,
                     MAX_NESTING);
    info->parent = NULL;
}

static void check_class_word(Checker *checker, const ClassInfo *info, const Declaration *declaration) {
    const bool is_module = info->definition->root != SCRIPT_ROOT_NONE;
    const Name name = declaration->name;
    if (is_module == (declaration->kind == DECLARATION_MODULE) || (declaration->type && !info->parent))
        return;
    if (is_module) {
        report_error(checker->reporter, name.span, "%s descends from a module, so it is one too", name.text);
        report_help(checker->reporter, "write 'module' in place of 'class'");
    } else {
        report_error(checker->reporter, name.span, "a module descends from Unit, Formation or Army");
        report_help(checker->reporter, "write: module %s : Unit", name.text);
    }
}

static void order_by_descent(Checker *checker, ClassInfo *info) {
    if (info->is_ordered)
        return;
    info->is_ordered = true;
    if (info->parent) {
        order_by_descent(checker, info->parent);
        info->definition->parent = info->parent->definition;
        info->definition->root = info->parent->definition->root;
        info->definition->ancestor_count = info->parent->definition->ancestor_count + 1;
    }
    const ScriptClass **lineage =
        ARENA_NEW(&checker->program->arena, const ScriptClass *, info->definition->ancestor_count + 1);
    for (const ScriptClass *ancestor = info->definition; ancestor; ancestor = ancestor->parent)
        lineage[ancestor->ancestor_count] = ancestor;
    info->definition->lineage = lineage;
    g_ptr_array_add(checker->classes_by_descent, info);
}

void link_classes(Checker *checker) {
    const GPtrArray *classes = checker->classes;
    for (guint i = SCRIPT_ROOT_NONE; i < classes->len; i++) {
        ClassInfo *info = classes->pdata[i];
        const Declaration *declaration = info->declarations->pdata[0];
        info->parent = declaration->type ? find_parent(checker, info, declaration) : NULL;
    }
    for (guint i = 0; i < classes->len; i++)
        check_descent(checker, classes->pdata[i]);
    for (guint i = 0; i < classes->len; i++)
        order_by_descent(checker, classes->pdata[i]);
    for (guint i = SCRIPT_ROOT_NONE; i < classes->len; i++) {
        const ClassInfo *info = classes->pdata[i];
        check_class_word(checker, info, info->declarations->pdata[0]);
    }
}

static ScriptFunctionKind function_kind(const Declaration *declaration) {
    switch (declaration ? declaration->kind : DECLARATION_INIT) {
    case DECLARATION_INIT:
        return SCRIPT_FUNCTION_INIT;
    case DECLARATION_ALGORITHM:
        return SCRIPT_FUNCTION_ALGORITHM;
    case DECLARATION_HANDLER:
        return SCRIPT_FUNCTION_HANDLER;
    default:
        return SCRIPT_FUNCTION_PLAIN;
    }
}

void declare_function(Checker *checker, Symbol *symbol) {
    Arena *lasting = &checker->program->arena;
    const Declaration *declaration = symbol->declaration;
    const ScriptClass *owner = symbol->owner ? symbol->owner->definition : NULL;
    ScriptFunction *function = symbol->function = ARENA_NEW(lasting, ScriptFunction, 1);
    symbol->code = ARENA_NEW(lasting, FunctionCode, 1);
    symbol->code->original = function;
    *function = (ScriptFunction){
        .kind = function_kind(declaration),
        .name = symbol->name,
        .full_name = owner ? arena_printf(lasting, "%s.%s", owner->name, symbol->name) : symbol->name,
        .doc = "",
        .owner = owner,
        .result = resolve_type(checker, declaration ? declaration->type : NULL),
        .index = checker->program->functions->len,
        .code = symbol->code,
    };
    if (declaration) {
        function->doc = declaration_doc(declaration, lasting);
        function->parameters = resolve_parameters(checker, NULL, declaration->parameters);
        function->is_private = declaration->is_private;
        function->span = declaration->name.span;
    }
    g_ptr_array_add(checker->program->functions, function);
}

// Whether `parameters` are the first of `others`.
static bool begins(ScriptVariables parameters, ScriptVariables others) {
    bool same = parameters.count <= others.count;
    for (uint32_t i = 0; same && i < parameters.count; i++) {
        const ScriptType *type = parameters.items[i].type;
        same = type == others.items[i].type || type_is_invalid(type) || type_is_invalid(others.items[i].type);
    }
    return same;
}

static bool has_same_form(const ScriptFunction *a, const ScriptFunction *b) {
    return a->kind == b->kind && a->result == b->result && a->parameters.count == b->parameters.count &&
           begins(a->parameters, b->parameters);
}

static void report_bad_override(Checker *checker, const Symbol *member, const Symbol *inherited) {
    Reporter *reporter = checker->reporter;
    const Name name = member->declaration->name;
    if (!inherited) {
        report_error(reporter, name.span, "no parent has a '%s' to override", name.text);
    } else if (!inherited->function || !member->function || inherited->function->kind != member->function->kind) {
        report_error(reporter, name.span, "only a script's fn or algorithm can be overridden, and by its own kind");
        report_help(reporter, "without 'override', this hides a built-in '%s' from this class", name.text);
    } else {
        const ScriptFunction *function = inherited->function;
        report_error(reporter, name.span, "an override must have the same parameters and result");
        report_help(reporter, "it is %s",
                    signature_text(checker, function->full_name, function->parameters, function->result));
    }
}

// A member may hide one that the library or the game declares, since those grow; its own colony's it may not.
static bool overrides(Checker *checker, const Symbol *member, const Symbol *inherited) {
    const Name name = member->declaration->name;
    const bool fits =
        inherited && inherited->function && member->function && has_same_form(member->function, inherited->function);
    if (member->declaration->is_override) {
        if (!fits)
            report_bad_override(checker, member, inherited);
        return fits;
    }
    if (!inherited || (symbol_is_algorithm(member) && symbol_is_algorithm(inherited)))
        return fits;
    if (inherited->layer == member->layer && fits) {
        report_error(checker->reporter, name.span, "%s declares '%s' already", inherited->owner->type->name, name.text);
        report_help(checker->reporter, "write 'override fn' to replace it");
    } else if (inherited->layer == member->layer) {
        report_duplicate(checker, name, inherited->declaration->name.span);
    }
    return false;
}

static void add_member(Checker *checker, ClassInfo *info, Symbol *member) {
    const Symbol *inherited = info->parent ? find_member(checker, info->parent->type, member->name) : NULL;
    if (overrides(checker, member, inherited) && inherited) {
        member->code->original = inherited->code->original;
        member->code->method_slot = inherited->code->method_slot;
        info->methods->pdata[member->code->method_slot] = member->function;
        inherited->code->is_overridden = true; // and whatever that one overrides is marked already
    } else if (member->function) {
        member->code->method_slot = (uint16_t)info->methods->len;
        g_ptr_array_add(info->methods, member->function);
    }
    add_symbol(checker, members_of(checker, info->type), member);
}

static void add_handler(Checker *checker, GArray *handlers, const Symbol *member) {
    const Name name = member->declaration->name;
    const Symbol *symbol = find_global_of_kind(checker, name.text, SYMBOL_EVENT);
    note_mention(checker, (Mention){MENTION_EVENT, name, .symbol = symbol});
    if (!symbol) {
        report_unknown_global(checker, name, SYMBOL_EVENT);
        return;
    }
    const ScriptHandler handler = {symbol->event, member->function};
    if (!begins(member->function->parameters, handler.event->parameters)) {
        report_error(checker->reporter, name.span, "a handler's parameters must be those of its event");
        report_help(checker->reporter, "write: on %s",
                    signature_text(checker, name.text, handler.event->parameters, NULL));
    }
    for (guint i = 0; i < handlers->len; i++) {
        ScriptHandler *other = &g_array_index(handlers, ScriptHandler, i);
        if (other->event != handler.event)
            continue;
        if (other->function->owner == handler.function->owner)
            report_duplicate(checker, name, other->function->span);
        *other = handler;
        return;
    }
    g_array_append_val(handlers, handler);
}

static void add_algorithm(GPtrArray *algorithms, ScriptFunction *algorithm) {
    for (guint i = 0; i < algorithms->len; i++) {
        if (((const ScriptFunction *)algorithms->pdata[i])->name == algorithm->name) {
            algorithms->pdata[i] = algorithm;
            return;
        }
    }
    g_ptr_array_add(algorithms, algorithm);
}

static void add_init(Checker *checker, ClassInfo *info, Symbol *init) {
    const ScriptRoot root = info->definition->root;
    const Name name = init->declaration->name;
    if (info->init)
        report_duplicate(checker, name, info->init->function->span);
    if (init->function->parameters.count > 0 && root != SCRIPT_ROOT_NONE && root != SCRIPT_ROOT_FORMATION)
        report_error(checker->reporter, name.span, "the game makes this module, so its init can have no parameters");
    info->init = init;
}

typedef struct {
    GPtrArray *algorithms;
    GArray *handlers;
} Behaviour;

static void declare_member(Checker *checker, ClassInfo *info, const Declaration *declaration,
                           const Behaviour *behaviour) {
    const DeclarationKind kind = declaration->kind;
    const bool is_field = kind == DECLARATION_LET || kind == DECLARATION_VAR;
    const SymbolKind value_kind = is_field ? SYMBOL_FIELD : SYMBOL_CONSTANT;
    Symbol *member = symbol_new(checker, is_field || kind == DECLARATION_CONST ? value_kind : SYMBOL_FUNCTION,
                                declaration->name.text, declaration);
    if (member->kind == SYMBOL_FUNCTION)
        declare_function(checker, member);
    if (is_field) {
        member->field =
            (ScriptVariable){member->name, declaration->type ? resolve_type(checker, declaration->type) : NULL, 0};
        member->field_number = info->fields->len;
        g_ptr_array_add(info->fields, member);
    }
    const bool says_class = ((const Declaration *)info->declarations->pdata[0])->kind == DECLARATION_CLASS;
    if ((kind == DECLARATION_ALGORITHM || kind == DECLARATION_HANDLER) && says_class && !type_is_module(info->type))
        report_error(checker->reporter, declaration->name.span, "only a module has algorithms and handlers");
    if (kind == DECLARATION_ALGORITHM && info->definition->root == SCRIPT_ROOT_ARMY && declaration->parameters &&
        strcmp(member->name, SCRIPT_MAIN) == 0)
        report_error(checker->reporter, declaration->name.span, "Main starts by itself, so it can have no parameters");
    if (kind == DECLARATION_ALGORITHM)
        add_algorithm(behaviour->algorithms, member->function);
    if (kind == DECLARATION_HANDLER)
        add_handler(checker, behaviour->handlers, member);
    else if (kind == DECLARATION_INIT)
        add_init(checker, info, member);
    else
        add_member(checker, info, member);
}

// A class with first values for its fields, and no init, gets one that takes its parent's arguments.
static void settle_init(Checker *checker, ClassInfo *info) {
    const ScriptFunction *inherited = info->parent ? info->parent->definition->init : NULL;
    const bool is_written = info->init != NULL;
    for (guint i = 0; i < info->fields->len && !is_written; i++) {
        const Symbol *field = info->fields->pdata[i];
        const ScriptSpan span = field->declaration->name.span;
        if (field->declaration->value && !info->init) {
            info->init = symbol_new(checker, SYMBOL_FUNCTION, "init", NULL);
            declare_function(checker, info->init);
            info->init->function->parameters = inherited ? inherited->parameters : (ScriptVariables){0};
            info->init->function->span = span;
        } else if (!field->declaration->value && field->field.type->kind != SCRIPT_TYPE_OPTIONAL) {
            report_error(checker->reporter, span, "nothing sets the field '%s'", field->name);
            report_help(checker->reporter, "give it a first value, or set it in an init");
        }
    }
    info->definition->init = info->init ? info->init->function : inherited;
}

static void inherit(ClassInfo *info, const Behaviour *behaviour) {
    const ScriptClass *parent = info->parent->definition;
    info->member_count = info->parent->member_count;
    g_ptr_array_extend(info->methods, info->parent->methods, NULL, NULL);
    for (uint32_t i = 0; i < parent->algorithms.count; i++)
        g_ptr_array_add(behaviour->algorithms, (void *)parent->algorithms.items[i]);
    g_array_append_vals(behaviour->handlers, parent->handlers, parent->handler_count);
}

static void declare_members_of(Checker *checker, ClassInfo *info) {
    g_autoptr(GPtrArray) algorithms = g_ptr_array_new();
    g_autoptr(GArray) handlers = g_array_new(false, false, sizeof(ScriptHandler));
    const Behaviour behaviour = {algorithms, handlers};
    if (info->parent)
        inherit(info, &behaviour);
    for (guint i = 0; i < info->declarations->len; i++) {
        const Declaration *declaration = info->declarations->pdata[i];
        checker->context = (Context){declaration->name.span.file->layer, .owner = info};
        const Declaration *member = declaration->members;
        for (; member && info->member_count < MAX_MEMBERS; member = member->next, info->member_count++)
            declare_member(checker, info, member, &behaviour);
        if (member)
            report_error(checker->reporter, member->name.span,
                         "a class may have %d members at most, inherited ones included", MAX_MEMBERS);
    }
    settle_init(checker, info);
    Arena *lasting = &checker->program->arena;
    ScriptClass *definition = info->definition;
    definition->algorithms.items = arena_copy(lasting, algorithms->pdata, algorithms->len * sizeof(void *));
    definition->algorithms.count = algorithms->len;
    definition->handlers = arena_copy(lasting, handlers->data, handlers->len * sizeof(ScriptHandler));
    definition->handler_count = handlers->len;
}

void declare_members(Checker *checker) {
    for (guint i = 0; i < checker->classes_by_descent->len; i++)
        declare_members_of(checker, checker->classes_by_descent->pdata[i]);
    checker->context = (Context){0};
}

static void lay_out(Checker *checker, ClassInfo *info) {
    ScriptVariables fields = {.slots = type_is_module(info->type) ? MODULE_HIDDEN_SLOTS : 0};
    if (info->parent)
        fields = info->parent->definition->fields;
    if (info->fields->len > 0) {
        ScriptVariable *items = ARENA_NEW(&checker->program->arena, ScriptVariable, fields.count + info->fields->len);
        for (uint32_t i = 0; i < fields.count; i++)
            items[i] = fields.items[i];
        fields.items = items;
        for (guint i = 0; i < info->fields->len; i++) {
            Symbol *field = info->fields->pdata[i];
            field->field.slot = fields.slots;
            fields.slots += field_type(checker, field)->slots;
            items[fields.count++] = field->field;
        }
    }
    info->definition->fields = fields;
}

void lay_out_classes(Checker *checker) {
    for (guint i = 0; i < checker->classes_by_descent->len; i++)
        lay_out(checker, checker->classes_by_descent->pdata[i]);
}
