#include "client/render/terrain/territory.h"

#include "client/render/shapes.h"

#define HEM_M 1.6F
#define HEM_OPACITY 0.12F
#define TINT_OPACITY 0.07F

enum { LEAST_CORNERS = 24, MOST_CORNERS = 160, HALVINGS = 6 };

// Another site, in metres from the one whose claim is being drawn.
typedef struct {
    Vec2 offset;
    bool is_foreign;
} Rival;

typedef struct {
    Vec2 point, hem; // on the screen; the second a little inside
    bool is_border;  // and not just where one of the colony's sites gives way to another
} ClaimCorner;

static void find_rivals(const View *view, const StationRecord *site, GArray *rivals) {
    const ViewMatch *match = view_match(view);
    g_array_set_size(rivals, 0);
    size_t count = 0;
    const StationRecord *stations = view_stations(view, &count);
    for (const StationRecord *other = stations; other != stations + count; other++) {
        Vec2 offset = {stage_metres(other->place.x - site->place.x), stage_metres(other->place.y - site->place.y)};
        if (match->wraps)
            offset.x = remainderf(offset.x, (float)match->width_m);
        if (other != site && (other->flags & STATION_SITE) &&
            hypotf(offset.x, offset.y) < 2 * match->rules.supply.territory_m)
            g_array_append_vals(rivals, &(Rival){offset, other->colony != site->colony}, 1);
    }
}

// A claim ends at its radius, or half way to a rival.
static ClaimCorner corner_toward(const Stage *stage, Vec2 centre, const GArray *rivals, float angle) {
    const Vec2 way = {cosf(angle), sinf(angle)};
    float reach_m = (float)view_match(stage->view)->rules.supply.territory_m;
    bool is_border = true;
    for (guint i = 0; i < rivals->len; i++) {
        const Rival *rival = &g_array_index(rivals, Rival, i);
        const float approach = 2 * (way.x * rival->offset.x + way.y * rival->offset.y);
        const float distance_squared = rival->offset.x * rival->offset.x + rival->offset.y * rival->offset.y;
        if (distance_squared < reach_m * approach) {
            reach_m = distance_squared / approach;
            is_border = rival->is_foreign;
        }
    }
    const Vec2 point = {centre.x + way.x * reach_m * stage->zoom, centre.y + way.y * reach_m * stage->zoom};
    return (ClaimCorner){point, vec2_along(point, centre, HEM_M / fmaxf(HEM_M, reach_m)), is_border};
}

static ClaimCorner end_of_border(const Stage *stage, Vec2 centre, const GArray *rivals, ClaimCorner on,
                                 ClaimCorner off) {
    for (int i = 0; i < HALVINGS; i++) {
        const Vec2 between = vec2_along(on.point, off.point, 0.5F);
        const ClaimCorner middle =
            corner_toward(stage, centre, rivals, atan2f(between.y - centre.y, between.x - centre.x));
        *(middle.is_border ? &on : &off) = middle;
    }
    return on;
}

// Goes round the claim. Where its border begins or ends there is a corner, so that it meets the next site's exactly.
static int trace_claim(const Stage *stage, Vec2 centre, const GArray *rivals, ClaimCorner corners[2 * MOST_CORNERS]) {
    const double radius = view_match(stage->view)->rules.supply.territory_m * stage->zoom;
    const int steps = (int)CLAMP(radius / 2, LEAST_CORNERS, MOST_CORNERS);
    int count = 0;
    ClaimCorner last = corner_toward(stage, centre, rivals, 0);
    for (int i = 1; i <= steps; i++) {
        const ClaimCorner next = corner_toward(stage, centre, rivals, (float)(2 * G_PI * i / steps));
        if (next.is_border != last.is_border)
            corners[count++] = next.is_border ? end_of_border(stage, centre, rivals, next, last)
                                              : end_of_border(stage, centre, rivals, last, next);
        corners[count++] = last = next;
    }
    return count;
}

static void draw_claim(const Stage *stage, const StationRecord *site, const GArray *rivals, bool is_tinted) {
    const Colour colour = team_colour(colour_slot_of(stage->view, site->colony));
    const Vec2 centre = stage_place(stage, stage_metres(site->place.x), stage_metres(site->place.y));
    ClaimCorner corners[2 * MOST_CORNERS];
    Vec2 outline[2 * MOST_CORNERS];
    const int count = trace_claim(stage, centre, rivals, corners);
    for (int i = 0; i < count; i++) {
        const ClaimCorner *last = &corners[i];
        const ClaimCorner *next = &corners[(i + 1) % count];
        outline[i] = last->point;
        if (!last->is_border || !next->is_border)
            continue;
        batch_quad(stage->batch, (Vec2[]){last->hem, last->point, next->point, next->hem},
                   colour_fade(colour, HEM_OPACITY));
        shape_line(stage->batch, last->point, next->point, 1.5F, colour_fade(colour, is_tinted ? 0.9F : 0.5F));
    }
    if (is_tinted)
        shape_polygon(stage->batch, outline, count, colour_fade(colour, TINT_OPACITY));
}

void territory_draw(const Stage *stage, bool is_tinted) {
    const double radius_m = view_match(stage->view)->rules.supply.territory_m;
    size_t count = 0;
    const StationRecord *stations = view_stations(stage->view, &count);
    if (count == 0)
        return;
    g_autoptr(GArray) rivals = g_array_new(false, false, sizeof(Rival));
    const Rect window = {0, 0, (float)stage->camera.width, (float)stage->camera.height};
    batch_push_clip(stage->batch, rect_intersection(window, stage_rect(stage, stage_land(stage))));
    for (const StationRecord *site = stations; site != stations + count; site++) {
        if ((site->flags & STATION_SITE) &&
            stage_shows(stage, stage_metres(site->place.x), stage_metres(site->place.y), radius_m)) {
            find_rivals(stage->view, site, rivals);
            draw_claim(stage, site, rivals, is_tinted);
        }
    }
    batch_pop_clip(stage->batch);
}
