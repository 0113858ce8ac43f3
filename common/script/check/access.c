// What names and members stand for, and reading them.
#include "common/script/check/flow.h"
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"
#include "common/script/check/unknown_names.h"

// Checks a constant's or a field's first value in the midst of whatever needed it.
static const Node *check_aside(Checker *checker, Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    const bool is_field = symbol->kind == SYMBOL_FIELD;
    const Body outer_body = checker->body;
    const int was_muted = checker->reporter->muted;
    Variable *self = is_field ? hidden_variable(checker, symbol->owner->type) : NULL;
    const Context outer = context_enter(checker, (Context){symbol->layer, symbol->owner, .self = self});
    checker->body = (Body){0};
    checker->reporter->muted = is_field; // it is checked again, as part of its class's init
    symbol->is_resolving = true;
    const ScriptType *type = declaration->type ? resolve_type(checker, declaration->type) : NULL;
    const Node *value = type ? keep_optional(checker, check_as(checker, declaration->value, type), type)
                             : check_self_typed(checker, declaration->value);
    if (!is_field && value->kind != NODE_CONSTANT && !node_is_table(value) && !type_is_invalid(value->type)) {
        value = refuse(checker, declaration->value->span, "a constant's value must be known before the program runs");
        report_help(checker->reporter, "it may use numbers, short strings, Vecs, enums, a list of those, and maths");
    }
    symbol->is_resolving = false;
    checker->reporter->muted = was_muted;
    checker->body = outer_body;
    context_leave(checker, outer);
    return value;
}

const Node *constant_value(Checker *checker, Symbol *constant) {
    if (constant->is_resolving)
        return refuse(checker, constant->declaration->name.span, "the value of '%s' depends on itself", constant->name);
    if (!constant->value)
        constant->value = check_aside(checker, constant);
    return constant->value;
}

const ScriptType *field_type(Checker *checker, Symbol *field) {
    if (field->is_resolving)
        return checker->types.invalid;
    if (!field->field.type)
        field->field.type = check_aside(checker, field)->type;
    return field->field.type;
}

static const Node *bare_self(Checker *checker, ScriptSpan span) {
    if (checker->context.self)
        return node_variable(checker, checker->context.self, span);
    return refuse(checker, span,
                  checker->context.owner ? "a constant cannot depend on an object"
                                         : "there is no 'self' outside a class or a module");
}

const Node *check_self(Checker *checker, ScriptSpan span) {
    require_whole_self(checker, span);
    return bare_self(checker, span);
}

// A colony's own name hides a built-in one, even if that is a member. An algorithm may share a module's name.
static bool member_wins(const Symbol *member, const Symbol *global, Use use) {
    if (!global)
        return true;
    if (symbol_is_algorithm(member) && global->kind != SYMBOL_FUNCTION)
        return use == USE_AWAIT || use == USE_START || (use == USE_CALL && global->kind != SYMBOL_TYPE);
    return member->layer >= global->layer;
}

static Target look_up_name(Checker *checker, Name name, Use use) {
    Target target = {.name = name, .variable = find_variable(checker, name.text)};
    if (target.variable && use == USE_VALUE)
        return target;
    const ClassInfo *owner = checker->context.owner;
    Symbol *member = owner ? find_member(checker, owner->type, name.text) : NULL;
    Symbol *global = find_global(checker, name.text);
    target.is_on_self = member && member_wins(member, global, use);
    target.symbol = target.is_on_self ? member : global;
    if (target.symbol)
        target.variable = NULL; // a variable is never called, so it hides nothing from a call
    return target;
}

// Gives the target its receiver, which is `self`.
static Target bind_to_self(Checker *checker, Target target) {
    if (target.symbol->kind == SYMBOL_CONSTANT)
        return target;
    target.is_on_self = true;
    target.receiver = bare_self(checker, target.name.span);
    return type_is_invalid(target.receiver->type) ? (Target){.name = target.name} : target;
}

static Target resolve_name(Checker *checker, Name name, Use use) {
    const Target target = look_up_name(checker, name, use);
    note_mention(checker, (Mention){MENTION_NAME, name, target.variable, .symbol = target.symbol});
    if (!target.variable && !target.symbol)
        report_unknown_name(checker, name);
    return target.is_on_self ? bind_to_self(checker, target) : target;
}

static Symbol *mention_member(Checker *checker, const ScriptType *type, Name name, bool is_static) {
    Symbol *member = find_member(checker, type, name.text);
    note_mention(checker, (Mention){MENTION_MEMBER, name, .symbol = member, .receiver = type, .is_static = is_static});
    return member;
}

static Target member_target(Checker *checker, const ScriptType *type, Name name) {
    const Target target = {.name = name, .symbol = mention_member(checker, type, name, false)};
    if (!target.symbol && !type_is_invalid(type))
        report_unknown_member(checker, type, name);
    return target;
}

