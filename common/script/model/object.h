// The head of every object, and strings, which the compiler makes as well as the machine.
#pragma once

#include "common/script/model/program.h"
#include "common/script/model/value.h"

struct ScriptObject {
    const ScriptType *type;
    uint32_t is_pooled : 1; // a pooled object has its mark for collections in its page
    uint32_t mark : 31; // 0, except during a collection or an archive; never 0 in a literal, so neither writes to one
    uint32_t count;     // a list's items, a map's entries, a string's characters
};

typedef struct {
    ScriptObject object;
    uint32_t size;    // bytes, without the terminator
    uint32_t literal; // its number among the program's literals, from 1; 0 for a string on a heap
    uint64_t hash;    // 0 until a map needs it
    char text[];
} String;

// A module's instance begins with two slots that scripts cannot name.
enum { MODULE_HANDLE_SLOT, MODULE_SUCCESSOR_SLOT, MODULE_HIDDEN_SLOTS };

static inline bool type_is_module(const ScriptType *type) {
    return type->kind == SCRIPT_TYPE_CLASS && type->definition->root != SCRIPT_ROOT_NONE;
}

// T, for T or T?.
static inline const ScriptType *type_unwrapped(const ScriptType *type) {
    return type->kind == SCRIPT_TYPE_OPTIONAL ? type->element : type;
}

// Whether its optional needs no slot more, because 0 is not one of its values.
static inline bool type_has_spare_zero(const ScriptType *type) {
    return type->is_object || type->kind == SCRIPT_TYPE_HANDLE;
}

// Whether two values are equal exactly when their one slot is.
static inline bool type_compares_as_word(const ScriptType *type) {
    const ScriptType *inner = type_unwrapped(type);
    return type->slots == 1 && inner->kind != SCRIPT_TYPE_NUM && inner->kind != SCRIPT_TYPE_STRING &&
           !type_is_module(inner);
}
