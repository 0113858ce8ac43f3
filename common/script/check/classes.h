// Classes and modules: descent, members, overriding and layout.
#pragma once

#include "common/script/check/checker.h"

// The symbol's name becomes a class, with no parent or members yet.
ClassInfo *class_new(Checker *checker, Symbol *symbol);
void class_free(void *class_info);

// In this order, once every global has a name.
void link_classes(Checker *checker);
void declare_members(Checker *checker);
void lay_out_classes(Checker *checker);

// Makes the symbol's function, in the present context.
void declare_function(Checker *checker, Symbol *symbol);
