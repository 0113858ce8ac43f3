// The operator's commands, as both the tool and the server know them.
#pragma once

#include "common/base/error.h"

typedef enum {
#define ADMIN_COMMAND(name, operands, fewest, most, summary) ADMIN_##name,
#include "protocol/session/admin_commands.def"
#undef ADMIN_COMMAND
} AdminCommand;

// Finds the command that `words` (NULL-terminated) begin with, and checks how many operands follow it.
bool admin_command_parse(const char *const *words, AdminCommand *command, GError **error);

// A line for each command. The caller frees it.
char *admin_commands_help(void);
