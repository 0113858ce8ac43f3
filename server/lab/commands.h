// Each command takes the arguments from its own name on, and parses them with cli_parse.
#pragma once

#include "common/base/cli.h"

#define COMMAND(name, summary) ExitStatus name##_command(int argc, char **argv);
#include "server/lab/commands.def"
#undef COMMAND
