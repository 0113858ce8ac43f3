#include "server/behaviour/instances.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "server/behaviour/mailbox.h"
#include "server/behaviour/orders.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"

enum { SPARE_FORMATIONS = 100 }; // beyond one for each unit that the colony may have

static void set_watching(Runtime *runtime, Instance *instance, bool watches) {
    runtime->watcher_count += (size_t)watches - (size_t)instance->watches;
    instance->watches = watches;
}

void instances_note_object(Runtime *runtime, Instance *instance) {
    instance->module = script_instance_module(instance->object);
    set_watching(runtime, instance,
                 instance->level == LEVEL_UNIT && !instance->gone &&
                     (mailbox_handles(runtime, instance, API_EVENT_SIGHTED) ||
                      mailbox_handles(runtime, instance, API_EVENT_LOST)));
}

// Of the first that is not less.
static guint index_among(const GArray *ids, ObjectId id) {
    guint low = 0;
    for (guint high = ids->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(ids, ObjectId, middle) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void instances_note_blocks(Runtime *runtime, Instance *unit, BlockSet blocks) {
    for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        GArray *ids = runtime->units_with[kind];
        if (block_set_has(blocks & ~unit->blocks, kind))
            g_array_insert_val(ids, index_among(ids, unit->id), unit->id);
        else if (block_set_has(unit->blocks & ~blocks, kind))
            g_array_remove_index(ids, index_among(ids, unit->id));
    }
    unit->blocks = blocks;
}

static void begin(Runtime *runtime, Instance *instance, ScriptObject *object, bool needs_init) {
    instance->object = object;
    instances_note_object(runtime, instance);
    instance_note_busy(instance);
    instance->init =
        roster_adopt_task(runtime, instance, needs_init ? script_task_new_init(runtime->vm, object) : NULL);
    instance->newborn = instance->init != NULL;
    runtime->has_newborns |= instance->newborn;
    mailbox_raise(runtime, instance, API_EVENT_SPAWNED, NULL);
}

Instance *instances_add_unit(Runtime *runtime, ObjectId id, size_t design) {
    Instance *unit = roster_find_any(runtime, LEVEL_UNIT, id);
    if (unit)
        return unit;
    unit = roster_add(runtime, (Addressee){LEVEL_UNIT, id});
    instances_note_blocks(runtime, unit, world_figures(runtime->world, runtime->colony, design)->blocks);
    begin(runtime, unit, script_instance_new(runtime->vm, runtime->design_modules[design], id), true);
    return unit;
}

void instances_add_existing_units(Runtime *runtime) {
    for (size_t i = 0; i < world_unit_index_limit(runtime->world, runtime->colony); i++) {
        const Unit *unit = world_unit_at(runtime->world, runtime->colony, i);
        if (unit)
            instances_add_unit(runtime, unit_id(unit), unit_design(unit));
    }
}

Instance *instances_add_leader(Runtime *runtime, uint32_t id, const ScriptClass *module) {
    Instance *leader = roster_add(runtime, (Addressee){LEVEL_ARMY, id});
    begin(runtime, leader, script_instance_new(runtime->vm, module, id + 1), true);
    return leader;
}

Instance *instances_add_formation(Runtime *runtime, const ScriptClass *module, ScriptObject *object, GError **error) {
    const guint limit = (guint)world_colony(runtime->world, runtime->colony)->unit_limit + SPARE_FORMATIONS;
    if (runtime->formations->len >= limit || runtime->last_formation_id == UINT32_MAX) {
        error_set(error, "the colony has %u formations, which is the limit; disband those that are done", limit);
        return NULL;
    }
    const uint32_t id = ++runtime->last_formation_id;
    g_array_append_val(runtime->formations, id);
    Instance *formation = roster_add(runtime, (Addressee){LEVEL_FORMATION, id});
    begin(runtime, formation, object ? object : script_instance_new(runtime->vm, module, id), !object);
    return formation;
}

const ScriptClass *instances_find_module(const ScriptProgram *program, CommandLevel level, const char *name,
                                         GError **error) {
    const ScriptClass *module = script_find_module(program, name);
    if (!module || module->root != root_of_level(level)) {
        g_autofree char *cut = g_strndup(name, NAME_SIZE);
        g_autofree char *shown = text_printable(cut, false);
        error_set(error, "there is no module %s that descends from %s", shown,
                  script_root_module(program, root_of_level(level))->name);
        return NULL;
    }
    if (module->init && module->init->parameters.count > 0) {
        error_set(error, "the init of %s has parameters, so only a program can make one", module->name);
        return NULL;
    }
    return module;
}

const ScriptClass **instances_find_design_modules(const World *world, size_t colony, const ScriptProgram *program) {
    const size_t count = world_design_count(world, colony);
    const ScriptClass **modules = g_new(const ScriptClass *, count);
    for (size_t design = 0; design < count; design++) {
        // A stock design's module can be hidden by a colony's own class or army of that name.
        modules[design] = instances_find_module(program, LEVEL_UNIT, world_design(world, colony, design)->module, NULL);
        if (!modules[design])
            modules[design] = script_root_module(program, SCRIPT_ROOT_UNIT);
    }
    return modules;
}

static void end_algorithms(Runtime *runtime, Instance *instance) {
    orders_clear(instance);
    runs_clear(runtime, instance);
    for (guint i = 0; instance->errands && i < instance->errands->len; i++)
        roster_discard_task(runtime, g_ptr_array_index(instance->errands, i));
    g_clear_pointer(&instance->errands, g_ptr_array_unref);
    g_clear_pointer(&instance->in_sight, g_array_unref);
}

static void end_handlers(Runtime *runtime, Instance *instance) {
    roster_discard_task(runtime, g_steal_pointer(&instance->init));
    mailbox_clear(runtime, instance);
}

void instances_set_module(Runtime *runtime, Instance *instance, const ScriptClass *module) {
    end_algorithms(runtime, instance);
    end_handlers(runtime, instance);
    if (instance->level == LEVEL_UNIT)
        world_stop(runtime->world, runtime->colony, instance->id);
    instance->commanded = false;
    begin(runtime, instance, script_instance_replace(runtime->vm, instance->object, module), true);
    // The new module has met none of the members.
    for (guint i = 0; i < array_length(instance->members); i++) {
        const Instance *member = roster_find(runtime, LEVEL_UNIT, g_array_index(instance->members, ObjectId, i));
        if (member)
            mailbox_raise(runtime, instance, API_EVENT_MEMBER_JOINED, &(ScriptValue){.object = member->object});
    }
}

void instances_retire(Runtime *runtime, Instance *instance) {
    end_algorithms(runtime, instance);
    set_watching(runtime, instance, false);
    instances_note_blocks(runtime, instance, 0);
    instance->gone = true;
    instance->gone_tick = world_now(runtime->world);
    roster_set_ready(runtime, instance, true);
}

void instances_remove(Runtime *runtime, Instance *instance) {
    end_algorithms(runtime, instance);
    end_handlers(runtime, instance);
    roster_remove(runtime, instance);
}
