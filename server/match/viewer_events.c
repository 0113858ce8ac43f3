// What lasts for one tick: effects become spectacles, and alerts and scripts' words become notices.
#include "server/match/viewer_state.h"
#include "server/sim/events.h"
#include "server/sim/knowledge.h"

enum { QUIET_TICKS = 3 * TICKS_PER_SECOND, RAY_STEP = 2 * METRE };

static bool sees(const Viewer *viewer, SideSet seen_by) {
    return viewer_is_spectator(viewer) || (seen_by >> viewer->side & 1);
}

// Where a shot leaves the side's sight. What it struck beyond that is not for the side to know.
static Point last_seen_on_ray(const Viewer *viewer, Point from, Point to) {
    const Point step = point_at_angle(point_angle(point_sub(to, from)), RAY_STEP);
    Point end = from;
    for (int32_t steps = point_distance(from, to) / RAY_STEP;
         steps > 0 && world_sees(viewer->world, viewer->side, point_add(end, step)); steps--)
        end = point_add(end, step);
    return end;
}

static void show_effect(Viewer *viewer, const Effect *effect) {
    static const SpectacleKind KINDS[] = {
        [EFFECT_CANNON_SHOT] = SPECTACLE_CANNON_SHOT,
        [EFFECT_DISCHARGE] = SPECTACLE_DISCHARGE,
        [EFFECT_ROCKET_LAUNCH] = SPECTACLE_ROCKET_LAUNCH,
        [EFFECT_BLAST] = SPECTACLE_BLAST,
        [EFFECT_FIELD_HIT] = SPECTACLE_FIELD_HIT,
        [EFFECT_DESTROYED] = SPECTACLE_DESTROYED,
        [EFFECT_PRODUCED] = SPECTACLE_PRODUCED,
        [EFFECT_TELEPORTED] = SPECTACLE_TELEPORTED,
        [EFFECT_JUMPED] = SPECTACLE_JUMPED,
        [EFFECT_GUN_FIRED] = SPECTACLE_GUN_FIRED,
        [EFFECT_BULLET_HIT] = SPECTACLE_BULLET_HIT,
        [EFFECT_LASER] = SPECTACLE_LASER,
        [EFFECT_BLOW] = SPECTACLE_BLOW,
    };
    const bool sees_from = sees(viewer, effect->from_seen_by);
    const bool sees_to = sees(viewer, effect->to_seen_by);
    if (!sees_from && !sees_to)
        return;
    const bool is_shot = effect->kind == EFFECT_CANNON_SHOT || effect->kind == EFFECT_DISCHARGE;
    Spectacle spectacle = {
        .kind = KINDS[effect->kind],
        .colony = effect->colony,
        .in_air = effect->in_air,
        .radius = effect->radius,
        .strength = bits_needed((uint32_t)MIN(effect->power_j / MEGAJOULE, UINT32_MAX)),
        .from = sees_from ? effect->from : effect->to,
        .to = sees_to ? effect->to : effect->from,
    };
    if (is_shot && !sees_from) {
        spectacle.kind = SPECTACLE_IMPACT;
        spectacle.colony = 0;
    } else if (is_shot && !sees_to) {
        spectacle.to = last_seen_on_ray(viewer, effect->from, effect->to);
    }
    spectacle.from = point_wrapped(spectacle.from, viewer->girth);
    spectacle.to = point_image_near(spectacle.to, spectacle.from, viewer->girth);
    if (viewer_has_on_screen(viewer, spectacle.from) || viewer_has_on_screen(viewer, spectacle.to))
        sender_show_spectacle(viewer->sender, &spectacle);
}

// Some come many times a second: hits, and the cuts that a column makes as it crosses a road.
static bool is_too_soon(Viewer *viewer, AlertKind kind) {
    static const AlertKind FREQUENT[FREQUENT_ALERT_KINDS] = {ALERT_UNDER_ATTACK, ALERT_ROUTE_CUT, ALERT_ROUTE_OPEN};
    for (size_t i = 0; i < FREQUENT_ALERT_KINDS; i++) {
        if (kind != FREQUENT[i])
            continue;
        if (world_now(viewer->world) < viewer->next_notice_ticks[i])
            return true;
        viewer->next_notice_ticks[i] = world_now(viewer->world) + QUIET_TICKS;
    }
    return false;
}

