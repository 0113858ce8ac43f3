#include "server/behaviour/pending.h"

ActionToken pending_open(Runtime *runtime, Pending pending) {
    pending.used = true;
    GArray *spare = runtime->spare_tokens;
    if (spare->len == 0) {
        g_array_append_val(runtime->pending, pending);
        return runtime->pending->len;
    }
    const ActionToken token = g_array_index(spare, ActionToken, spare->len - 1);
    g_array_set_size(spare, spare->len - 1);
    g_array_index(runtime->pending, Pending, token - 1) = pending;
    return token;
}

Pending *pending_find(const Runtime *runtime, ActionToken token) {
    if (token == 0 || token > runtime->pending->len)
        return NULL;
    Pending *pending = &g_array_index(runtime->pending, Pending, token - 1);
    return pending->used ? pending : NULL;
}

void pending_finish_action(Runtime *runtime, ScriptObject *action, bool success, ScriptObject *product) {
    if (!action)
        return;
    const int32_t api_id = script_action_api_id(action);
    if (api_id == API_UNIT_PRODUCE || api_id == API_ARMY_PRODUCE)
        script_action_finish_with(runtime->vm, action, success ? product : NULL);
    else
        script_action_finish(runtime->vm, action, success);
}

static Pending release(Runtime *runtime, ActionToken token) {
    Pending *pending = &g_array_index(runtime->pending, Pending, token - 1);
    const Pending released = *pending;
    *pending = (Pending){0};
    g_array_append_val(runtime->spare_tokens, token);
    return released;
}

void pending_close(Runtime *runtime, ActionToken token, ActionResult result, ScriptObject *product) {
    if (!pending_find(runtime, token))
        return;
    const Pending ended = release(runtime, token);
    pending_finish_action(runtime, ended.action, result == RESULT_DONE, product);

    Pending *group = pending_find(runtime, ended.group);
    if (!group)
        return;
    group->some_arrived |= result == RESULT_DONE;
    group->some_replaced |= result == RESULT_REPLACED;
    if (--group->remaining > 0)
        return;
    const Pending whole = release(runtime, ended.group);
    pending_finish_action(runtime, whole.action, whole.some_arrived && !whole.some_replaced, NULL);
}

ActionToken pending_detach(Runtime *runtime, ActionToken token) {
    Pending *old = pending_find(runtime, token);
    Pending moved = {0};
    if (old) {
        moved = *old;
        *old = (Pending){.used = true};
    }
    return pending_open(runtime, moved);
}
