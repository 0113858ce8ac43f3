// The insides of the analysis: one run of the checker, kept open so that its tables can be read.
#pragma once

#include "common/script/analysis/analysis.h"
#include "common/script/check/checker.h"

typedef struct {
    ScriptFile given;
    ScriptFile parsed; // the same with its bodies blanked; its text is NULL until it is first needed
    const Declaration *declarations;
    Arena arena; // holds the above
} SalvagedFile;

typedef struct {
    Checker checker; // its context is that of the probed name
    Probe probe;
    SalvagedFile *probed; // or NULL
    Arena arena;
    Reporter reporter;
} Inquiry;

// NULL if there is no such place.
const ScriptFile *analysis_file(const ScriptAnalysis *analysis, ScriptPlace place);

// Probes the name that begins at `offset` of `file`, which stands in for the analysis's file of its name. With no file,
// it only fills the tables.
void inquiry_open(Inquiry *inquiry, ScriptAnalysis *analysis, const ScriptFile *file, size_t offset);
void inquiry_close(Inquiry *inquiry);
