#include "common/script/check/bodies.h"

#include "common/script/check/flow.h"
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"

static void declare_parameters(Checker *checker, const Symbol *symbol, TypedFunction *typed) {
    const ScriptFunction *function = symbol->function;
    typed->parameters = ARENA_NEW(checker->arena, Variable *, function->parameters.count + 1);
    if (symbol->owner) {
        checker->context.self = hidden_variable(checker, symbol->owner->type);
        checker->context.self->name = "self";
        typed->parameters[typed->parameter_count++] = checker->context.self;
    }
    const Parameter *written = symbol->declaration ? symbol->declaration->parameters : NULL;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const ScriptType *type = function->parameters.items[i].type;
        typed->parameters[typed->parameter_count++] =
            written ? declare_variable(checker, written->name, type, false) : hidden_variable(checker, type);
        written = written ? written->next : NULL;
    }
}

// A first value sees the fields above it, but not the init's parameters.
static const Node *check_first_value(Checker *checker, const Symbol *field) {
    const Declaration *declaration = field->declaration;
    const Context outer = context_enter(checker, checker->context);
    const Node *value = declaration->type ? check_as(checker, declaration->value, field->field.type)
                                          : check_self_typed(checker, declaration->value);
    context_leave(checker, outer);
    if (type_is_invalid(field->field.type) && !reporter_has_errors(checker->reporter)) {
        refuse(checker, declaration->name.span, "the type of '%s' depends on itself", field->name);
        report_help(checker->reporter, "write it out, as in: var %s: int = ...", field->name);
    }
    Node *store = node_of(checker, NODE_SET_FIELD, checker->types.nothing, declaration->name.span,
                          node_variable(checker, checker->context.self, declaration->name.span), value);
    store->field = &field->field;
    charge(checker, 1);
    return store;
}

static void add_first_values(Checker *checker, Node *block) {
    const GPtrArray *fields = checker->context.owner->fields;
    for (guint i = 0; i < fields->len; i++) {
        const Symbol *field = fields->pdata[i];
        if (field->declaration->value)
            node_add(block, check_first_value(checker, field));
        if (field->declaration->value || field->field.type->kind == SCRIPT_TYPE_OPTIONAL)
            flow_set_field(checker, field);
    }
}

// An init that nobody wrote hands its arguments on.
static const Node *implied_parent_init(Checker *checker, const Symbol *init, const TypedFunction *typed) {
    const ScriptSpan span = init->function->span;
    Node *call = parent_init_call(checker, span);
    for (uint32_t i = 1; i < typed->parameter_count && !init->declaration; i++)
        node_add(call, node_variable(checker, typed->parameters[i], span));
    charge_for_copying(checker, call->count);
    const ScriptFunction *called = call->kind == NODE_CALL ? call->call.function : NULL;
    if (init->declaration && called && called->parameters.count > 0) {
        refuse(checker, span, "this init must call super.init, which has parameters");
        report_help(checker->reporter, "it is %s", signature_text(checker, "super.init", called->parameters, NULL));
    }
    return call;
}

// The parent's init comes first, so that first values can read inherited fields; but if it uses `self`, it may call
// methods that read this class's fields, and so it comes second.
static void add_init_preamble(Checker *checker, const Symbol *init, const TypedFunction *typed, Node *block) {
    ClassInfo *owner = init->owner;
    const ClassInfo *parent = owner->parent;
    const bool implies_call = parent && !(init->declaration && init->declaration->calls_parent_init);
    checker->body.flow.has_parent_init_run = !parent;
    if (implies_call && !init_uses_self(parent))
        node_add(block, implied_parent_init(checker, init, typed));
    add_first_values(checker, block);
    if (implies_call && init_uses_self(parent))
        node_add(block, implied_parent_init(checker, init, typed));
}

TypedFunction check_function(Checker *checker, const Symbol *symbol) {
    const ScriptFunction *function = symbol->function;
    const Declaration *declaration = symbol->declaration;
    const Context outer = context_enter(checker, (Context){symbol->layer, symbol->owner, .result = function->result});
    checker->body = (Body){function, .stop_count = 1, .price = 1, .flow.is_reachable = true};
    checker->first_node_count = checker->node_count;
    TypedFunction typed = {.function = function, .code = symbol->code};
    declare_parameters(checker, symbol, &typed);
    const bool is_init = function->kind == SCRIPT_FUNCTION_INIT;
    Node *block = node_new(checker, NODE_BLOCK, checker->types.nothing, function->span,
                           is_init ? symbol->owner->fields->len + 2 : 1);
    if (is_init)
        add_init_preamble(checker, symbol, &typed, block);
    if (declaration) {
        node_add(block, check_block(checker, declaration->body, declaration->end));
        require_init_complete(checker, declaration->end);
        symbol->code->text = declaration->start;
        symbol->code->text.length = declaration->end.offset - declaration->start.offset;
    }
    if (declaration && checker->body.flow.is_reachable && function->result->kind != SCRIPT_TYPE_VOID) {
        refuse(checker, declaration->end, "%s can end here without returning %s", function->name,
               function->result->name);
        report_help(checker->reporter, "every path needs a 'return' with a value");
    }
    typed.block = block;
    typed.price = checker->body.price;
    symbol->code->stop_count = checker->body.stop_count;
    context_leave(checker, outer);
    return typed;
}
