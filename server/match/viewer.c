#include "server/match/viewer_state.h"
#include "server/sim/events.h"
#include "server/sim/knowledge.h"

_Static_assert((int)TILE_SHIFT == (int)VIEW_TILE_SHIFT, "a view's tiles are the world's");

static void show_tiles(Viewer *viewer, const TileIndex *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const KnownTile tile = world_tile(viewer->world, viewer->side, tiles[i]);
        const TileRecord record = {
            .id = tile_id(tiles[i].x, tiles[i].y),
            .flags = (tile.explored ? TILE_EXPLORED : 0) | (tile.surveyed ? TILE_SURVEYED : 0),
            .ore_t = (int32_t)(tile.ore_g / TONNE),
            .concentrate = (int32_t)MIN(tile.concentrate_g / (TONNE / GAUGE_UNIT), INT32_MAX),
        };
        const Point corner = cell_centre((Cell){tiles[i].x * TILE_CELLS, tiles[i].y * TILE_CELLS});
        sender_show(viewer->sender, RECORD_TILE, &record,
                    viewer_has_on_screen(viewer, corner) ? URGENCY_ON_SCREEN : URGENCY_OFF_SCREEN);
    }
}

static void show_deposits(Viewer *viewer) {
    for (size_t i = 0; i < world_deposit_count(viewer->world, viewer->side); i++) {
        const KnownDeposit deposit = world_deposit_at(viewer->world, viewer->side, i);
        const DepositRecord record = {(uint32_t)i + 1, deposit.centre, deposit.radius_m,
                                      (int32_t)MIN(deposit.ore_g / TONNE, INT32_MAX)};
        sender_show(viewer->sender, RECORD_DEPOSIT, &record, URGENCY_OFF_SCREEN);
    }
}

static void start_sender(Viewer *viewer, uint8_t epoch) {
    const Terrain *terrain = world_terrain(viewer->world);
    const FieldContext context = {terrain_width(terrain), terrain_height(terrain),
                                  (int32_t)world_colony_count(viewer->world), 0};
    viewer->sender = sender_new(context, epoch);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(TileIndex));
    world_known_tiles(viewer->world, viewer->side, tiles);
    show_tiles(viewer, (const void *)tiles->data, tiles->len);
}

Viewer *viewer_new(Match *match, size_t slot, uint8_t epoch) {
    World *world = match_world(match);
    world_report_effects(world);
    Viewer *viewer = g_new(Viewer, 1);
    *viewer = (Viewer){
        .world = world,
        .behaviour = match_behaviour(match),
        .slot = slot,
        .side = slot == VIEWER_ALL_SEEING ? ALL_SEEING : world_side_of(world, slot),
        .news = news_new(match, slot, epoch),
        .rockets = g_array_new(FALSE, FALSE, sizeof(KnownRocket)),
    };
    viewer_count_takings(viewer, true);
    start_sender(viewer, epoch);
    return viewer;
}

void viewer_begin_recorded_scene(Viewer *viewer) {
    sender_free(viewer->sender);
    start_sender(viewer, 0);
    sender_assume_delivery(viewer->sender);
}

void viewer_free(Viewer *viewer) {
    if (!viewer)
        return;
    news_free(viewer->news);
    sender_free(viewer->sender);
    g_array_unref(viewer->rockets);
    g_free(viewer);
}

void viewer_observe(Viewer *viewer) {
    size_t count = 0;
    const TileIndex *tiles = world_changed_tiles(viewer->world, viewer->side, &count);
    show_tiles(viewer, tiles, count);
    viewer_show_events(viewer);
    viewer_count_takings(viewer, false);
}

void viewer_send(Viewer *viewer, const ViewerSink *sink) {
    viewer_show_colonies(viewer);
    viewer_show_objects(viewer);
    show_deposits(viewer);
    const M44__MatchNews *news = news_take(viewer->news);
    if (news)
        sink->news(sink->context, news);
    sender_flush(viewer->sender, (int32_t)world_now(viewer->world), sink->packet, sink->context);
}

void viewer_acknowledge(Viewer *viewer, const uint8_t *bytes, size_t size) {
    sender_acknowledge(viewer->sender, bytes, size);
}
