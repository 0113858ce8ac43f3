#include "maps/generator/plan.h"

void plan_free(SectorPlan *plan) {
    strokes_free(plan->features);
    strokes_free(plan->clearings);
    g_free(plan->regions);
    g_free(plan->links);
    g_free(plan);
}
