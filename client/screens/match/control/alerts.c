#include "client/screens/match/control/alerts.h"

#include "client/screens/match/control/wording.h"
#include "client/ui/translate.h"

static const float SHOWN_S = 9;
static const float FAULT_SHOWN_S = 45;
static const float REMINDER_S = 60;
static const float QUIET_S = 4; // an alert that is repeated sooner makes no sound

static void alert_clear(Alert *alert) {
    g_free(alert->text);
    g_free(alert->detail);
}

void alerts_clear(Alerts *alerts) {
    while (alerts->count > 0)
        alert_clear(&alerts->list[--alerts->count]);
}

bool alert_is_shown(const Alert *alert) {
    return alert->age_s < (alert->tone == ALERT_FAULT ? FAULT_SHOWN_S : SHOWN_S);
}

static Sound sound_of(AlertTone tone) {
    static const Sound SOUNDS[] = {
        [ALERT_GOOD] = SOUND_UNIT_READY,     [ALERT_INFO] = SOUND_RESEARCHED, [ALERT_CAUTION] = SOUND_REFUSED,
        [ALERT_DANGER] = SOUND_UNDER_ATTACK, [ALERT_FAULT] = SOUND_FAULT,     [ALERT_BEACON] = SOUND_PING,
        [ALERT_PROPOSAL] = SOUND_CHAT,
    };
    return SOUNDS[tone];
}

// The one that a new alert replaces: its like, or else a free one, or else the oldest.
static size_t room_for(const Alerts *alerts, const char *text) {
    for (size_t i = 0; i < alerts->count; i++) {
        if (g_str_equal(alerts->list[i].text, text))
            return i;
    }
    return MIN(alerts->count, MAX_ALERTS - 1);
}

void alerts_add(Alerts *alerts, AlertTone tone, const char *text, const char *detail, int32_t tick,
                const WorldPoint *place) {
    const size_t index = room_for(alerts, text);
    Alert *old = index < alerts->count ? &alerts->list[index] : NULL;
    // A shortage lasts, and its card in the queue goes on showing it.
    if (old && tone == ALERT_CAUTION && !place && g_str_equal(old->text, text) && old->age_s < REMINDER_S)
        return;
    const bool repeats = old && g_str_equal(old->text, text) && alert_is_shown(old);
    if (!repeats || old->age_s > QUIET_S || tone == ALERT_BEACON)
        audio_play(alerts->audio, sound_of(tone));
    const Alert added = {.tone = tone,
                         .text = g_strdup(text),
                         .detail = g_strdup(detail),
                         .tick = tick,
                         .has_place = place != NULL,
                         .place = place ? *place : (WorldPoint){0},
                         .count = repeats ? old->count + 1 : 1};
    if (old)
        alert_clear(old);
    else
        alerts->count++;
    memmove(&alerts->list[1], &alerts->list[0], index * sizeof(Alert));
    alerts->list[0] = added;
    alerts->visits = 0;
}

static char *notice_text(const View *view, const ViewNotice *notice) {
    const ViewObject *object = view_object(view, notice->object);
    const char *unit = object ? design_label(object_design(view, object)) : _("Unit");
    const int tech = catalogue_find(TECH_NAMES, notice->text);
    switch (notice->kind) {
    case NOTICE_UNDER_ATTACK:
        return g_strdup_printf(_("%s under attack"), unit);
    case NOTICE_UNIT_LOST:
        return g_strdup_printf(_("%s lost"), stock_label(notice->text));
    case NOTICE_UNIT_BUILT:
        return g_strdup_printf(_("%s built"), stock_label(notice->text));
    case NOTICE_FACTORY_BLOCKED:
        return g_strdup(_("A factory's door is blocked"));
    case NOTICE_NEEDS_METAL:
        return g_strdup(_("Not enough metal"));
    case NOTICE_UNIT_LIMIT:
        return g_strdup(_("Unit limit reached"));
    case NOTICE_STRANDED:
        return g_strdup_printf(_("%s is out of energy"), unit);
    case NOTICE_RESEARCHED:
        return g_strdup_printf(_("Researched: %s"), tech >= 0 ? tech_label((Tech)tech) : notice->text);
    case NOTICE_DEPOSIT_FOUND:
        return g_strdup(_("Ore deposit found"));
    case NOTICE_REVEALED:
        return g_strdup(_("A side with no factory is revealed"));
    case NOTICE_ROUTE_CUT:
        return g_strdup_printf(_("%s is cut off"), unit);
    case NOTICE_ROUTE_OPEN:
        return g_strdup_printf(_("%s is joined to the capital"), unit);
    case NOTICE_NEEDS_SUPPLY:
        return g_strdup_printf(_("%s needs a technology or a resource"), stock_label(notice->text));
    case NOTICE_WAR:
        return g_strdup_printf(_("War with %s"), notice->text);
    case NOTICE_PEACE:
        return g_strdup_printf(_("Peace with %s"), notice->text);
    case NOTICE_OFFER:
        return g_strdup_printf(_("An offer from %s"), notice->text);
    case NOTICE_TREATY_BEGUN:
        return g_strdup_printf(_("Treaty made with %s"), notice->text);
    case NOTICE_TREATY_ENDED:
        return g_strdup_printf(_("Treaty with %s ended"), notice->text);
    case NOTICE_FAULT:
        return g_strdup(_("Script fault: click for details"));
    default:
        return g_strdup(_("Script warning: click for details"));
    }
}

