// Making, naming and relating types.
#pragma once

#include "common/script/check/checker.h"

// Makes the basic types, and declares their names.
void types_init(Checker *checker);
ScriptType *type_new(Checker *checker, ScriptTypeKind kind, const char *name);

// T? for T or T?: optionals do not nest.
const ScriptType *optional_of(Checker *checker, const ScriptType *type);
// `span` is blamed if the type would be nested too deeply.
const ScriptType *list_of(Checker *checker, const ScriptType *item, ScriptSpan span);

// `syntax` may be NULL, for no value.
const ScriptType *resolve_type(Checker *checker, const TypeSyntax *syntax);
// The result lives as long as the program. With `receiver`, that comes first.
ScriptVariables resolve_parameters(Checker *checker, const ScriptType *receiver, const Parameter *parameters);

// Whether a value of `from` can stand where `to` is wanted, perhaps after a conversion.
bool type_fits(const ScriptType *from, const ScriptType *to);
// The narrowest type that both fit, or NULL.
const ScriptType *common_type(Checker *checker, const ScriptType *a, const ScriptType *b);

static inline bool type_is_number(const ScriptType *type) {
    return type->kind == SCRIPT_TYPE_INT || type->kind == SCRIPT_TYPE_NUM;
}

static inline bool type_is_ordered(const ScriptType *type) {
    return type_is_number(type) || type->kind == SCRIPT_TYPE_STRING || type->kind == SCRIPT_TYPE_ENUM;
}

// "moveTo(to: Vec) -> Action<bool>", in the checker's arena. `result` may be NULL.
const char *signature_text(Checker *checker, const char *name, ScriptVariables parameters, const ScriptType *result);
