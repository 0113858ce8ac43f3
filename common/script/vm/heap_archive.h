// Archives values by their static types. An object gets a number and is made when it is first met, and its contents
// follow later, in the same order: so nothing recurses, and the result depends on no address.
#pragma once

#include "common/base/archive.h"
#include "common/script/vm/machine.h"

typedef struct Visit {
    ScriptVm *vm;
    Archive *archive;
    bool is_loading;
    GPtrArray *objects;        // by number, from 1; an object's `mark` holds its number
    uint32_t *literal_numbers; // for literals, whose marks are not this machine's to write
    int64_t loaded_bytes;
} Visit;

void visit_value(Visit *visit, const ScriptType *type, ScriptValue *value);
// `type` is not optional. An Action type with no element stands for any action.
void visit_reference(Visit *visit, const ScriptType *type, ScriptObject **reference);
// Of every object met so far, and of those that they lead to.
void visit_contents(Visit *visit);
