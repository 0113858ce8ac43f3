// The language server's loop.
#pragma once

#include "server/lab/lsp/projects.h"

typedef struct {
    Projects projects;
    bool is_initialized, is_shut_down, has_exited;
} LspServer;

// Answers it on standard output.
void lsp_take_message(LspServer *server, GBytes *body);
// In a pause: reads the files that have changed, and publishes the problems that follow.
void lsp_tend(LspServer *server);

// Until the editor says "exit", or goes. It fails unless it was asked to shut down first, as the protocol has it.
bool lsp_serve(Stock *stock, GError **error);
