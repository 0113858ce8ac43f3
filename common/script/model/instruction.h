// The instruction set of the register machine. `a`, `b`, `c` and `d` number the slots of the present frame; a result
// goes to `a`, and is written only after the operands have been read.
//
// A call's frame begins at slot a + 1 of its caller, where the arguments already are. Slot `a` holds the return address
// and then takes the result.
#pragma once

#include "common/script/model/operations.h"
#include "common/script/model/program.h"

// What the interpreter does in line: X(name, function).
#define STEPS(X)                                                                               \
    X(MOVE, move)                             /* a = b */                                      \
    X(MOVE_TWO, move_two)                     /* the same, for two slots */                    \
    X(CONSTANT, constant)                     /* a = constant */                               \
    X(MULTIPLY_ADD_INT, multiply_add_int)     /* a = b * c + d */                              \
    X(MULTIPLY_ADD_NUM, multiply_add_num)     /* the same, rounded twice */                    \
    X(REMAINDER_POSITIVE, remainder_positive) /* a = b % constant, which is above 0 */         \
    X(JUMP, jump)                                                                              \
    X(JUMP_IF, jump_if) /* if a is not 0 */                                                    \
    X(JUMP_UNLESS, jump_unless)                                                                \
    X(PASS, pass)                           /* pays `price` and jumps to a loop's body */      \
    X(ENTER_RANGE, enter_range)             /* a: counter, end. Jumps to its NEXT. */          \
    X(ENTER_COLLECTION, enter_collection)   /* a: list or map, position. Jumps to its NEXT. */ \
    X(NEXT_IN_RANGE, next_in_range)         /* each NEXT is a PASS, unless the loop is over */ \
    X(NEXT_IN_LIST, next_in_list)           /* a: list, position, item */                      \
    X(NEXT_IN_WIDE_LIST, next_in_wide_list) /* WIDE: items or results are `width` slots */     \
    X(NEXT_IN_MAP, next_in_map)             /* a: map, position, hint, key, value */           \
    X(ENTER, enter)                         /* heads a function: `price`, and `a` slots */     \
    X(CALL, call)                           /* of `entry` */                                   \
    X(CALL_VIRTUAL, call_virtual)           /* of method b of the first argument */            \
    X(RETURN, return_one)                   /* slot a */                                       \
    X(RETURN_WIDE, return_wide)                                                                \
    X(GET_FIELD, get_field) /* a = b.field c */                                                \
    X(GET_WIDE_FIELD, get_wide_field)                                                          \
    X(GET_OBJECT_FIELD, get_object_field) /* faults if it is not set yet */                    \
    X(SET_FIELD, set_field)               /* a.field c = b */                                  \
    X(CAST, cast)                         /* a = b as `type` */                                \
    X(CURRENT, current)                   /* a = the successor of module b, if of `type` */    \
    X(COUNT, count)                       /* a = b.count */                                    \
    X(GET_ITEM, get_item)                 /* a = b[c] */                                       \
    X(GET_WIDE_ITEM, get_wide_item)                                                            \
    X(JUMP_IF_ITEM, jump_if_item) /* if a[d] */                                                \
    X(JUMP_UNLESS_ITEM, jump_unless_item)                                                      \
    X(SET_ITEM, set_item) /* a[b] = c */                                                       \
    X(SET_ITEM_CONSTANT, set_item_constant)                                                    \
    X(SET_WIDE_ITEM, set_wide_item)                                                            \
    X(PUSH, push)           /* a.push(b) */                                                    \
    X(GET_ENTRY, get_entry) /* a = b[c], of `width` slots */                                   \
    X(SET_ENTRY, set_entry) /* a[b] = c */

// What it leaves to a function, service_<function>. The arguments lie from slot `a` on, and the result replaces them.
#define SERVICES(X)                                                           \
    X(NEW_OBJECT, new_object) /* of `type`, as the next four are */           \
    X(NEW_FORMATION, new_formation)                                           \
    X(NEW_LIST, new_list)                                                     \
    X(NEW_FILLED_LIST, new_filled_list)                                       \
    X(NEW_MAP, new_map)                                                       \
    X(COPY_TABLE, copy_table) /* makes a list of `table` */                   \
    X(GET_TABLE_ITEM, get_table_item)                                         \
    X(EQUAL, equal) /* two values of `type` */                                \
    X(COMPARE_STRINGS, compare_strings)                                       \
    X(TEXT, text) /* joins `parts` */                                         \
    X(PRINT, print)                                                           \
    X(NATIVE, native)                                                         \
    X(AWAIT, await)                                                           \
    X(AWAIT_WITHIN, await_within)                                             \
    X(START, start) /* `function`, as the first argument overrides it */      \
    X(INTERRUPT, interrupt)                                                   \
    X(SEND, send)               /* `event`: its arguments, then the target */ \
    X(UNREACHABLE, unreachable) /* only a forged save gets here */            \
    X(UNHANDLED_CASE, unhandled_case)                                         \
    X(FORWARD, forward)                                                       \
    X(RANDOM, random) /* from here on, `type` is the result's */              \
    X(RANDOM_INT, random_int)                                                 \
    X(TICK, tick)                                                             \
    X(TIME, time)                                                             \
    X(ACTION_DONE, action_done)                                               \
    X(STRING_CONTAINS, string_contains)                                       \
    X(STRING_STARTS_WITH, string_starts_with)                                 \
    X(STRING_ENDS_WITH, string_ends_with)                                     \
    X(STRING_SLICE, string_slice)                                             \
    X(LIST_POP, list_pop)                                                     \
    X(LIST_INSERT, list_insert)                                               \
    X(LIST_REMOVE_AT, list_remove_at)                                         \
    X(LIST_FIND, list_find)                                                   \
    X(LIST_CLEAR, list_clear)                                                 \
    X(LIST_COPY, list_copy)                                                   \
    X(LIST_MERGE_RUNS, list_merge_runs)                                       \
    X(MAP_CONTAINS, map_contains)                                             \
    X(MAP_REMOVE, map_remove)                                                 \
    X(MAP_CLEAR, map_clear)

