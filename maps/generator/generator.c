#include "maps/generator/generator.h"

#include "maps/generator/land.h"
#include "maps/generator/steps.h"

static void add_link(SectorPlan *plan, uint16_t from, uint16_t to) {
    Region *region = &plan->regions[from];
    const int32_t length = point_distance(region->centre, plan->regions[to].centre);
    plan->links[region->first_link + region->link_count++] = (RegionLink){to, length / METRE + 1};
}

static bool crosses_sea(const Draft *draft, Road road) {
    const Point from = draft_site(draft, road.from);
    const Point line = point_sub(draft_site(draft, road.to), from);
    const int32_t steps = point_length(line) / draft->plan->sea.channel + 1;
    for (int32_t step = 0; step <= steps; step++)
        if (land_sea_depth(draft->plan, point_add(from, point_scale(line, step, steps))) > 0)
            return true;
    return false;
}

static void drop_flooded_roads(const Draft *draft) {
    for (guint i = draft->roads->len; i-- > 0;)
        if (crosses_sea(draft, g_array_index(draft->roads, Road, i)))
            g_array_remove_index_fast(draft->roads, i);
}

static void make_regions(const Draft *draft) {
    SectorPlan *plan = draft->plan;
    const guint count = draft->sites->len;
    g_assert(count <= MAX_REGIONS);
    plan->regions = g_new0(Region, count);
    plan->links = g_new(RegionLink, 2 * (size_t)draft->roads->len);
    for (guint i = 0; i < draft->roads->len; i++) {
        const Road road = g_array_index(draft->roads, Road, i);
        plan->regions[road.from].link_count++;
        plan->regions[road.to].link_count++;
    }
    uint32_t first_link = 0;
    for (guint i = 0; i < count; i++) {
        const uint32_t link_count = plan->regions[i].link_count;
        plan->regions[i] = (Region){draft_site(draft, (int32_t)i), first_link, 0};
        first_link += link_count;
    }
    for (guint i = 0; i < draft->roads->len; i++) {
        const Road road = g_array_index(draft->roads, Road, i);
        add_link(plan, road.from, road.to);
        add_link(plan, road.to, road.from);
    }
    plan->graph = (RegionGraph){plan->regions, plan->links, count};
}

SectorPlan *generator_plan(SectorSpec spec, Deposits *deposits) {
    SectorPlan *plan = g_new0(SectorPlan, 1);
    plan->spec = spec;
    plan->middle = (Point){spec.width * (METRE / 2), spec.height * (METRE / 2)};
    plan->features = strokes_new(spec.width, spec.height);
    plan->clearings = strokes_new(spec.width, spec.height);
    g_autoptr(GArray) sites = g_array_new(false, false, sizeof(Point));
    g_autoptr(GArray) roads = g_array_new(false, false, sizeof(Road));
    Draft draft = {
        .plan = plan, .deposits = deposits, .random = {random_mix(spec.number)}, .sites = sites, .roads = roads};

    choose_character(&draft);
    lay_roads(&draft);
    if (spec.islands)
        plan->sea = sea_plan(spec, &g_array_index(sites, Point, 0));
    lay_deposits(&draft);
    lay_features(&draft);
    const int32_t first_wild_site = (int32_t)sites->len;
    lay_wilds(&draft);
    lay_wild_deposits(&draft, first_wild_site);
    if (spec.islands)
        drop_flooded_roads(&draft);
    make_regions(&draft);
    return plan;
}
