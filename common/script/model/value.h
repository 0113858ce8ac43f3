// Values are unboxed: a run of 8-byte slots whose meaning comes from a static type.
//
//     int, enum, bool (0 or 1)                 1 slot, .integer
//     num                                      1 slot, .number
//     handle                                   1 slot, .handle
//     string, List, Map, Action, class         1 slot, .object
//     Vec                                      2 slots, .number: x, y (metres, when it is a place)
//     T? of a handle or an object              as T; nil is 0
//     T? of anything else                      T's slots, then .integer 1; nil is all zeros
#pragma once

#include <stdint.h>

// Anything on a script heap.
typedef struct ScriptObject ScriptObject;

typedef union {
    int64_t integer;
    double number;
    uint64_t handle;
    ScriptObject *object;
} ScriptValue;

enum { SCRIPT_VALUE_MAX_SLOTS = 3 };
