#include "server/behaviour/api/calls.h"

#include "common/base/compare.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "server/behaviour/authority.h"
#include "server/behaviour/orders.h"
#include "server/behaviour/pending.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/values.h"
#include "server/sim/industry.h"

void call_begin_list(ScriptCall *call) {
    call->result->object = script_list_new(call->vm, call->result_type);
}

void call_push(ScriptCall *call, ScriptValue item) {
    script_list_push(call->vm, call->result->object, &item);
    call->fuel++;
}

void call_return_handles(ScriptCall *call, const GArray *ids) {
    call_begin_list(call);
    for (guint i = 0; i < ids->len; i++)
        call_push(call, (ScriptValue){.handle = g_array_index(ids, ObjectId, i)});
}

void call_return_units(ScriptCall *call, const GArray *ids) {
    call_begin_list(call);
    for (guint i = 0; i < array_length(ids); i++) {
        ScriptObject *unit = values_unit(call->context, g_array_index(ids, ObjectId, i));
        if (unit)
            call_push(call, (ScriptValue){.object = unit});
    }
}

void call_return_text(ScriptCall *call, const char *text) {
    call->result->object = script_string_new(call->vm, text);
}

void sort_ids(GArray *ids) {
    g_array_sort(ids, compare_uint32s);
}

void call_look_around(ScriptCall *call, const Unit *unit, ContactKind kind, GArray *ids) {
    const Runtime *runtime = call->context;
    const UnitStatus status = unit_status(runtime->world, unit);
    const guint before = ids->len;
    world_contacts_near(runtime->world, runtime->side, kind, status.position, status.sight, ids);
    call->fuel += status.sight / (2 * METRE) + (int64_t)(ids->len - before);
}

int32_t call_find_design(ScriptCall *call, size_t colony, const ScriptValue *name) {
    const Runtime *runtime = call->context;
    const size_t count = world_design_count(runtime->world, colony);
    call->fuel += (int64_t)count / 4;
    const int32_t design = world_find_design(runtime->world, colony, script_string_text(name->object));
    if (design >= 0)
        return design;
    g_autofree char *cut = g_strndup(script_string_text(name->object), NAME_SIZE);
    g_autofree char *shown = text_printable(cut, false);
    Suggestion suggestion = {.word = shown};
    for (size_t i = 0; i < count; i++)
        suggestion_offer(&suggestion, world_design(runtime->world, colony, i)->name);
    call->fuel += 20 * (int64_t)count;
    if (suggestion.best)
        script_call_fault(call, "there is no design \"%s\"; did you mean \"%s\"?", shown, suggestion.best);
    else
        script_call_fault(call, "there is no design \"%s\"; designs() lists them", shown);
    return -1;
}

void call_return_queue(ScriptCall *call, ObjectId factory) {
    const Runtime *runtime = call->context;
    size_t count = 0;
    const ProductionOrder *orders = world_production(runtime->world, runtime->colony, &count);
    call->fuel += 2 * (int64_t)count;
    call_begin_list(call);
    for (size_t i = 0; i < count; i++) {
        if (factory != 0 && orders[i].factory != factory && orders[i].wanted_factory != factory)
            continue;
        const char *name = world_design(runtime->world, runtime->colony, orders[i].design)->name;
        call_push(call, (ScriptValue){.object = script_string_new(call->vm, name)});
    }
}

void call_produce(ScriptCall *call, ObjectId unit, const ScriptValue *design) {
    Runtime *runtime = call->context;
    const int32_t index = call_find_design(call, runtime->colony, design);
    if (index >= 0)
        world_produce(runtime->world, runtime->colony, unit, (size_t)index, false,
                      pending_open(runtime, (Pending){.action = call->action}));
}

void call_research(ScriptCall *call, ObjectId unit, const ScriptValue *tech) {
    Runtime *runtime = call->context;
    world_research(runtime->world, runtime->colony, unit, (Tech)tech->integer,
                   pending_open(runtime, (Pending){.action = call->action}));
}

void take_over_unit(Runtime *runtime, Instance *unit) {
    if (authority_is_algorithm_of(runtime, unit))
        return;
    unit->commanded |= runtime->running.instance != unit;
    runs_give_way(runtime, unit);
    if (instance_holds_order(unit) && !unit->run)
        orders_advance(runtime, unit);
}

void command_unit(Runtime *runtime, Instance *unit, Action action, Pending pending) {
    pending.by_algorithm = authority_is_algorithm_of(runtime, unit);
    action.token = pending_open(runtime, pending);
    world_act(runtime->world, runtime->colony, unit->id, &action);
    if (unit->idle)
        instance_note_busy(unit);
}