// Much of an instruction's time goes on jumping to it. So each common leader has a further opcode for each common
// follower, which runs the two with one jump. The follower stays as it is, for those that jump to it and for its site.
// No leader is a stopping point.
// clang-format off
#define PAIR_LEADERS(X, ...)                                                                                    \
    X(MOVE, __VA_ARGS__) X(GET_FIELD, __VA_ARGS__) X(GET_OBJECT_FIELD, __VA_ARGS__) X(GET_ITEM, __VA_ARGS__)    \
    X(SET_ITEM, __VA_ARGS__) X(ADD_INT, __VA_ARGS__) X(ADD_INT_RIGHT_CONSTANT, __VA_ARGS__)                     \
    X(MULTIPLY_INT_RIGHT_CONSTANT, __VA_ARGS__) X(MULTIPLY_ADD_NUM, __VA_ARGS__) X(UNLESS_LESS_INT, __VA_ARGS__)

#define PAIR_FOLLOWERS(leader, X)                                                                               \
    X(leader, MOVE) X(leader, GET_FIELD) X(leader, GET_ITEM) X(leader, SET_ITEM)                                \
    X(leader, ADD_INT_RIGHT_CONSTANT) X(leader, REMAINDER_POSITIVE) X(leader, UNLESS_LESS_INT)                  \
    X(leader, UNLESS_LESS_INT_CONSTANT) X(leader, PASS) X(leader, NEXT_IN_RANGE) X(leader, CALL) X(leader, RETURN)
// clang-format on

#define PAIRS(X) PAIR_LEADERS(PAIR_FOLLOWERS, X)

// The forms of a scalar operation and of a comparison, as distances from the plain opcode.
enum { FORM_RIGHT_CONSTANT = 1, FORM_LEFT_CONSTANT };
enum { FORM_IF = 1, FORM_UNLESS, FORM_IF_CONSTANT, FORM_UNLESS_CONSTANT }; // compare a with d or the constant

#define PLAIN_OPCODE(name, ...) OP_##name,
#define PAIR_OPCODE(leader, follower) OP_##leader##_THEN_##follower,
#define SCALAR_OPCODES(name, ...) OP_##name, OP_##name##_RIGHT_CONSTANT, OP_##name##_LEFT_CONSTANT,
#define COMPARISON_OPCODES(name, ...) \
    OP_##name, OP_IF_##name, OP_UNLESS_##name, OP_IF_##name##_CONSTANT, OP_UNLESS_##name##_CONSTANT,

// clang-format off
typedef enum {
    OP_HALT,
    UNARY_OPERATIONS(PLAIN_OPCODE)
    VECTOR_OPERATIONS(PLAIN_OPCODE)
    DISTANCE_OPERATION(PLAIN_OPCODE)
    SCALAR_OPERATIONS(SCALAR_OPCODES)
    COMPARISONS(COMPARISON_OPCODES)
    STEPS(PLAIN_OPCODE)
    PAIRS(PAIR_OPCODE)
    SERVICES(PLAIN_OPCODE)
    OPCODE_COUNT
} Opcode;
// clang-format on

// An entry of the API that can be called.
typedef struct {
    const char *name;
    int32_t api_id;
    uint32_t saved_id;
    uint32_t fuel;
    ScriptVariables arguments; // the receiver too
    const ScriptType *result;
} Native;

// The items of a list literal that holds only constants.
typedef struct {
    const ScriptType *type; // the list's
    const ScriptValue *slots;
    uint32_t count;
} ConstantTable;

typedef union {
    ScriptValue constant;
    struct {
        uint16_t d;
        uint16_t width;
        uint32_t price;
    };
    const struct Instruction *entry;
    const ScriptFunction *function;
    const ScriptType *type;
    const ScriptEvent *event;
    const ScriptVariables *parts;
    const Native *native;
    const ConstantTable *table;
} Immediate;

typedef struct Instruction {
    uint16_t op;
    uint16_t a;
    union {
        struct {
            uint16_t b;
            uint16_t c;
        };
        int32_t jump; // in bytes from this instruction, which saves a shift on every branch
    };
    Immediate with;
} Instruction;

static inline const Instruction *jump_target(const Instruction *instruction) {
    return (const void *)((const char *)instruction + instruction->jump);
}

static inline bool opcode_is_scalar(Opcode op) {
    return op >= OP_ADD_INT && op < OP_EQUAL_WORD;
}

static inline bool opcode_is_comparison(Opcode op) {
    return op >= OP_EQUAL_WORD && op < OP_MOVE;
}

static inline bool opcode_is_service(Opcode op) {
    return op >= OP_NEW_OBJECT;
}

// Why a pure operation, in any of its forms, gave no result.
const char *operation_fault(Opcode op);
