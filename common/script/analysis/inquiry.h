// The insides of the analysis: one run of the checker, kept open so that its tables can be read.
#pragma once

#include "common/script/analysis/analysis.h"
#include "common/script/check/checker.h"

typedef struct {
    ScriptFile file;
    const Declaration *declarations;
    Arena arena; // holds the above
} SalvagedFile;

typedef struct {
    Checker checker; // its context is that of the probed name
    Probe probe;
    Arena arena;
    Reporter reporter;
} Inquiry;

// Or NULL.
const SalvagedFile *analysis_file(const ScriptAnalysis *analysis, ScriptPlace place);

SalvagedFile *analysis_salvage(ScriptAnalysis *analysis, ScriptFile file);
void salvaged_file_free(SalvagedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SalvagedFile, salvaged_file_free)

// Probes the name that begins at `offset` of `file`, which stands in for the analysis's file of its name. With no file,
// it only fills the tables.
void inquiry_open(Inquiry *inquiry, ScriptAnalysis *analysis, const SalvagedFile *file, size_t offset);
void inquiry_close(Inquiry *inquiry);
