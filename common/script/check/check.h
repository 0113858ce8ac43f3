// From syntax trees to typed ones. It also fills in the program's classes, functions and events.
#pragma once

#include "common/script/check/globals.h"

// Gets each function, and then each class, for as long as no error has been reported. A typed tree is freed as soon as
// it has been handed over, so that only one is in memory at a time.
typedef struct {
    void (*take_function)(void *context, const TypedFunction *function);
    void (*take_methods)(void *context, const MethodTable *table);
    void *context;
} TypedOutput;

void check_program(ScriptProgram *program, const ParsedFiles *parsed, Names *names, Reporter *reporter,
                   const TypedOutput *output);

// Checks everything but the bodies of functions. The checker must have its program, arena, names and reporter.
void checker_open(Checker *checker, const ParsedFiles *parsed);
void checker_close(Checker *checker);
