// What it costs to lay a sector out, to make its chunks and to paint its preview. The "units" are the sector's side.
#include "common/base/clock.h"
#include "common/base/random.h"
#include "maps/preview.h"
#include "server/lab/bench/benches.h"

enum { SECTORS = 8, MOST_CHUNKS = 1024, PREVIEW_SIDE_PX = 600 };

// Returns how many it made: a square of them, somewhere in the sector.
static int32_t make_chunks(const Terrain *terrain, Random *random) {
    const int32_t in_sector = terrain_width(terrain) / TERRAIN_CHUNK_SIDE;
    const int32_t across = MIN(in_sector, (int32_t)integer_sqrt(MOST_CHUNKS));
    const int32_t first = random_between(random, 0, in_sector - across);
    for (int32_t i = 0; i < across * across; i++)
        terrain_chunk(terrain, first + i % across, first + i / across);
    return across * across;
}

json_t *sectors_bench(int units, GError **error) {
    Random random = {44};
    double plan_s = 0;
    double chunks_s = 0;
    double preview_s = 0;
    int32_t chunks = 0;
    for (int32_t i = 0; i < SECTORS; i++) {
        const double began = clock_cpu_seconds();
        g_autoptr(Terrain) terrain = terrain_generate(
            (SectorSpec){.number = random_next(&random), .width = units, .height = units, .start_count = 2 + i}, error);
        if (!terrain)
            return NULL;
        const double planned = clock_cpu_seconds();
        chunks += make_chunks(terrain, &random);
        const double made = clock_cpu_seconds();
        g_free(sector_preview_paint(terrain, PREVIEW_SIDE_PX, false).rgba);
        plan_s += planned - began;
        chunks_s += made - planned;
        preview_s += clock_cpu_seconds() - made;
    }
    return json_pack("{s:i, s:f, s:f, s:f, s:f}", "side_m", units, "plan_ms", plan_s * 1e3 / SECTORS, "chunk_us",
                     chunks_s * 1e6 / chunks, "preview_ms", preview_s * 1e3 / SECTORS, "peak_rss_mb",
                     clock_peak_rss_mb());
}
