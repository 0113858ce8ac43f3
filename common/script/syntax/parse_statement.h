#pragma once

#include "common/script/syntax/cursor.h"

// Statements in braces.
const Statement *parse_block(Parser *parser);