void alerts_add_notice(Alerts *alerts, const View *view, const ViewNotice *notice) {
    static const AlertTone TONES[NOTICE_KIND_COUNT] = {
        [NOTICE_UNDER_ATTACK] = ALERT_DANGER,  [NOTICE_UNIT_LOST] = ALERT_DANGER,
        [NOTICE_UNIT_BUILT] = ALERT_GOOD,      [NOTICE_FACTORY_BLOCKED] = ALERT_CAUTION,
        [NOTICE_NEEDS_METAL] = ALERT_CAUTION,  [NOTICE_UNIT_LIMIT] = ALERT_CAUTION,
        [NOTICE_STRANDED] = ALERT_CAUTION,     [NOTICE_RESEARCHED] = ALERT_INFO,
        [NOTICE_DEPOSIT_FOUND] = ALERT_INFO,   [NOTICE_REVEALED] = ALERT_CAUTION,
        [NOTICE_FAULT] = ALERT_FAULT,          [NOTICE_WARNING] = ALERT_FAULT,
        [NOTICE_ROUTE_CUT] = ALERT_DANGER,     [NOTICE_ROUTE_OPEN] = ALERT_GOOD,
        [NOTICE_NEEDS_SUPPLY] = ALERT_CAUTION, [NOTICE_WAR] = ALERT_DANGER,
        [NOTICE_PEACE] = ALERT_GOOD,           [NOTICE_OFFER] = ALERT_PROPOSAL,
        [NOTICE_TREATY_BEGUN] = ALERT_GOOD,    [NOTICE_TREATY_ENDED] = ALERT_CAUTION,
    };
    const ViewObject *object = view_object(view, notice->object);
    if (notice->kind == NOTICE_UNDER_ATTACK && !object)
        return; // it has been lost since, which has an alert of its own
    const WorldPoint place = object && !notice->has_point ? object_place(object) : world_point_of(notice->point);
    const AlertTone tone = TONES[notice->kind];
    const bool is_shortage = notice->kind == NOTICE_NEEDS_METAL || notice->kind == NOTICE_UNIT_LIMIT;
    const bool has_place = (notice->has_point || object) && !is_shortage;
    g_autofree char *text = notice_text(view, notice);
    alerts_add(alerts, tone, text, tone == ALERT_FAULT ? notice->text : NULL, notice->tick, has_place ? &place : NULL);
}

void alerts_age(Alerts *alerts, float elapsed_s) {
    for (size_t i = 0; i < alerts->count; i++)
        alerts->list[i].age_s += elapsed_s;
}

void alerts_forget_after(Alerts *alerts, int32_t tick) {
    size_t kept = 0;
    for (size_t i = 0; i < alerts->count; i++) {
        if (alerts->list[i].tick > tick)
            alert_clear(&alerts->list[i]);
        else
            alerts->list[kept++] = alerts->list[i];
    }
    alerts->count = kept;
}

bool alerts_visit(Alerts *alerts, WorldPoint *place) {
    // Danger that is still on show comes before whatever has happened since.
    const Alert *order[MAX_ALERTS];
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const Alert *alert = alerts->list; alert != alerts->list + alerts->count; alert++) {
            const bool is_urgent =
                alert_is_shown(alert) && (alert->tone == ALERT_DANGER || alert->tone == ALERT_BEACON);
            if (alert->has_place && is_urgent == (pass == 0))
                order[count++] = alert;
        }
    }
    if (count > 0)
        *place = order[alerts->visits++ % count]->place;
    return count > 0;
}
