#pragma once

#include "common/script/check/checker.h"

// An init must be checked after its parent's.
TypedFunction check_function(Checker *checker, const Symbol *symbol);
