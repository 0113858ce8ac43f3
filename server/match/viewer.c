#include "server/match/viewer_state.h"
#include "server/sim/events.h"
#include "server/sim/supply.h"

static void start_sender(Viewer *viewer, uint8_t epoch) {
    const Terrain *terrain = world_terrain(viewer->world);
    const FieldContext context = {terrain_width(terrain), terrain_height(terrain),
                                  (int32_t)world_colony_count(viewer->world), 0};
    viewer->sender = sender_new(context, epoch);
    viewer_show_known_ground(viewer);
}

static size_t last_side(const World *world) {
    size_t last = 0;
    for (size_t colony = 0; colony < world_colony_count(world); colony++)
        last = MAX(last, world_side_of(world, colony));
    return last;
}

static Viewer *make_viewer(Match *match, size_t slot, uint8_t epoch, bool hides_sector) {
    if (match_is_fight(match))
        slot = VIEWER_ALL_SEEING;
    World *world = match_world(match);
    world_report_effects(world);
    Viewer *viewer = g_new(Viewer, 1);
    *viewer = (Viewer){
        .world = world,
        .setup = match_setup(match),
        .behaviour = match_behaviour(match),
        .referee = match_referee(match),
        .girth = terrain_girth(world_terrain(world)),
        .slot = slot,
        .shows_machines = match_is_fight(match),
        .side = slot == VIEWER_ALL_SEEING ? ALL_SEEING : world_side_of(world, slot),
        .hides_sector = hides_sector,
        .news = news_new(match, slot, epoch, hides_sector),
        .deposit_ids = g_hash_table_new(NULL, NULL),
        .rockets = g_array_new(FALSE, FALSE, sizeof(KnownRocket)),
    };
    viewer->first_side = viewer_is_spectator(viewer) ? 0 : viewer->side;
    viewer->last_side = viewer_is_spectator(viewer) ? last_side(world) : viewer->side;
    viewer_ground_init(&viewer->ground);
    viewer_count_takings(viewer, true);
    start_sender(viewer, epoch);
    return viewer;
}

Viewer *viewer_new(Match *match, size_t slot, uint8_t epoch) {
    return make_viewer(match, slot, epoch, match_setup(match)->unknown_sector);
}

Viewer *viewer_new_for_recording(Match *match) {
    return make_viewer(match, VIEWER_ALL_SEEING, 0, false);
}

void viewer_widen_budget(Viewer *viewer) {
    sender_widen_budget(viewer->sender);
}

void viewer_rejoin(Viewer *viewer, Match *match) {
    world_report_effects(match_world(match));
    viewer->world = match_world(match);
    viewer->behaviour = match_behaviour(match);
    viewer->referee = match_referee(match);
    memset(viewer->next_notice_ticks, 0, sizeof viewer->next_notice_ticks);
    news_follow_code(viewer->news);
    viewer_count_takings(viewer, true);
    sender_note_jump(viewer->sender);
    viewer_show_known_ground(viewer);
}

void viewer_begin_recorded_scene(Viewer *viewer) {
    Sender *earlier = viewer->sender;
    start_sender(viewer, 0);
    sender_inherit_spectacles(viewer->sender, earlier);
    sender_free(earlier);
    sender_assume_delivery(viewer->sender);
    news_repeat_bulletin(viewer->news);
}

void viewer_free(Viewer *viewer) {
    if (!viewer)
        return;
    news_free(viewer->news);
    sender_free(viewer->sender);
    g_hash_table_unref(viewer->deposit_ids);
    g_array_unref(viewer->rockets);
    viewer_ground_clear(&viewer->ground);
    g_free(viewer);
}

void viewer_observe(Viewer *viewer) {
    viewer_show_changed_ground(viewer);
    viewer_show_events(viewer);
    if (viewer->shows_machines)
        viewer_note_chips(viewer);
    viewer_count_takings(viewer, false);
}

void viewer_send(Viewer *viewer, const ViewerSink *sink) {
    viewer_show_colonies(viewer);
    viewer_show_objects(viewer);
    if (viewer->shows_machines)
        viewer_show_machines(viewer);
    viewer_show_deposits(viewer);
    if (world_has_supply_lines(viewer->world))
        viewer_show_supply(viewer);
    const M44__MatchNews *news = news_take(viewer->news);
    if (news)
        sink->news(sink->context, news);
    sender_flush(viewer->sender, (int32_t)world_now(viewer->world), sink->packet, sink->context);
}

void viewer_acknowledge(Viewer *viewer, const uint8_t *bytes, size_t size) {
    sender_acknowledge(viewer->sender, bytes, size);
}
