// A file's unsaved text, kept where a crash cannot take it.
#pragma once

#include "common/base/error.h"

#define DRAFT_EXTENSION ".draft"

typedef struct {
    char *path; // of the file, in its colony
    char *base; // draft_digest of the stored text that was being changed
    char *text; // with its own line ends and byte order mark
} Draft;

// Of decoded text; NULL, for a file that is not there, has one too.
char *draft_digest(const char *text);

// The folder, within `drafts_folder`, of one colony's drafts; and the place in that of a file's.
char *draft_folder(const char *drafts_folder, const char *colony_folder);
char *draft_file(const char *folder, const char *path);

bool draft_write(const Draft *draft, const char *place, GError **error);
Draft *draft_read(const char *place, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)
