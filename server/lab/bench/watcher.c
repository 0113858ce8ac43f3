#include "server/lab/bench/watcher.h"

#include "common/base/clock.h"

enum { PACKET_OVERHEAD_BYTES = 64 }; // the seal, and the headers of ENet, UDP and IP

Watcher watcher_of(Match *match) {
    return (Watcher){.viewer = viewer_new(match, 0, 0)};
}

void watcher_clear(Watcher *watcher) {
    viewer_free(watcher->viewer);
    g_clear_pointer(&watcher->view, view_free);
}

static void take_news(void *context, const M44__MatchNews *news) {
    Watcher *watcher = context;
    watcher->bytes += m44__match_news__get_packed_size(news) + PACKET_OVERHEAD_BYTES;
    if (watcher->error)
        return;
    if (watcher->view)
        view_apply_news(watcher->view, news, &watcher->error);
    else
        watcher->view = view_new(news, &watcher->error);
}

static void take_packet(void *context, const uint8_t *bytes, size_t size) {
    Watcher *watcher = context;
    watcher->bytes += size + PACKET_OVERHEAD_BYTES;
    if (watcher->view)
        view_apply_packet(watcher->view, bytes, size);
}

bool watcher_follow(Watcher *watcher, GError **error) {
    const double start_s = clock_cpu_seconds();
    viewer_observe(watcher->viewer);
    viewer_send(watcher->viewer, &(ViewerSink){take_news, take_packet, watcher});
    watcher->sending_s += clock_cpu_seconds() - start_s;
    if (watcher->error) {
        g_propagate_error(error, g_steal_pointer(&watcher->error));
        return false;
    }
    uint8_t acknowledgement[MAX_ACKNOWLEDGEMENT_BYTES];
    viewer_acknowledge(watcher->viewer, acknowledgement, view_write_acknowledgement(watcher->view, acknowledgement));
    view_advance(watcher->view, 1.0 / TICKS_PER_SECOND, TICKS_PER_SECOND);
    return true;
}
