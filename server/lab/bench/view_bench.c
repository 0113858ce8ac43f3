#include "common/base/clock.h"
#include "common/rules/amounts.h"
#include "protocol/view/view.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"
#include "server/match/viewer.h"
#include "server/sim/knowledge.h"
#include "server/sim/unit.h"

enum {
    JOINING_TICKS = 3 * TICKS_PER_SECOND,
    PACKET_OVERHEAD_BYTES = 64, // the seal, and the headers of ENet, UDP and IP
};

typedef struct {
    View *view;
    GError *error;
    size_t bytes;
} Client;

static void take_news(void *context, const M44__MatchNews *news) {
    Client *client = context;
    client->bytes += m44__match_news__get_packed_size(news) + PACKET_OVERHEAD_BYTES;
    if (client->error)
        return;
    if (client->view)
        view_apply_news(client->view, news, &client->error);
    else
        client->view = view_new(news, &client->error);
}

static void take_packet(void *context, const uint8_t *bytes, size_t size) {
    Client *client = context;
    client->bytes += size + PACKET_OVERHEAD_BYTES;
    if (client->view)
        view_apply_packet(client->view, bytes, size);
}

// How far the courses that the client holds are from the truth, in metres.
static double worst_error_m(const World *world, const View *view) {
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    int32_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        const ObjectRecord *record = &objects[i].record;
        const Unit *unit = world_unit(world, 0, record->id);
        Contact contact = {0};
        if (unit)
            contact.position = unit_position(world, unit);
        else if (!world_contact(world, 0, record->id, &contact))
            continue;
        const Point travelled = point_scale(record->course.velocity, world_now(world) - record->course.tick, 1);
        const int32_t error = point_distance(point_add(record->course.position, travelled), contact.position);
        worst = MAX(worst, error);
    }
    return in_metres(worst);
}

json_t *view_bench(int units, GError **error) {
    g_autoptr(Match) match = melee_new(units, error);
    if (!match)
        return NULL;
    g_autoptr(Viewer) viewer = viewer_new(match, 0, 0);
    Client client = {0};
    const ViewerSink sink = {take_news, take_packet, &client};
    double worst_m = 0;
    double cpu_s = 0;
    for (int tick = -JOINING_TICKS; tick < MELEE_MEASURED_TICKS; tick++) {
        if (tick == 0) {
            client.bytes = 0;
            worst_m = cpu_s = 0;
        }
        match_tick(match);
        const double start_s = clock_cpu_seconds();
        viewer_observe(viewer);
        viewer_send(viewer, &sink);
        cpu_s += clock_cpu_seconds() - start_s;
        if (client.error || !client.view)
            break;
        uint8_t acknowledgement[MAX_ACKNOWLEDGEMENT_BYTES];
        viewer_acknowledge(viewer, acknowledgement, view_write_acknowledgement(client.view, acknowledgement));
        view_advance(client.view, 1.0 / TICKS_PER_SECOND, TICKS_PER_SECOND);
        worst_m = fmax(worst_m, worst_error_m(match_world(match), client.view));
    }
    g_autoptr(View) view = client.view;
    if (client.error) {
        g_propagate_error(error, client.error);
        return NULL;
    }
    size_t shown = 0;
    view_objects(view, &shown);
    return json_pack("{si sI sf sf sf}", "units", units, "shown", (json_int_t)shown, "bytes_per_second",
                     (double)client.bytes * TICKS_PER_SECOND / MELEE_MEASURED_TICKS, "worst_error_m", worst_m,
                     "codec_ms_per_tick", 1000 * cpu_s / MELEE_MEASURED_TICKS);
}
