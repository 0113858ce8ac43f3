// A compiled program, as hosts and tools see it. It never changes, so machines and threads may share it.
// Everything here lives as long as the program.
#pragma once

#include "common/script/model/source.h"

#include <stdbool.h>

typedef struct ScriptProgram ScriptProgram;
typedef struct ScriptType ScriptType;
typedef struct ScriptClass ScriptClass;
typedef struct ScriptFunction ScriptFunction;

typedef enum {
    SCRIPT_TYPE_VOID,
    SCRIPT_TYPE_INT,
    SCRIPT_TYPE_NUM,
    SCRIPT_TYPE_BOOL,
    SCRIPT_TYPE_VEC,
    SCRIPT_TYPE_ENUM,
    SCRIPT_TYPE_HANDLE,
    SCRIPT_TYPE_STRING,
    SCRIPT_TYPE_LIST,
    SCRIPT_TYPE_MAP,
    SCRIPT_TYPE_ACTION,
    SCRIPT_TYPE_CLASS, // modules too
    SCRIPT_TYPE_OPTIONAL,
    SCRIPT_TYPE_MESSAGE, // an event with its arguments; only hosts hold one
    SCRIPT_TYPE_NIL,     // of the literal, until its context gives it a type
    SCRIPT_TYPE_INVALID, // of an expression whose error has been reported
} ScriptTypeKind;

// Types are interned: equal types are one pointer.
struct ScriptType {
    ScriptTypeKind kind;
    uint8_t slots;
    uint8_t nesting;
    bool is_object;            // its one slot points into the heap, or is nil
    const char *name;          // as it is written: "List<Unit?>"
    const ScriptType *element; // of a list, an action or an optional; a map's value
    const ScriptType *key;
    const ScriptClass *definition;
    const char *const *cases; // of an enum
    uint32_t case_count;
    const struct Instruction *const *methods; // of a class: the code behind each virtual slot
};

// A parameter or a field.
typedef struct {
    const char *name;
    const ScriptType *type;
    uint32_t slot; // among the arguments (`self` not counted), or in the object
} ScriptVariable;

typedef struct {
    const ScriptVariable *items;
    uint32_t count;
    uint32_t slots; // of all together
} ScriptVariables;

typedef enum {
    SCRIPT_FUNCTION_PLAIN,
    SCRIPT_FUNCTION_INIT,
    SCRIPT_FUNCTION_ALGORITHM,
    SCRIPT_FUNCTION_HANDLER,
} ScriptFunctionKind;

struct ScriptFunction {
    ScriptFunctionKind kind;
    const char *name;
    const char *full_name;    // "Digger.Mine"
    const char *doc;          // the // lines just above it, or ""
    const ScriptClass *owner; // NULL at the top level
    ScriptVariables parameters;
    const ScriptType *result;
    bool is_private;
    uint32_t index; // the same whenever the same sources are compiled
    ScriptSpan span;
    const struct FunctionCode *code;
};

// The stock library's algorithms whose names begin with a small letter are parts for others to await.
static inline bool script_is_in_palette(const ScriptFunction *algorithm) {
    const bool is_part = algorithm->span.file->layer == SCRIPT_LAYER_STOCK && algorithm->name[0] >= 'a';
    return !algorithm->is_private && !is_part;
}

// The algorithm that an army or a referee starts by itself.
#define SCRIPT_MAIN "Main"

enum { SCRIPT_NO_API_ID = -1 };

typedef struct {
    const char *name;
    const char *doc;
    ScriptVariables parameters;
    int32_t api_id; // SCRIPT_NO_API_ID for one that a script declares
    uint32_t index;
    uint32_t saved_id;
} ScriptEvent;

typedef enum {
    SCRIPT_ROOT_UNIT,
    SCRIPT_ROOT_FORMATION,
    SCRIPT_ROOT_ARMY,
    SCRIPT_ROOT_SCENARIO,
    SCRIPT_ROOT_NONE, // a class that is not a module
} ScriptRoot;

typedef struct {
    const ScriptFunction *const *items;
    uint32_t count;
} ScriptFunctions;

typedef struct {
    const ScriptEvent *event;
    const ScriptFunction *function;
} ScriptHandler;

// A class or a module. The stock library gives a root its members by declaring it with no parent: module Unit { ... }
struct ScriptClass {
    const char *name;
    const char *doc;
    const ScriptType *type;
    const ScriptClass *parent;
    const ScriptClass *const *lineage; // from its first ancestor down to itself
    uint32_t ancestor_count;
    ScriptRoot root;
    ScriptLayer layer;
    uint32_t index;             // the roots, then source order
    ScriptVariables fields;     // inherited ones first
    const ScriptFunction *init; // sets every field; NULL if there is nothing to run
    ScriptFunctions algorithms; // private and inherited ones too, the root's first; one for each name
    const ScriptHandler *handlers;
    uint32_t handler_count;
    ScriptSpan span;
};

void script_program_free(ScriptProgram *program);

// Every class and module, hidden ones included, by `index`.
size_t script_class_count(const ScriptProgram *program);
const ScriptClass *script_class_at(const ScriptProgram *program, size_t index);
size_t script_function_count(const ScriptProgram *program);
const ScriptFunction *script_function_at(const ScriptProgram *program, size_t index);

const ScriptClass *script_root_module(const ScriptProgram *program, ScriptRoot root);
const ScriptEvent *script_api_event(const ScriptProgram *program, int32_t api_id);

// These find a name as the colony's own code would, or give NULL.
const ScriptClass *script_find_module(const ScriptProgram *program, const char *name);
const ScriptFunction *script_find_function(const ScriptProgram *program, const char *name);
const ScriptFunction *script_find_algorithm(const ScriptClass *module, const char *name);
const ScriptFunction *script_find_handler(const ScriptClass *module, const ScriptEvent *event);

// True for the class itself too.
bool script_class_descends(const ScriptClass *descendant, const ScriptClass *ancestor);
