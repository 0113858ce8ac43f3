// Where the game's own files are: beside the running program, in a build tree or installed.
#pragma once

// The path of a file of data/, such as "rules.ini".
char *data_path(const char *name);

// The path of another of the game's programs.
char *program_path(const char *name);
