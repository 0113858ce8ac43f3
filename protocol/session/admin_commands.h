// The operator's commands, as both the tool and the server know them.
#pragma once

#include "common/base/error.h"

typedef enum {
#define ADMIN_COMMAND(name, operands, fewest, most, role, summary) ADMIN_##name,
#include "protocol/session/admin_commands.def"
#undef ADMIN_COMMAND
} AdminCommand;

// Finds the command that `words` (NULL-terminated) begin with, and checks how many operands follow it.
bool admin_command_parse(const char *const *words, AdminCommand *command, GError **error);

// A line for each command. The caller frees it.
char *admin_commands_help(void);

// Each may do all that the one before it may. A player's only right is to pass the allow-list.
typedef enum { ROLE_NONE, ROLE_PLAYER, ROLE_MODERATOR, ROLE_OPERATOR } Role;

Role admin_command_role(AdminCommand command);
const char *role_name(Role role);
Role role_named(const char *name); // ROLE_NONE for any other word
