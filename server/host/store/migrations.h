// The database's shape, as the steps that lead to it.
#pragma once

#include <stddef.h>

// Also the present version.
size_t migration_count(void);
// The SQL that takes a file from this version to the next.
const char *migration_script(size_t from_version);