static Target resolve_inherited(Checker *checker, const Expression *expression) {
    const ClassInfo *owner = checker->context.owner;
    if (!owner || !owner->parent) {
        refuse(checker, expression->left->span, "'super' needs a class that has a parent");
        return (Target){.name = expression->name};
    }
    Target target = member_target(checker, owner->parent->type, expression->name);
    target.is_super = true;
    return target.symbol ? bind_to_self(checker, target) : target;
}

// As in Mood.calm.
static Target resolve_static(Checker *checker, const ScriptType *type, Name name) {
    const Target target = member_target(checker, type, name);
    mention_member(checker, type, name, true);
    if (!target.symbol || target.symbol->kind == SYMBOL_CONSTANT)
        return target;
    refuse(checker, name.span, "'%s' belongs to each %s, not to the type", name.text, type->name);
    return (Target){.name = name};
}

static Target resolve_member(Checker *checker, const Expression *expression) {
    const Expression *left = expression->left;
    const Name name = expression->name;
    if (left->kind == EXPRESSION_SUPER)
        return resolve_inherited(checker, expression);
    if (left->kind == EXPRESSION_SELF && checker->context.owner) {
        const Target target = member_target(checker, checker->context.owner->type, name);
        return target.symbol ? bind_to_self(checker, target) : target;
    }
    const Symbol *named = left->kind == EXPRESSION_NAME ? look_up_name(checker, left->name, USE_VALUE).symbol : NULL;
    if (named && named->kind == SYMBOL_TYPE) {
        note_mention(checker, (Mention){MENTION_NAME, left->name, .symbol = named});
        return resolve_static(checker, named->type, name);
    }
    const Node *receiver = check_value(checker, left, NULL);
    if (receiver->type->kind == SCRIPT_TYPE_OPTIONAL) {
        mention_member(checker, receiver->type->element, name, false);
        refuse(checker, left->span, "this may be nil, since it is %s", receiver->type->name);
        report_help(checker->reporter, "unwrap it with 'if let x = ...', or write ?.%s", name.text);
        return (Target){.name = name};
    }
    Target target = member_target(checker, receiver->type, name);
    target.receiver = receiver;
    if (target.symbol && target.symbol->kind == SYMBOL_CONSTANT) {
        refuse(checker, name.span, "'%s' belongs to the type: write %s.%s", name.text, receiver->type->name, name.text);
        target.symbol = NULL;
    }
    return target;
}

Target resolve_target(Checker *checker, const Expression *expression, Use use) {
    return expression->kind == EXPRESSION_NAME ? resolve_name(checker, expression->name, use)
                                               : resolve_member(checker, expression);
}

const Node *current_receiver(Checker *checker, const Target *target) {
    const Node *receiver = target->receiver;
    if (target->is_on_self || !type_is_module(receiver->type))
        return receiver;
    return node_operation(checker, OP_CURRENT, receiver->type, receiver->span, receiver, NULL);
}

static const Node *read_field(Checker *checker, const Target *target, ScriptSpan span) {
    if (target->is_on_self)
        require_field_set(checker, target->symbol, span);
    const ScriptType *type = field_type(checker, target->symbol);
    Node *node = node_of(checker, NODE_FIELD, type, span, current_receiver(checker, target), NULL);
    node->field = &target->symbol->field;
    return node;
}

static const Node *read_constant(Checker *checker, Symbol *constant, ScriptSpan span) {
    const Node *value = constant_value(checker, constant);
    Node *copy = node_new(checker, value->kind, value->type, span, 0);
    const ScriptSpan place = copy->span;
    *copy = *value;
    copy->span = place;
    return copy;
}

static const Node *refuse_uncalled(Checker *checker, const Target *target) {
    const Symbol *symbol = target->symbol;
    const char *what = symbol->kind == SYMBOL_TYPE    ? "a type"
                       : symbol->kind == SYMBOL_EVENT ? "an event"
                                                      : "a function";
    const Node *invalid = refuse(checker, target->name.span, "'%s' is %s, not a value", symbol->name,
                                 symbol_is_algorithm(symbol) ? "an algorithm" : what);
    if (symbol->kind != SYMBOL_TYPE || symbol->type->definition)
        report_help(checker->reporter, "did you mean %s(...)?", symbol->name);
    return invalid;
}

const Node *read_target(Checker *checker, const Target *target, ScriptSpan span) {
    Symbol *symbol = target->symbol;
    if (target->variable)
        return node_variable(checker, target->variable, span);
    if (!symbol)
        return node_invalid(checker, span);
    if (symbol->kind == SYMBOL_CONSTANT)
        return read_constant(checker, symbol, span);
    if (symbol->kind == SYMBOL_FIELD)
        return read_field(checker, target, span);
    if (!symbol->declaration || symbol->declaration->kind != DECLARATION_LET)
        return refuse_uncalled(checker, target);
    return symbol->native ? call_native(checker, target, NULL, span) : call_built_in(checker, target, NULL, span);
}

bool require_changeable(Checker *checker, const Node *receiver) {
    if (!node_is_table(receiver))
        return true;
    refuse(checker, receiver->span, "a constant list cannot be changed");
    report_help(checker->reporter, "'let copy = ...' makes a list that can");
    return false;
}
