#include "server/sim/economy/research.h"

#include "server/sim/core/energy.h"
#include "server/sim/lifecycle/units.h"

// Those of supply lines have one level.
static bool can_seek(const World *world, const Colony *colony, Tech tech) {
    if ((unsigned)tech < FIRST_SUPPLY_TECH)
        return true;
    bool is_new = (unsigned)tech < TECH_COUNT && world->supply && colony->status.levels.level[tech] == 0;
    for (guint i = 0; i < colony->research->len; i++)
        is_new &= g_array_index(colony->research, ResearchOrder, i).tech != tech;
    return is_new;
}

OrderId world_research(World *world, size_t colony, ObjectId laboratory, Tech tech, ActionToken token) {
    Colony *owner = &world->colonies[colony];
    const Unit *unit = colony_unit(world, colony, laboratory);
    if (!can_seek(world, owner, tech) || owner->research->len >= RESEARCH_QUEUE_LIMIT ||
        (laboratory != 0 && (!unit || !unit_has(unit, BLOCK_LABORATORY)))) {
        report_action_end(owner, laboratory, token, RESULT_FAILED, 0);
        return 0;
    }
    const ResearchOrder order = {++owner->last_order, tech, token};
    g_array_append_val(owner->research, order);
    return order.id;
}

const ResearchOrder *world_research_queue(const World *world, size_t colony, size_t *count) {
    const GArray *queue = world->colonies[colony].research;
    *count = queue->len;
    return (const ResearchOrder *)queue->data;
}

int64_t world_research_progress(const World *world, size_t colony, Tech tech) {
    return world->colonies[colony].research_ticks[tech];
}

static void end_order(Colony *colony, guint index, ActionResult result) {
    report_action_end(colony, 0, g_array_index(colony->research, ResearchOrder, index).token, result, 0);
    g_array_remove_index(colony->research, index);
}

bool research_cancel(Colony *colony, OrderId id) {
    for (guint i = 0; i < colony->research->len; i++) {
        if (g_array_index(colony->research, ResearchOrder, i).id == id) {
            end_order(colony, i, RESULT_REPLACED);
            return true;
        }
    }
    return false;
}

void research_run(World *world, Colony *colony) {
    if (colony->research->len == 0)
        return;
    const Tech tech = g_array_index(colony->research, ResearchOrder, 0).tech;
    const int64_t needed_ticks = figures_research_ticks(&world->rules, colony->status.levels.level[tech]);
    const int64_t cost_j = joules_of(world->rules.laboratory.mw / TICKS_PER_SECOND);
    int64_t *progress = &colony->research_ticks[tech];
    FOR_UNITS(unit, colony, BLOCK_LABORATORY) {
        const int32_t laboratories =
            unit_runs(unit, BLOCK_LABORATORY) ? unit->model->figures.block_count[BLOCK_LABORATORY] : 0;
        for (int32_t i = 0; i < laboratories && *progress < needed_ticks && energy_pay(world, unit, cost_j); i++) {
            ++*progress;
            unit->activity |= ACTIVITY_RESEARCHING;
        }
    }
}

void research_conclude(World *world, Colony *colony) {
    if (colony->research->len == 0)
        return;
    const Tech tech = g_array_index(colony->research, ResearchOrder, 0).tech;
    int32_t *level = &colony->status.levels.level[tech];
    if (colony->research_ticks[tech] < figures_research_ticks(&world->rules, *level))
        return;
    colony->research_ticks[tech] = 0;
    *level = tech < FIRST_SUPPLY_TECH ? *level + 1 : 1;
    models_refresh(world, colony);
    report_event(colony, (Event){.kind = EVENT_RESEARCHED, .tech = (uint8_t)tech, .amount = *level});
    report_alert(colony, (Alert){.kind = ALERT_RESEARCHED, .point = colony->status.home, .subject = (uint16_t)tech});
    end_order(colony, 0, RESULT_DONE);
}

void research_archive(Colony *colony, Archive *archive) {
    for (int tech = 0; tech < FIRST_SUPPLY_TECH; tech++) {
        ARCHIVE_IN(archive, "tech.level", colony->status.levels.level[tech], 0, GREATEST_TECH_LEVEL);
        ARCHIVE_IN(archive, "tech.progress", colony->research_ticks[tech], 0, GREATEST_AMOUNT);
    }
    archive_array_length(archive, "colony.research", colony->research, RESEARCH_QUEUE_LIMIT);
    for (guint i = 0; i < colony->research->len; i++) {
        ResearchOrder *order = &g_array_index(colony->research, ResearchOrder, i);
        ARCHIVE(archive, "research.id", order->id);
        ARCHIVE_IN(archive, "research.tech", order->tech, 0, TECH_COUNT - 1);
        ARCHIVE(archive, "research.token", order->token);
    }
}
