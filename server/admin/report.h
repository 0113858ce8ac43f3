// A server's answer, laid out for a person.
#pragma once

#include <jansson.h>

// Plain values as "name: value" lines, and each list of objects as a table. The caller frees it.
char *report_format(json_t *answer);
