// A pack: a folder of missions, or a zip of one, which is a .missions file.
//
//     pack.ini
//     text/LANGUAGE.md   its title and summary
//     common/            files that each of its missions has, unless it has its own of that name
//     NAME/              a mission; they are played in the order of these names
#pragma once

#include "missions/mission.h"

#define PACK_EXTENSION ".missions"

typedef struct {
    char *name; // of its folder
    Bundle *files;
    GArray *phrases;
} PackMission;

typedef struct {
    char *name; // of its folder or file, with no extension
    char *path;
    bool is_stock;
    char *problem; // set by packs_list for one that is refused, which then has nothing more
    Bundle *files;
    GArray *phrases;
    GArray *missions; // of PackMission
} Pack;

// Whether it is a stock pack's name, a folder with a pack.ini, a name that ends in .missions, or a .zip of one.
bool pack_is_named_by(const char *name_or_path);
// Reads the files and texts of any of those, and compiles nothing.
Pack *pack_read(const char *name_or_path, GError **error);
void pack_free(Pack *pack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pack, pack_free)

static inline const PackMission *pack_mission(const Pack *pack, size_t index) {
    return &g_array_index(pack->missions, PackMission, index);
}

const char *pack_title(const Pack *pack, const char *language);
// What progress is kept under. Free with g_free.
char *pack_mission_id(const Pack *pack, size_t index);

// Compiles a mission, and its starter and its solution. `warnings`, unless NULL, gains allocated texts, which may
// repeat.
bool pack_check_mission(Stock *stock, Bundle *files, GPtrArray *warnings, GError **error);
bool pack_check(const Pack *pack, Stock *stock, GPtrArray *warnings, GError **error);

// Of Pack: the stock ones, and then those in `folder`, which are checked. `folder` may be NULL, or not exist.
GPtrArray *packs_list(const char *folder, Stock *stock);
// Checks the pack at `path`, and copies it into `folder` as a .missions file, in place of an earlier one of its name.
// Returns the new file's path.
char *pack_install(const char *path, const char *folder, Stock *stock, GError **error);
