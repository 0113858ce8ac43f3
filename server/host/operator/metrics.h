// /metrics, for Prometheus, and /health, over HTTP. The network thread serves them, so an answer shows that it is
// alive.
#pragma once

#include "server/host/core/state.h"

typedef struct Metrics Metrics;

Metrics *metrics_start(Server *server, const Invite *address, GError **error);
void metrics_stop(Metrics *metrics);

// Serve when this is readable, and about once a second for time-outs.
int metrics_descriptor(const Metrics *metrics);
void metrics_serve(Metrics *metrics);
