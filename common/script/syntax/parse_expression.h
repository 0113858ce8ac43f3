#pragma once

#include "common/script/syntax/cursor.h"

TypeSyntax *parse_type(Parser *parser);
Expression *parse_expression(Parser *parser);
// What follows `if` or `while`: expressions and `let` bindings, between commas.
Expression *parse_conditions(Parser *parser);
