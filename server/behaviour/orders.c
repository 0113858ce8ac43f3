#include "server/behaviour/orders.h"

#include "server/behaviour/arguments.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"

#include <string.h>

KeptOrder orders_copy(const Order *order) {
    const size_t arguments_size = order->argument_count * sizeof(OrderArgument);
    size_t size = arguments_size + strlen(order->algorithm) + 1;
    for (size_t i = 0; i < order->argument_count; i++)
        if (order->arguments[i].kind == ARGUMENT_TEXT)
            size += strlen(order->arguments[i].text) + 1;

    void *block = g_malloc(size);
    const KeptOrder kept = {(char *)block + arguments_size, block, order->argument_count};
    char *text = g_stpcpy(kept.algorithm, order->algorithm) + 1;
    for (size_t i = 0; i < order->argument_count; i++) {
        kept.arguments[i] = order->arguments[i];
        if (order->arguments[i].kind == ARGUMENT_TEXT) {
            kept.arguments[i].text = text;
            text = g_stpcpy(text, order->arguments[i].text) + 1;
        }
    }
    return kept;
}

Order orders_view(const KeptOrder *kept) {
    return (Order){.algorithm = kept->algorithm, .arguments = kept->arguments, .argument_count = kept->argument_count};
}

static const ScriptFunction *find_in_palette(const Instance *instance, const char *name, GError **error) {
    const ScriptFunction *algorithm = script_find_algorithm(instance->module, name);
    if (algorithm && script_is_in_palette(algorithm))
        return algorithm;
    error_set(error, "module %s has no algorithm %.64s in its palette", instance->module->name, name);
    return NULL;
}

static ScriptTask *make_task(Runtime *runtime, const Instance *instance, const ScriptFunction *algorithm,
                             const Order *order) {
    ScriptValue values[ORDER_ARGUMENT_LIMIT * SCRIPT_VALUE_MAX_SLOTS] = {0};
    arguments_convert(runtime, algorithm, order, values);
    return script_task_new(runtime->vm, algorithm, instance->object, values);
}

static void drop_first(Instance *instance) {
    kept_order_clear(&g_array_index(instance->orders, KeptOrder, 0));
    g_array_remove_index(instance->orders, 0);
    instance->revision++;
}

// An order whose target has gone while it was queued is passed over.
static void start_first(Runtime *runtime, Instance *instance) {
    for (; instance_holds_order(instance); drop_first(instance)) {
        const Order order = orders_view(&g_array_index(instance->orders, KeptOrder, 0));
        const ScriptFunction *algorithm = find_in_palette(instance, order.algorithm, NULL);
        if (!algorithm || !arguments_check(runtime, algorithm, &order, NULL))
            continue;
        runs_start(runtime, instance, make_task(runtime, instance, algorithm, &order), CONTROL_PLAYER)->ordered = true;
        instance->commanded = true;
        if (instance->level == LEVEL_UNIT)
            world_stop(runtime->world, runtime->colony, instance->id);
        return;
    }
}

void orders_advance(Runtime *runtime, Instance *instance) {
    if (instance_holds_order(instance))
        drop_first(instance);
    start_first(runtime, instance);
}

void orders_clear(Instance *instance) {
    while (instance_holds_order(instance))
        drop_first(instance);
    Run *run = instance_main_run(instance);
    if (run)
        run->ordered = false;
}

static bool runs_beside(const char *algorithm) {
    static const char *const BUTTONS[] = {"Produce", "Research", "Shield"};
    const size_t length = strcspn(algorithm, "_");
    for (size_t i = 0; i < G_N_ELEMENTS(BUTTONS); i++)
        if (strlen(BUTTONS[i]) == length && strncmp(algorithm, BUTTONS[i], length) == 0)
            return true;
    return false;
}

static bool give_errand(Runtime *runtime, Instance *instance, const ScriptFunction *algorithm, const Order *order,
                        GError **error) {
    if (!instance->errands)
        instance->errands = g_ptr_array_new();
    if (instance->errands->len >= ERRAND_LIMIT)
        return error_set(error, "%d such orders are under way already, which is the limit", ERRAND_LIMIT);
    g_ptr_array_add(instance->errands,
                    roster_adopt_task(runtime, instance, make_task(runtime, instance, algorithm, order)));
    return true;
}

bool orders_give(Runtime *runtime, Instance *instance, const Order *order, GError **error) {
    const ScriptFunction *algorithm = find_in_palette(instance, order->algorithm, error);
    if (!algorithm || !arguments_check(runtime, algorithm, order, error))
        return false;
    if (runs_beside(algorithm->name))
        return give_errand(runtime, instance, algorithm, order, error);
    if (order->queued && array_length(instance->orders) >= ORDER_QUEUE_LIMIT)
        return error_set(error, "%d orders are queued already, which is the limit", ORDER_QUEUE_LIMIT);

    const KeptOrder kept = orders_copy(order);
    if (!order->queued)
        orders_clear(instance);
    array_append(&instance->orders, &kept, sizeof kept);
    instance->revision++;
    if (instance->orders->len == 1)
        start_first(runtime, instance);
    return true;
}
