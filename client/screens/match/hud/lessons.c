#include "client/screens/match/hud/lessons.h"

#include "client/screens/match/control/network.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/hud/supply_lessons.h"
#include "client/ui/translate.h"

enum { LESSON_MINERS, LESSON_FIGHTERS, LESSON_TANKER, LESSON_RALLY, LESSON_MOVE, LESSON_ATTACK, LESSON_COUNT };
enum { FIRST_MINERS = 4, FIRST_FIGHTERS = 3 };

static size_t count_queued(const View *view, BlockSet blocks) {
    size_t matching = 0;
    size_t count = 0;
    const ProductionRecord *entries = view_production(view, &count);
    for (size_t i = 0; i < count; i++) {
        const ViewDesign *known = view_design(view, entries[i].design);
        matching += known && (design_blocks(known->design) & blocks) != 0;
    }
    return matching;
}

static bool is_learnt(const Hud *hud) {
    const uint32_t *given = hud->control.given;
    if (given[BUTTON_ATTACK] > 0)
        return true;
    switch (hud->lesson) {
    case LESSON_MINERS:
        return hud->role_counts[ROLE_MINER] + count_queued(hud->view, block_set_of(BLOCK_DRILL)) >= FIRST_MINERS;
    case LESSON_FIGHTERS:
        return hud->role_counts[ROLE_FIGHTER] + count_queued(hud->view, BLOCK_SET_WEAPONS) >= FIRST_FIGHTERS;
    case LESSON_TANKER:
        return count_queued(hud->view, block_set_of(BLOCK_REACTOR)) > 0 || given[BUTTON_MOVE] > 0;
    case LESSON_RALLY:
        return hud->role_counts[ROLE_FIGHTER] > 0;
    case LESSON_MOVE:
        return given[BUTTON_MOVE] > 0;
    default:
        return false;
    }
}

void lessons_advance(Hud *hud) {
    hud->supply.has_seen_network |= hud->supply.shows_network;
    hud->supply.has_aimed_road |= road_of_button(hud->control.request.button) != ROAD_NONE;
    while (hud->lesson < LESSON_COUNT && is_learnt(hud))
        hud->lesson++;
}

static bool is_teaching(const Hud *hud) {
    return hud->app->settings->shows_hints && hud->has_found_home && !is_spectating(hud->view) &&
           !view_match(hud->view)->mission;
}

const char *lesson_design(const Hud *hud) {
    static const char *const DESIGNS[LESSON_COUNT + 1] = {
        [LESSON_MINERS] = "Miner", [LESSON_FIGHTERS] = "Tank", [LESSON_TANKER] = "Tanker"};
    return is_teaching(hud) ? DESIGNS[hud->lesson] : NULL;
}

const char *lesson_text(const Hud *hud) {
    const Controls *control = &hud->control;
    const char *of_supply = is_teaching(hud) ? supply_lesson_text(hud, hud->lesson >= LESSON_RALLY) : NULL;
    if (of_supply || !is_teaching(hud) || hud->lesson == LESSON_COUNT)
        return of_supply;
    const bool shows_designs = request_question(control) == QUESTION_OPTION;
    if (lesson_design(hud) && !shows_designs)
        return _("Click your base, the largest machine, to see what it can build.");
    if (hud->lesson == LESSON_MINERS)
        return _("Start with four miners: click Miner, at the bottom right. They fetch ore by themselves.");
    if (hud->lesson == LESSON_FIGHTERS)
        return _("Now build some fighters: click Tank a few times. Their queue is at the top.");
    if (hud->lesson == LESSON_TANKER)
        return _("Build a Tanker to go with them, or they will turn home when their energy runs low.");
    if (hud->lesson == LESSON_RALLY)
        return _("Meanwhile, look around: the wheel zooms, and the screen's edge scrolls.");
    if (hud->role_counts[ROLE_FIGHTER] == 0)
        return NULL;
    const Button *attack = palette_find(&control->palette, button_name(BUTTON_ATTACK));
    if (!attack || attack->refusal)
        return _("Drag a box round your fighters to select them.");
    if (hud->lesson == LESSON_MOVE)
        return _("Right-click the ground to move there. Hold Shift to queue orders.");
    const RoomState *room = session_room(hud->app->session);
    if (room && room->options.islands)
        return _("The enemy is on another island, where tanks cannot go. Build Helicopters, and Attack with those.");
    return _(
        "Click Attack, then the red ring on the minimap, where the enemy started. Destroy every enemy unit to win.");
}
