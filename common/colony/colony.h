// A colony ready to play: its designs and its compiled program, on top of the stock. It never changes, so matches on
// several threads can share one.
#pragma once

#include "common/colony/machines/machine.h"
#include "common/colony/stock.h"
#include "common/script/model/program.h"

typedef struct {
    Stock *stock;
    Bundle *files; // its own
    char *name;
    char *description; // one line; may be empty
    char *army_module; // NULL where colony.ini names none
    GPtrArray *own_designs;
    GPtrArray *designs; // of Design: its own, then the stock ones whose names it does not use
    ScriptProgram *program;
    Machine *machine; // NULL unless the colony is one machine, which is then its only design
} Colony;

// Takes a reference to the stock and the files. NULL files make the colony of a person who brings none. The error may
// hold several of the compiler's messages.
Colony *colony_compile(Stock *stock, Bundle *files, GError **error);

// Of ScriptDiagnostic.
typedef struct {
    GPtrArray *errors, *warnings;
} ColonyFindings;

// colony_compile, which also adds the compiler's messages, one by one, to the findings.
Colony *colony_compile_noting(Stock *stock, Bundle *files, const ColonyFindings *findings, GError **error);

// Adds an allocated text for each of the compiler's warnings, which it compiles the colony again to find.
void colony_add_warnings(const Colony *colony, GPtrArray *texts);

// NULL if `name` is a module that descends from `root`; or else why it is not.
char *colony_describe_wrong_module(const ScriptProgram *program, const char *name, ScriptRoot root);

// A colony of one source file, whose decoded text is given.
Bundle *colony_files_of_source(const char *path, const char *text, GError **error);
Colony *colony_compile_source(Stock *stock, const char *path, const char *text, GError **error);

// colony_read, then colony_compile.
Colony *colony_load(Stock *stock, const char *name_or_path, GError **error);

// The files of a COLONY on a command line: a stock name, a folder or a .colony file. To mean a folder that has a stock
// colony's name, write ./name.
Bundle *colony_read(const char *name_or_path, GError **error);

// How many of its designs a match has, from the first: the stock ones for supply lines come only with that option.
guint colony_design_count(const Colony *colony, bool supply_lines);

Colony *colony_ref(Colony *colony);
void colony_unref(Colony *colony);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Colony, colony_unref)
