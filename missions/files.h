// Where things are among a mission's files.
//
// A mission that was read from a pack keeps its paths in that pack, so that messages name real files: it has its own
// folder, and the pack's common/. A path here is the one inside those; the mission's own file hides the common one.
#pragma once

#include "common/colony/packing.h"

#define MISSION_MANIFEST "mission.ini"
#define PACK_MANIFEST "pack.ini"
#define PACK_COMMON_FOLDER "common"
#define STOCK_FOLDER "stock"
#define COLONIES_FOLDER "colonies"
#define TEXT_FOLDER "text"
#define STARTER_FOLDER "starter"
#define SOLUTION_FOLDER "solution"

extern const PackingKind MISSION_PACKING;
extern const PackingKind PACK_PACKING;

// The file's path inside the mission; NULL if another hides it.
const char *mission_file_path(const Bundle *files, const BundleFile *file);
// Or NULL.
const BundleFile *mission_file(const Bundle *files, const char *path);
// The same for a path as its author typed it.
const BundleFile *mission_typed_file(const Bundle *files, const char *typed);
// The folder of the colony that the author named, such as "colonies/crew"; or NULL.
char *mission_typed_colony(const Bundle *files, const char *typed);

// The sources that are in none of the folders with a meaning of their own.
Bundle *mission_own_files(const Bundle *files);

// The files under one of its folders, such as "solution", as a colony's. There may be none.
Bundle *mission_subfolder(const Bundle *files, const char *folder);

// The solution's files, with those of the starter that it does not replace.
Bundle *mission_solution(const Bundle *files);

// Those of a pack's files that make up the mission in its folder `name`.
Bundle *mission_files_in_pack(const Bundle *pack, const char *name);
