// The checker's state. An expression with an error gets the invalid type, which fits everywhere and so causes no more.
#pragma once

#include "common/script/check/built_ins.h"
#include "common/script/check/typed_tree.h"
#include "common/script/syntax/tree.h"

enum { MAX_CLASSES = 5000, MAX_MEMBERS = 1000 };
// List methods and inits that nobody wrote make far more code than their source, and the compiler's memory follows it.
enum { MAX_FUNCTION_NODES = 1000 * 1000, MAX_PROGRAM_NODES = 4 * MAX_FUNCTION_NODES };

typedef enum {
    SYMBOL_TYPE,
    SYMBOL_EVENT,
    SYMBOL_CONSTANT, // an enum's case too
    SYMBOL_FIELD,
    SYMBOL_FUNCTION,
    SYMBOL_NATIVE,
    SYMBOL_BUILT_IN,
} SymbolKind;

typedef struct ClassInfo ClassInfo;

// Anything with a name, other than a local variable.
typedef struct Symbol {
    SymbolKind kind;
    const char *name;
    ScriptLayer layer;
    const Declaration *declaration; // NULL for int and its like, the root modules, and an init that nobody wrote
    ClassInfo *owner;
    struct Symbol *overload;
    bool is_resolving; // a constant's value and a field's type are worked out when first needed
    const ScriptType *type;
    const Node *value;
    ScriptEvent *event;
    ScriptVariable field;
    uint32_t field_number; // among its class's own
    ScriptFunction *function;
    FunctionCode *code;
    Native *native;
    const BuiltIn *built_in;
} Symbol;

struct ClassInfo {
    ScriptClass *definition;
    ScriptType *type;
    ClassInfo *parent;
    GPtrArray *declarations; // one, except for a root module
    GPtrArray *fields;       // its own, as Symbol
    GPtrArray *methods;      // ScriptFunction, by virtual slot
    Symbol *init;            // NULL if it has none of its own
    uint32_t member_count;   // inherited ones too
    bool is_ordered;
    bool init_uses_self;
};

// What is certain at a point in a function.
typedef struct {
    bool is_reachable;
    bool has_parent_init_run;
    uint64_t set_fields[MAX_MEMBERS / 64 + 1];
} Flow;

// The function being checked.
typedef struct {
    const ScriptFunction *function; // NULL while a constant or a field's type is worked out
    uint32_t stop_count;
    uint32_t price; // operations so far in the innermost loop, or else in the function
    Flow flow;
    Flow *after_loop; // where `break` leads
} Body;

typedef struct {
    const char *name; // as the built-in's source calls it
    Variable *parameter;
    const Node *value;
    uint32_t price;
} Lambda;

// What names mean at present.
typedef struct {
    ScriptLayer layer;
    ClassInfo *owner;
    Variable *self;
    const ScriptType *result; // what `return` takes
    guint first_visible_local;
    guint first_local_of_scope;
    Variable *chained; // the value before the nearest ?.
    // Only within a built-in:
    const ScriptType *item_type;
    const ScriptType *key_type;
    const ScriptType *argument_type;
    const Lambda *lambda;
    const ScriptSpan *use; // its code is attributed to this place
} Context;

typedef struct {
    const ScriptType *nothing, *integer, *number, *boolean, *vec, *string, *nil, *invalid;
} BasicTypes;

typedef enum { MENTION_NONE, MENTION_NAME, MENTION_MEMBER, MENTION_TYPE, MENTION_EVENT, MENTION_DECLARED } MentionKind;

// A name in the source, and what it stands for, if anything.
typedef struct {
    MentionKind kind;
    Name name;
    const Variable *variable;
    const Symbol *symbol;
    const ScriptType *receiver; // of a member
    bool is_static;             // the member follows the type's own name
} Mention;

// An editor's question: what does the checker make of the name at this place?
typedef struct {
    const ScriptFile *file;
    uint32_t offset;
    Mention mention;
    Context context;   // there
    GPtrArray *locals; // of Variable: those in sight there
} Probe;

typedef struct {
    ScriptProgram *program;
    Arena *arena; // for what dies with the compilation, or with the present function's tree
    Names *names;
    Reporter *reporter;
    BasicTypes types;
    GHashTable *compound_types;
    GHashTable *globals[SCRIPT_LAYER_COUNT]; // name to Symbol
    GHashTable *members;                     // owner (see members_of) to a table of name to Symbol
    GPtrArray *classes;                      // ClassInfo, by index
    GPtrArray *classes_by_descent;           // parents first
    GPtrArray *symbols;                      // in the order of their declaration
    GArray *locals;
    GHashTable *locals_by_name;
    uint32_t script_event_count;
    int depth;               // of recursion through expressions
    size_t node_count;       // of all typed trees so far
    size_t first_node_count; // when the present function was begun
    size_t names_searched;   // for suggestions
    Body body;
    Context context;
    Probe *probe; // NULL in a compilation
} Checker;

static inline bool type_is_invalid(const ScriptType *type) {
    return type->kind == SCRIPT_TYPE_INVALID;
}

// Prices the operations that are written in the source, whatever becomes of them.
static inline void charge(Checker *checker, uint32_t fuel) {
    checker->body.price += fuel;
}

// Names and literals are free, but a great many in one call or string must not be.
static inline void charge_for_copying(Checker *checker, size_t value_count) {
    charge(checker, (uint32_t)value_count / 4);
}

static inline uint32_t next_stop(Checker *checker) {
    return checker->body.stop_count++;
}

static inline ClassInfo *class_info(const Checker *checker, const ScriptType *type) {
    return checker->classes->pdata[type->definition->index];
}

static inline bool is_inside(const Checker *checker, ScriptFunctionKind kind) {
    return checker->body.function && checker->body.function->kind == kind;
}
