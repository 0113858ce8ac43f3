// The first slot's client on a perfect network, which counts the bytes that it is sent.
#pragma once

#include "protocol/view/view.h"
#include "server/match/viewer.h"

typedef struct {
    Viewer *viewer;
    View *view;
    GError *error;
    size_t bytes;     // with the headers of their packets
    double sending_s; // the server's CPU time, and the client's for decoding
} Watcher;

Watcher watcher_of(Match *match);
void watcher_clear(Watcher *watcher);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watcher, watcher_clear)

// Call after every tick.
bool watcher_follow(Watcher *watcher, GError **error);
