// Making, comparing and hashing values. What these make is not counted: the caller takes it from the heap's accounts.
#pragma once

#include "common/script/vm/heap.h"

#include <string.h>

// Comparing, hashing or searching strings costs 1 fuel for this many bytes.
enum { TEXT_BYTES_PER_FUEL = 16 };

// Its text is yet to be written.
String *string_allocate(ScriptVm *vm, size_t size, size_t characters);
// As g_utf8_strlen, whose table look-ups wait on one another and take several times as long.
size_t count_characters(const char *text, size_t size);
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

// Two literals are never equal, as the compiler makes one string for each text.
static inline bool has_same_text(const String *a, const String *b) {
    return a == b || (a->size == b->size && !(a->literal && b->literal) && memcmp(a->text, b->text, a->size) == 0);
}

// As keys, one NaN equals another.
bool other_keys_equal(const ScriptType *type, const ScriptValue *a, const ScriptValue *b);
uint64_t other_key_digest(const ScriptProgram *program, const ScriptType *type, const ScriptValue *key);

static inline bool keys_equal(const ScriptType *type, const ScriptValue *a, const ScriptValue *b) {
    return type->kind == SCRIPT_TYPE_STRING ? has_same_text((const String *)a->object, (const String *)b->object)
                                            : other_keys_equal(type, a, b);
}

static inline uint64_t key_digest(const ScriptProgram *program, const ScriptType *type, const ScriptValue *key) {
    if (type->kind != SCRIPT_TYPE_STRING)
        return other_key_digest(program, type, key);
    String *string = (String *)key->object;
    if (string->hash == 0)
        string->hash = program_hash_text(program, string->text, string->size);
    return string->hash;
}
