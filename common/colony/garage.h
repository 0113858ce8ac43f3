// Where machines come from, and how one enters a match: as a colony that holds nothing else. So whatever stores, sends
// or saves colonies serves machines too. The parts are `stock->parts`.
#pragma once

#include "common/colony/colony.h"
#include "common/colony/machines/machine.h"

// The stock machines' names, weakest first, from "trainer" to "champion". Free with g_strfreev.
char **garage_stock_names(void);
// Whether it is a stock machine's or a lesson's name ("lesson-1"), or ends in .mech.
bool garage_names_machine(const char *name_or_path);
// Reads any of those.
bool garage_read(Machine *machine, const Parts *parts, const char *name_or_path, GError **error);

// The files of the colony that is this machine: colony.ini, with `machine = machine.mech`, and that file. They pack and
// compile as any colony's do, and the result's `machine` is then set.
Bundle *garage_bundle(const Machine *machine, const Parts *parts);
// garage_bundle, then colony_compile.
Colony *garage_compile(Stock *stock, const Machine *machine, GError **error);
// A MACHINE on a command line: what garage_read takes, or the folder of a machine whose logic is written in Mirror.
Colony *garage_load(Stock *stock, const char *name_or_path, GError **error);

// Each lesson adds one idea to the one before, on the same hardware.
typedef struct {
    char *name; // "lesson-1", for garage_read
    char *title;
    char *idea;       // a short paragraph
    char *task;       // what to lay out, in a sentence or two
    Machine opponent; // the solution of the lesson before, which is also what the pupil starts from
    Machine solution;
} Lesson;

// Of Lesson, in order. `language` is such as "ru"; texts that lack it are in English.
GPtrArray *garage_lessons(const Parts *parts, const char *language, GError **error);
