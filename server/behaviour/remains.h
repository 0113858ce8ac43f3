// What scripts can still read of the latest dead units and forgotten enemies, which the world keeps no longer.
#pragma once

#include "common/base/archive.h"
#include "server/sim/ids.h"

enum { REMAINS_KEPT = 4096, NO_DESIGN = -1 };

typedef struct {
    ObjectId id;
    int32_t design; // of one's own unit, or NO_DESIGN
    Point position;
    int64_t seen_tick;
} Remains;

typedef struct RemainsLog RemainsLog;

RemainsLog *remains_new(void);
void remains_free(RemainsLog *log);
void remains_add(RemainsLog *log, Remains remains);
// Zeros, with NO_DESIGN, for one that is not kept.
Remains remains_find(const RemainsLog *log, ObjectId id);
void remains_archive(RemainsLog *log, Archive *archive, size_t design_count);
