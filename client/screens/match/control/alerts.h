// What has lately happened that the player should know of, newest first.
#pragma once

#include "client/audio/audio.h"
#include "client/screens/match/control/objects.h"

enum { MAX_ALERTS = 8 };

typedef enum {
    ALERT_GOOD,
    ALERT_INFO,
    ALERT_CAUTION,
    ALERT_DANGER,
    ALERT_FAULT,
    ALERT_BEACON,
    ALERT_PROPOSAL
} AlertTone;

typedef struct {
    AlertTone tone;
    char *text;
    char *detail; // lines for a dialog, such as a fault's call stack; or NULL
    int32_t tick;
    bool has_place;
    WorldPoint place;
    unsigned count; // alerts that say the same are shown once
    float age_s;
} Alert;

// Zeroed, it is empty and silent.
typedef struct {
    Alert list[MAX_ALERTS];
    size_t count;
    size_t visits; // by the key, since the last alert
    Audio *audio;
} Alerts;

void alerts_clear(Alerts *alerts);

// `detail` and `place` may be NULL.
void alerts_add(Alerts *alerts, AlertTone tone, const char *text, const char *detail, int32_t tick,
                const WorldPoint *place);
void alerts_add_notice(Alerts *alerts, const View *view, const ViewNotice *notice);

void alerts_age(Alerts *alerts, float elapsed_s);
// The match has gone back to that tick.
void alerts_forget_after(Alerts *alerts, int32_t tick);

// An alert that is no longer shown can still be visited.
bool alert_is_shown(const Alert *alert);

// The place of the newest alert, and on each further call that of an older one. False if none has a place.
bool alerts_visit(Alerts *alerts, WorldPoint *place);
