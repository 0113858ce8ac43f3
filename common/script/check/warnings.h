// Slips that the language allows.
#pragma once

#include "common/script/check/checker.h"

// Among a block's statements, finds actions that can do nothing unless they are awaited.
void warn_of_missing_awaits(Checker *checker, const Node *block);
