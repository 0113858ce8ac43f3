// Where everything from a link comes in: it is checked, rated and put in order before anything acts on it.
#pragma once

#include "server/host/core/state.h"

// Their context is the Server.
LinkHandlers door_handlers(void);

// Finishes a job, and then handles the requests that waited for it.
void door_finish_job(Server *server, Job *job);
