// The road that the player is dragging out: where it would lie, and what it would cost.
#include "client/render/shapes.h"
#include "client/render/terrain/crystals.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/match/supply/signs.h"
#include "client/screens/match/supply/supply.h"
#include "client/ui/translate.h"

#define ROAD_WIDTH_M 3.6

// Along the straight line. A grader drives round what is in its way, and then paves more.
typedef struct {
    int32_t new_tiles;
    bool is_obstructed;
} Survey;

Target road_plan_snap(const Hud *hud, Target target) {
    const RareDepositRecord *deposit = road_of_button(hud->control.request.button) != ROAD_NONE
                                           ? rare_deposit_near(hud->view, target.point, 2 * CRYSTALS_RADIUS_M)
                                           : NULL;
    return deposit && !(deposit->flags & RARE_AT_SEA) ? (Target){.point = world_point_of(deposit->place)} : target;
}

static Survey survey(const Hud *hud, WorldPoint from, WorldPoint offset, RoadGrade grade) {
    Survey found = {0};
    const int32_t steps = (int32_t)hypot(offset.x, offset.y) + 1;
    Cell last = {-1, -1};
    for (int32_t step = 0; step <= steps; step++) {
        const WorldPoint point = {from.x + offset.x * step / steps, from.y + offset.y * step / steps};
        const Cell cell = cell_of(sector_point_near(hud->view, point));
        const Cell tile = {cell.x >> VIEW_TILE_SHIFT, cell.y >> VIEW_TILE_SHIFT};
        const TileRecord *record = view_tile(hud->view, tile.x, tile.y);
        const int32_t entered = step == 0 ? 1 : (tile.x != last.x) + (tile.y != last.y);
        found.new_tiles += record && record->road >= (int32_t)grade ? 0 : entered;
        found.is_obstructed |=
            !terrain_mask_has(TERRAIN_MASK_LAND, terrain_at(scene_terrain(hud->scene), cell.x, cell.y));
        last = tile;
    }
    return found;
}

void road_plan_draw(Hud *hud) {
    Ui *ui = hud->ui;
    const Request *request = &hud->control.request;
    if (!request_takes_line(&hud->control) || request->arguments->len != 1 || ui_has_pointer(ui))
        return;
    const Camera *camera = &hud->viewpoint.camera;
    const WorldPoint from = world_point_of(g_array_index(request->arguments, Argument, 0).point);
    const WorldPoint to = world_point_of(sector_point_near(hud->view, road_plan_snap(hud, hud->pointed).point));
    const WorldPoint offset = offset_between(hud->view, from, to);
    const RoadGrade grade = road_of_button(request->button);
    const Survey found = grade != ROAD_NONE ? survey(hud, from, offset, grade) : (Survey){0};
    const Colour colour = found.is_obstructed ? COLOUR_WARNING : COLOUR_ACCENT;
    draw_ground_line(hud, from, to, 2, 8, colour);
    shape_disc(hud->app->batch, camera_to_screen(camera, from), 4 * ui_scale(ui), colour);
    shape_disc(hud->app->batch, camera_to_screen(camera, to), 4 * ui_scale(ui), colour);
    if (grade == ROAD_NONE)
        return;
    draw_ground_line(hud, from, to, (float)(ROAD_WIDTH_M * camera->pixels_per_metre), 0, colour_fade(colour, 0.22F));
    const char *figures = ui_format(ui, _("%.0f m · about %.0f t"), hypot(offset.x, offset.y),
                                    found.new_tiles * network_rules(hud->view)->roads[grade].metal_t);
    draw_tag(hud, (Vec2){ui_pointer(ui).x, ui_pointer(ui).y + 56 * ui_scale(ui)}, icon_of_button(request->button),
             colour, figures, found.is_obstructed ? _("water or rock: it goes round, if it can") : "");
}
