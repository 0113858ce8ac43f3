// The analysis's findings, in the protocol's terms.
#pragma once

#include "server/lab/lsp/projects.h"

#include <jansson.h>

// Each returns the request's result, or NULL for none.
typedef json_t *Answer(const OpenFile *file, const json_t *position);
json_t *answer_completion(const OpenFile *file, const json_t *position);
json_t *answer_hover(const OpenFile *file, const json_t *position);
json_t *answer_definition(const OpenFile *file, const json_t *position);

// Sends the problems of the whole colony, and withdraws those that are gone: all, once it has no open file.
void publish_problems(Project *project);