static void tell_alert(Viewer *viewer, const Alert *alert) {
    static const NoticeKind KINDS[] = {
        [ALERT_UNDER_ATTACK] = NOTICE_UNDER_ATTACK,
        [ALERT_UNIT_LOST] = NOTICE_UNIT_LOST,
        [ALERT_UNIT_BUILT] = NOTICE_UNIT_BUILT,
        [ALERT_FACTORY_BLOCKED] = NOTICE_FACTORY_BLOCKED,
        [ALERT_NEEDS_METAL] = NOTICE_NEEDS_METAL,
        [ALERT_UNIT_LIMIT] = NOTICE_UNIT_LIMIT,
        [ALERT_STRANDED] = NOTICE_STRANDED,
        [ALERT_RESEARCHED] = NOTICE_RESEARCHED,
        [ALERT_DEPOSIT_FOUND] = NOTICE_DEPOSIT_FOUND,
        [ALERT_REVEALED] = NOTICE_REVEALED,
        [ALERT_ROUTE_CUT] = NOTICE_ROUTE_CUT,
        [ALERT_ROUTE_OPEN] = NOTICE_ROUTE_OPEN,
        [ALERT_NEEDS_SUPPLY] = NOTICE_NEEDS_SUPPLY,
        [ALERT_WAR] = NOTICE_WAR,
        [ALERT_PEACE] = NOTICE_PEACE,
        [ALERT_OFFER] = NOTICE_OFFER,
        [ALERT_TREATY_BEGUN] = NOTICE_TREATY_BEGUN,
        [ALERT_TREATY_ENDED] = NOTICE_TREATY_ENDED,
    };
    if (is_too_soon(viewer, alert->kind))
        return;
    const char *subject = "";
    if (alert->kind == ALERT_UNIT_LOST || alert->kind == ALERT_UNIT_BUILT || alert->kind == ALERT_NEEDS_SUPPLY)
        subject = world_design(viewer->world, viewer->slot, alert->subject)->name;
    else if (alert->kind == ALERT_RESEARCHED)
        subject = TECH_NAMES[alert->subject];
    else if (alert->kind >= ALERT_WAR && alert->kind <= ALERT_TREATY_ENDED)
        subject = viewer->setup->slots[alert->subject].name;
    news_notice(viewer->news, KINDS[alert->kind], alert->unit, point_is_zero(alert->point) ? NULL : &alert->point,
                subject);
}

static void tell_script_notice(Viewer *viewer, const ScriptNotice *notice) {
    static const NoticeKind KINDS[] = {[SCRIPT_NOTICE_PRINT] = NOTICE_PRINT,
                                       [SCRIPT_NOTICE_FAULT] = NOTICE_FAULT,
                                       [SCRIPT_NOTICE_WARNING] = NOTICE_WARNING};
    news_notice(viewer->news, KINDS[notice->kind], notice->source.level == LEVEL_UNIT ? notice->source.id : 0, NULL,
                notice->text);
}

// Everyone hears them, since a mission whose referee has faulted may never end.
static void tell_referee_notices(Viewer *viewer) {
    size_t count = 0;
    const ScriptNotice *notices = referee_notices(viewer->referee, &count);
    for (size_t i = 0; i < count; i++)
        tell_script_notice(viewer, &notices[i]);
}

void viewer_show_events(Viewer *viewer) {
    size_t count = 0;
    const Effect *effects = world_effects(viewer->world, &count);
    for (size_t i = 0; i < count; i++)
        show_effect(viewer, &effects[i]);
    if (viewer->referee)
        tell_referee_notices(viewer);
    if (viewer_is_spectator(viewer))
        return;
    const Alert *alerts = world_alerts(viewer->world, viewer->slot, &count);
    for (size_t i = 0; i < count; i++)
        tell_alert(viewer, &alerts[i]);
    const ScriptNotice *notices = behaviour_notices(viewer->behaviour, viewer->slot, &count);
    for (size_t i = 0; i < count; i++)
        tell_script_notice(viewer, &notices[i]);
}
