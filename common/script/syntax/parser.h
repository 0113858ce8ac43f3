// From a file to its syntax tree.
#pragma once

#include "common/script/syntax/tree.h"

// The tree lies in `arena`. After an error it parses on, to find more, but the tree has gaps.
// A built-in file may declare handles, functions with no body, and global properties.
// `token_count` is that of the program's files so far, which has a limit.
const Declaration *parse_file(const ScriptFile *file, Names *names, Arena *arena, Reporter *reporter,
                              size_t *token_count);

// For a file that is being typed. Whatever its errors, the checker can take the tree, and most of the file is in it.
const Declaration *salvage_file(const ScriptFile *file, Names *names, Arena *arena);

// The // lines just above a declaration, joined by spaces.
const char *declaration_doc(const Declaration *declaration, Arena *arena);
