// The part of the language that is declared rather than parsed: maths, and the members of Vec, string, List and Map.
#pragma once

#include "common/script/model/instruction.h"

typedef enum {
    BUILT_IN_OPCODE,
    BUILT_IN_SLOT,   // a part of the receiver
    BUILT_IN_SOURCE, // its body is expanded where it is used, so it can pause as any loop can
    BUILT_IN_LAMBDA, // the same; its parameter stands for `item => value`, and is declared with the value's type
} BuiltInKind;

// What a lambda's value, or else the list's item, must be.
typedef enum { DEMAND_NOTHING, DEMAND_ORDER, DEMAND_NUMBER } Demand;

// In a declaration, T is the receiver's item or value, K its key, and R the type of whatever argument is given.
typedef struct {
    const char *owner;
    const char *declaration;
    BuiltInKind kind;
    Opcode op;
    uint32_t slot;
    uint32_t extra_fuel;
    Demand demand;
    bool changes_receiver;
} BuiltIn;

const BuiltIn *built_ins(size_t *count);
