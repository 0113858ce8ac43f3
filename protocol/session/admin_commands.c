#include "protocol/session/admin_commands.h"

#include "common/base/text.h"

#include <limits.h>

static const struct {
    const char *name;
    const char *operands;
    int fewest;
    int most;
    Role role;
    const char *summary;
} COMMANDS[] = {
#define ADMIN_COMMAND(name, operands, fewest, most, role, summary) \
    {#name, operands, fewest, most, ROLE_##role, summary},
#include "protocol/session/admin_commands.def"
#undef ADMIN_COMMAND
};

bool admin_command_parse(const char *const *words, AdminCommand *command, GError **error) {
    if (!words[0])
        return error_set(error, "no command was given");
    int operands = 0;
    while (words[operands + 1])
        operands++;
    Suggestion suggestion = {.word = words[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (g_str_equal(words[0], COMMANDS[i].name)) {
            *command = (AdminCommand)i;
            return (operands >= COMMANDS[i].fewest && operands <= COMMANDS[i].most) ||
                   error_set(error, "%s takes %s", COMMANDS[i].name,
                             COMMANDS[i].most > 0 ? COMMANDS[i].operands : "no operands");
        }
        suggestion_offer(&suggestion, COMMANDS[i].name);
    }
    if (suggestion.best)
        return error_set(error, "unknown command '%s'; did you mean '%s'?", words[0], suggestion.best);
    return error_set(error, "unknown command '%s'", words[0]);
}

char *admin_commands_help(void) {
    GString *help = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_autofree char *usage = g_strdup_printf("%s %s", COMMANDS[i].name, COMMANDS[i].operands);
        g_string_append_printf(help, "%s  %-35s%s", i > 0 ? "\n" : "", usage, COMMANDS[i].summary);
    }
    return g_string_free(help, FALSE);
}

Role admin_command_role(AdminCommand command) {
    return COMMANDS[command].role;
}

const char *role_name(Role role) {
    static const char *const NAMES[] = {"", "player", "moderator", "operator"};
    return NAMES[role];
}

Role role_named(const char *name) {
    Role role = ROLE_OPERATOR;
    while (role != ROLE_NONE && !g_str_equal(name, role_name(role)))
        role--;
    return role;
}
