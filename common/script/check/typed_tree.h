// What the checker hands to the code generator: names resolved, conversions spelt out, constants folded, list methods
// expanded, fuel priced and stopping points numbered. Operands are evaluated from left to right.
#pragma once

#include "common/script/model/code.h"

typedef struct {
    const char *name; // NULL if scripts cannot name it
    const ScriptType *type;
    ScriptSpan span;
    bool is_mutable;
    uint16_t slot; // chosen by the code generator
} Variable;

typedef enum {
    NODE_CONSTANT,  // `value`
    NODE_VARIABLE,  // `variable`
    NODE_FIELD,     // `field` of (object)
    NODE_PART,      // the slots of (value) from `slot` on
    NODE_PACK,      // (values...) side by side
    NODE_OPERATION, // `op` (operands): a pure operation or a step
    NODE_SERVICE,   // `op` `with` (arguments...)
    NODE_LIST,      // (items...)
    NODE_CALL,      // `call` (self, arguments...)
    NODE_NEW,       // `call` (arguments...), where there may be no function
    NODE_COALESCE,  // (optional, fallback)
    NODE_NOT,
    NODE_ALL,
    NODE_ANY,
    NODE_IS_PRESENT, // (optional) is not nil
    NODE_BIND,       // the same, and `variable` holds its value in the branch that the condition guards
    NODE_IF,         // (condition, branch)... and perhaps a last branch; it has a value unless it is void
    NODE_BLOCK,      // (statements...); the last gives its value, unless it is void
    NODE_EXPANSION,  // (block), which a RETURN inside it ends
    NODE_DECLARE,    // `variable` = (value), to the end of the block
    NODE_ASSIGN,     // `variable` = (value)
    NODE_SET_FIELD,  // `field` (object, value)
    NODE_WHILE,      // `loop` (condition, body)
    NODE_FOR_RANGE,  // `loop` (from, end, body)
    NODE_FOR_EACH,   // `loop` (list or map, body)
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, // (value), or ()
} NodeKind;

typedef struct {
    uint32_t price; // fuel for each pass
    Variable *key;  // of a map
    Variable *item;
} Loop;

typedef struct Node {
    NodeKind kind;
    uint32_t stop; // its stopping point, or 0
    const ScriptType *type;
    ScriptSpan span;
    uint32_t count;
    const struct Node **operands;
    union {
        ScriptValue value[SCRIPT_VALUE_MAX_SLOTS];
        Variable *variable;
        const ScriptVariable *field;
        uint32_t slot;
        Loop loop;
        struct {
            Opcode op;
            Immediate with;
        };
        struct {
            const ScriptFunction *function;
            bool is_virtual;
        } call;
    };
} Node;

typedef struct {
    const ScriptFunction *function;
    FunctionCode *code;
    Variable **parameters; // `self` first
    uint32_t parameter_count;
    uint32_t price; // fuel for each call
    const Node *block;
} TypedFunction;

// The functions behind a class's virtual slots.
typedef struct {
    ScriptType *type;
    ScriptFunctions methods;
} MethodTable;
