// Compiles a workspace on a thread of its own, so that typing never waits for it.
#pragma once

#include "common/colony/workspace/snapshot.h"

typedef struct Checkup Checkup;

Checkup *checkup_start(const Workspace *workspace);
bool checkup_is_done(const Checkup *checkup);
// Waits for it and frees it. Returns what snapshot_problems does.
GPtrArray *checkup_finish(Checkup *checkup);
