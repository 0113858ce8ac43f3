// A terrain is stored as its origin and its changes. A generated one is made again from its number when it is loaded.
#include "common/base/limits.h"
#include "maps/generator/generator.h"
#include "maps/map_file.h"
#include "maps/terrain_state.h"

#include <string.h>

#define ORIGIN_KIND "map"
enum { ORIGIN_VERSION = 1 }; // replays store it

typedef enum { ORIGIN_FLAT, ORIGIN_CELLS, ORIGIN_GENERATED } Origin;

static Origin origin_of(const Terrain *terrain) {
    if (terrain->plan)
        return ORIGIN_GENERATED;
    return terrain->cells ? ORIGIN_CELLS : ORIGIN_FLAT;
}

static size_t run_length(const uint8_t *cells, size_t count) {
    enum { STRIDE = 8 };
    size_t length = 1;
    while (length + STRIDE <= count && memcmp(&cells[length], &cells[length - 1], STRIDE) == 0)
        length += STRIDE;
    while (length < count && cells[length] == cells[0])
        length++;
    return length;
}

// As runs of one kind.
static void cells_archive(Terrain *terrain, Archive *archive) {
    const bool loading = archive_loading(archive);
    const size_t count = (size_t)terrain->width * (size_t)terrain->height;
    if (loading && count > (size_t)MAX_MAP_FILE_SIDE * MAX_MAP_FILE_SIDE * 4) {
        archive_fail(archive, "its map is too large");
        return;
    }
    if (loading)
        terrain->cells = g_malloc0(count);
    for (size_t done = 0; done < count && archive_ok(archive);) {
        uint8_t kind = terrain->cells[done];
        size_t length = loading ? 0 : run_length(&terrain->cells[done], count - done);
        ARCHIVE_IN(archive, "terrain.run.kind", kind, 0, TERRAIN_KIND_COUNT - 1);
        ARCHIVE_IN(archive, "terrain.run.length", length, 1, (int64_t)(count - done));
        if (loading)
            memset(&terrain->cells[done], kind, length);
        done += length;
    }
}

static void landmarks_archive(Terrain *terrain, Archive *archive) {
    archive_array_length(archive, "terrain.starts", terrain->starts, MAX_COLONIES);
    for (guint i = 0; i < terrain->starts->len; i++) {
        Point *start = &g_array_index(terrain->starts, Point, i);
        ARCHIVE_IN(archive, "terrain.start.x", start->x, 0, terrain->width * METRE);
        ARCHIVE_IN(archive, "terrain.start.y", start->y, 0, terrain->height * METRE);
    }
    deposits_archive(terrain->deposits, terrain->width, terrain->height, archive);
}

static void changes_archive(Terrain *terrain, Archive *archive) {
    const bool loading = archive_loading(archive);
    const size_t count = archive_count(archive, "terrain.changes", terrain->changes->len, INT32_MAX);
    for (size_t i = 0; i < count && archive_ok(archive); i++) {
        TerrainChange change = loading ? (TerrainChange){0} : g_array_index(terrain->changes, TerrainChange, i);
        ARCHIVE_IN(archive, "terrain.change.x", change.cell.x, 0, terrain->width - 1);
        ARCHIVE_IN(archive, "terrain.change.y", change.cell.y, 0, terrain->height - 1);
        ARCHIVE_IN(archive, "terrain.change.kind", change.to, 0, TERRAIN_KIND_COUNT - 1);
        if (loading)
            terrain_set(terrain, change.cell.x, change.cell.y, change.to);
    }
    if (terrain->changes->len != count)
        archive_fail(archive, "a change of the ground changes nothing");
}

static Terrain *make_origin(Origin origin, SectorSpec spec, Archive *archive) {
    g_autoptr(GError) error = NULL;
    Terrain *terrain = origin == ORIGIN_GENERATED ? terrain_generate(spec, &error) : NULL;
    if (!terrain)
        terrain = terrain_new_flat(spec.width, spec.height);
    if (error || (spec.wraps && !terrain_join_edges(terrain, &error)))
        archive_fail(archive, "%s", error->message);
    return terrain;
}

static void origin_archive(Terrain **terrain, Archive *archive) {
    const bool loading = archive_loading(archive);
    Origin origin = ORIGIN_FLAT;
    SectorSpec spec = {0};
    if (!loading) {
        origin = origin_of(*terrain);
        spec = (*terrain)->plan ? (*terrain)->plan->spec
                                : (SectorSpec){.width = (*terrain)->width, .height = (*terrain)->height};
        spec.wraps = (*terrain)->wraps;
    }
    ARCHIVE_IN(archive, "terrain.origin", origin, ORIGIN_FLAT, ORIGIN_GENERATED);
    const int32_t least_side = origin == ORIGIN_GENERATED ? MIN_SECTOR_SIDE_M : 1;
    ARCHIVE_IN(archive, "terrain.width", spec.width, least_side, MAX_SECTOR_SIDE_M);
    ARCHIVE_IN(archive, "terrain.height", spec.height, least_side, MAX_SECTOR_SIDE_M);
    if (origin == ORIGIN_GENERATED) {
        archive_value(archive, "terrain.generator", GENERATOR_VERSION, GENERATOR_VERSION, GENERATOR_VERSION);
        ARCHIVE(archive, "terrain.number", spec.number);
        ARCHIVE_IN(archive, "terrain.start_count", spec.start_count, 2, MAX_COLONIES);
        ARCHIVE_RARE(archive, "terrain.islands", spec.islands, 0, 1);
    }
    ARCHIVE_RARE(archive, "terrain.wraps", spec.wraps, 0, 1);
    if (loading)
        *terrain = make_origin(origin, spec, archive);
    if (origin == ORIGIN_CELLS)
        cells_archive(*terrain, archive);
    if (origin != ORIGIN_GENERATED)
        landmarks_archive(*terrain, archive);
}

void terrain_archive(Terrain **terrain, Archive *archive) {
    origin_archive(terrain, archive);
    changes_archive(*terrain, archive);
    if (archive_loading(archive) && !archive_ok(archive))
        g_clear_pointer(terrain, terrain_free);
}

GBytes *terrain_pack_origin(Terrain *terrain) {
    g_autoptr(Archive) archive = archive_new_saver();
    origin_archive(&terrain, archive);
    return archive_pack(archive, ORIGIN_KIND, ORIGIN_VERSION);
}

Terrain *terrain_unpack_origin(GBytes *origin, GError **error) {
    g_autoptr(Archive) archive = archive_new_loader(origin, ORIGIN_KIND, ORIGIN_VERSION, error);
    if (!archive)
        return NULL;
    g_autoptr(Terrain) terrain = NULL;
    origin_archive(&terrain, archive);
    return archive_finish(archive, error) ? g_steal_pointer(&terrain) : NULL;
}
