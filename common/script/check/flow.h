// Which code can be reached, and within an `init`, which fields are certain to be set.
#pragma once

#include "common/script/check/checker.h"

// What holds where two paths meet.
void flow_merge(Flow *into, const Flow *other);

void flow_set_field(Checker *checker, const Symbol *field);
bool flow_has_field(const Checker *checker, const Symbol *field);

// Whether the init of the class or of an ancestor calls a method, or hands `self` on.
bool init_uses_self(const ClassInfo *info);

// These report what an `init` may not do yet. Elsewhere they do nothing.
void require_whole_self(Checker *checker, ScriptSpan span);
void require_field_set(Checker *checker, const Symbol *field, ScriptSpan span);
void note_parent_init(Checker *checker, ScriptSpan span);
void require_init_complete(Checker *checker, ScriptSpan span);
