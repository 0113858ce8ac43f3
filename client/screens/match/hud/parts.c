#include "client/screens/match/hud/parts.h"

#include "client/render/shapes.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/page.h"
#include "client/ui/chart.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

const char *amount_text(Ui *ui, int64_t amount) {
    return amount < 0 ? ui_format(ui, "-%s", ui_format_count(ui, -(uint64_t)amount))
                      : ui_format_count(ui, (uint64_t)amount);
}

const char *clock_text(Ui *ui, int64_t tick) {
    return page_duration(ui, (uint64_t)(MAX(tick, 0) / TICKS_PER_SECOND));
}

const char *key_text(const Hud *hud, KeyAction action) {
    const KeyName name = key_chord_label(hud->app->settings->keys.actions[action]);
    return ui_format(hud->ui, "%s", name.text);
}

const char *with_key(const Hud *hud, const char *text, KeyAction action) {
    const char *key = key_text(hud, action);
    return key[0] != '\0' ? ui_format(hud->ui, "%s (%s)", text, key) : text;
}

const char *algorithm_text(Ui *ui, const char *name) {
    const char *variant = name + button_name_length(name);
    if (*variant == '\0')
        return stock_label(name);
    return ui_format(ui, "%s: %s", stock_label(ui_format(ui, "%.*s", (int)(variant - name), name)),
                     variant_label(name, variant + 1));
}

const char *blocks_text(Ui *ui, const Design *design) {
    int counts[BLOCK_KIND_COUNT] = {0};
    for (size_t i = 0; i < design->block_count; i++)
        counts[design->blocks[i].kind]++;
    const char *text = "";
    for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        if (counts[kind] > 0)
            text = ui_format(ui, "%s%s%s", text, text[0] != '\0' ? ", " : "", block_label(kind));
        if (counts[kind] > 1)
            text = ui_format(ui, "%s ×%d", text, counts[kind]);
    }
    return text;
}

Icon icon_of_button(const char *name) {
    static const struct {
        const char *name;
        Icon icon;
    } ICONS[] = {
        {"Move", ICON_MOVE},     {"Patrol", ICON_PATROL},     {"Guard", ICON_FOLLOW},   {"Recharge", ICON_BOLT},
        {"Attack", ICON_ATTACK}, {"Stop", ICON_STOP},         {"Hold", ICON_HOLD},      {"Produce", ICON_FACTORY},
        {"Mine", ICON_DIG},      {"Research", ICON_RESEARCH}, {"Repair", ICON_REPAIR},  {"Shield", ICON_SHIELD},
        {"Load", ICON_LOAD},     {"Unload", ICON_UNLOAD},     {"Scout", ICON_RADAR},    {"Teleport", ICON_TELEPORT},
        {"Work", ICON_GEAR},     {"Haul", ICON_CARGO},        {"Deploy", ICON_FLAG},    {"Send", ICON_TELEPORT},
        {"Hunt", ICON_SEARCH},   {"Main", ICON_CPU},          {"Economy", ICON_DIG},    {"Expand", ICON_FLAG},
        {"Explore", ICON_RADAR}, {"Defend", ICON_SHIELD},     {"Assault", ICON_ATTACK}, {"Regroup", ICON_BACK},
        {"Road", ICON_ROAD},     {"Railway", ICON_RAILWAY},   {"Blockade", ICON_BOAT},  {"Cross", ICON_WAVES},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ICONS); i++) {
        if (g_str_equal(name, ICONS[i].name))
            return ICONS[i].icon;
    }
    return ICON_CODE;
}

Colour colour_of_order(ButtonKind kind) {
    switch (kind) {
    case BUTTON_ATTACK:
        return COLOUR_ERROR;
    case BUTTON_MOVE:
        return COLOUR_ACCENT;
    case BUTTON_MINE:
        return COLOUR_ORE;
    case BUTTON_PATROL:
    case BUTTON_GUARD:
        return COLOUR_SHIELD;
    default:
        return COLOUR_WARNING;
    }
}

Colour colour_of_health(float share) {
    if (share > 0.6F)
        return COLOUR_GOOD;
    return share > 0.32F ? COLOUR_WARNING : COLOUR_ERROR;
}

float gauge_share(int32_t amount, int32_t greatest) {
    return greatest > 0 ? CLAMP((float)amount / (float)greatest, 0, 1) : 0;
}

typedef struct {
    Scene *scene;
    const Design *design;
    unsigned colour_slot;
} Portrait;

static void paint_portrait(Ui *ui G_GNUC_UNUSED, Batch *batch G_GNUC_UNUSED, Rect place, const void *subject) {
    const Portrait *portrait = subject;
    if (portrait->design)
        scene_draw_portrait(portrait->scene, portrait->design, portrait->colour_slot, place);
}

void build_portrait(Hud *hud, const Design *design, int32_t colony, float size) {
    const Portrait portrait = {hud->scene, design, colour_slot_of(hud->view, colony)};
    UI_LEAF(hud->ui, .width = size, .height = size, .paint = paint_portrait,
            .subject = ui_keep(hud->ui, &portrait, sizeof portrait));
}

bool build_icon_button(Ui *ui, const char *name, Icon icon, float size, bool active, const char *tooltip) {
    return UI_BUTTON(ui, .name = name, .icon = icon, .look = LOOK_QUIET, .width = size, .height = size,
                     .colour = active ? COLOUR_ACCENT : COLOUR_DIM, .active = active, .tooltip = tooltip);
}

void build_pause_button(Hud *hud, float size) {
    const bool is_paused = pace_is_paused(&hud->pace);
    const char *tooltip = is_paused ? _("Resume") : _("Pause");
    const Slot *slot = pace_is_free(&hud->pace) ? NULL : session_own_slot(hud->pace.session);
    if (slot && !is_paused)
        tooltip = ui_format(hud->ui, _("Pause; %u left"), slot->pauses_left);
    if (build_icon_button(hud->ui, "pause", is_paused ? ICON_PLAY : ICON_PAUSE, size, is_paused,
                          with_key(hud, tooltip, KEY_PAUSE)))
        pace_set_paused(&hud->pace, !is_paused);
}

Vec2 minimap_place(const Hud *hud, Rect map, WorldPoint point) {
    const WorldPoint size = hud->viewpoint.sector_size;
    return (Vec2){map.x + (float)(point.x / size.x) * map.width, map.y + (float)(point.y / size.y) * map.height};
}

void draw_label_plate(const Hud *hud, Rect box, Colour border) {
    const float radius = 3 * ui_scale(hud->ui);
    shape_rounded(hud->app->batch, box, radius, colour_fade(COLOUR_VOID, 0.85F));
    shape_rounded_outline(hud->app->batch, box, radius, 1, colour_fade(border, 0.5F));
}

const char *numbered(Ui *ui, const char *name, size_t number) {
    return ui_format(ui, "%s-%zu", name, number);
}
