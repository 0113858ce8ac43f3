// An operator's conversation with a server.
#pragma once

#include "common/base/cli.h"
#include "protocol/session/session.h"

// Runs one command, whose words are NULL-terminated, and prints its answer.
ExitStatus console_run(Session *session, const char *const *words, bool as_json);

// Runs the commands on standard input, one a line, with a prompt if it is a terminal. Fails if any of them did.
ExitStatus console_converse(Session *session, bool as_json);
