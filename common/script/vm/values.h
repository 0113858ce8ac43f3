// Making, comparing and hashing values. What these make is not counted: the caller takes it from the heap's accounts.
#pragma once

#include "common/script/vm/heap.h"

// Comparing, hashing or searching strings costs 1 fuel for this many bytes.
enum { TEXT_BYTES_PER_FUEL = 16 };

// Its text is yet to be written; finish it with string_seal.
String *string_allocate(ScriptVm *vm, size_t size);
void string_seal(String *string);
ScriptObject *string_make(ScriptVm *vm, const char *text, size_t size);
int64_t string_compare(ScriptVm *vm, const ScriptObject *a, const ScriptObject *b);

// Its fields are zeros.
ScriptObject *instance_make(ScriptVm *vm, const ScriptType *type);
// The newest instance of the same unit or formation.
ScriptObject *instance_newest(ScriptObject *instance);

List *list_make(ScriptVm *vm, const ScriptType *type, size_t capacity);
void list_set_capacity(List *list, size_t capacity);
// Makes room for one more item.
void list_grow(List *list);

Action *action_make(ScriptVm *vm, const Native *native);
Message *message_make(ScriptVm *vm, const ScriptEvent *event);

// Any object's size, as the language defines it.
int64_t object_bytes(const ScriptObject *object);

bool values_equal(ScriptVm *vm, const ScriptType *type, const ScriptValue *a, const ScriptValue *b);
// As keys, one NaN equals another. Both must have been digested.
bool keys_equal(const ScriptType *type, const ScriptValue *a, const ScriptValue *b);
uint64_t key_digest(const ScriptProgram *program, const ScriptType *type, const ScriptValue *key);
