#include "client/screens/match/control/control.h"

void control_init(Controls *control, const View *view, CommandSink sink, Audio *audio) {
    *control = (Controls){
        .view = view,
        .sink = sink,
        .audio = audio,
        .request = {.arguments = g_array_new(false, false, sizeof(Argument)), .texts = g_string_chunk_new(64)},
        .preferences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .marks = g_array_new(false, false, sizeof(OrderMark)),
    };
    selection_init(&control->selection);
    for (size_t i = 0; i < GROUP_COUNT; i++)
        selection_init(&control->groups[i]);
    palette_init(&control->palette);
    palette_init(&control->army_palette);
}

void control_clear(Controls *control) {
    control_end_request(control);
    g_array_unref(control->request.arguments);
    g_string_chunk_free(control->request.texts);
    g_hash_table_unref(control->preferences);
    g_array_unref(control->marks);
    g_free(control->refusal);
    selection_clear(&control->selection);
    for (size_t i = 0; i < GROUP_COUNT; i++)
        selection_clear(&control->groups[i]);
    palette_clear(&control->palette);
    palette_clear(&control->army_palette);
}

static void renew_palette(Controls *control) {
    selection_complete_formations(&control->selection, control->view);
    palette_of_selection(&control->palette, control->view, &control->selection);
}

static void age_feedback(Controls *control, float elapsed_s) {
    for (guint i = control->marks->len; i-- > 0;) {
        OrderMark *mark = &g_array_index(control->marks, OrderMark, i);
        mark->age_s += elapsed_s;
        if (mark->age_s > ORDER_MARK_SECONDS)
            g_array_remove_index(control->marks, i);
    }
    control->refusal_age_s += elapsed_s;
    if (control->refusal_age_s > REFUSAL_SECONDS)
        g_clear_pointer(&control->refusal, g_free);
}

void control_follow_view(Controls *control, float elapsed_s) {
    selection_prune(&control->selection, control->view);
    for (size_t i = 0; i < GROUP_COUNT; i++)
        selection_prune(&control->groups[i], control->view);
    renew_palette(control);
    palette_of_army(&control->army_palette, control->view);
    age_feedback(control, elapsed_s);

    const Request *request = &control->request;
    if (request->algorithm) {
        const Button *button =
            palette_find(request->is_for_army ? &control->army_palette : &control->palette, request->button);
        if (!button || button->refusal)
            control_end_request(control);
    }
}

bool control_follow_selection(Controls *control) {
    if (control->known_revision == control->selection.revision)
        return false;
    control->known_revision = control->selection.revision;
    control_end_request(control);
    control->page = 0;
    renew_palette(control);
    if (selection_count(&control->selection) > 0)
        audio_play(control->audio, SOUND_SELECT);
    return true;
}

void control_end_request(Controls *control) {
    Request *request = &control->request;
    if (request->algorithm)
        control->page = 0;
    request->algorithm = NULL;
    g_clear_pointer(&request->button, g_free);
    g_array_set_size(request->arguments, 0);
    g_string_chunk_clear(request->texts);
}

void control_refuse(Controls *control, const char *reason) {
    g_free(control->refusal);
    control->refusal = g_strdup(reason);
    control->refusal_age_s = 0;
    audio_play(control->audio, SOUND_REFUSED);
}

void control_mark(Controls *control, Target target, ButtonKind kind) {
    const OrderMark mark = {.target = target, .kind = kind};
    g_array_append_val(control->marks, mark);
}

void control_store_group(Controls *control, size_t group, bool adding) {
    if (control->selection.is_foreign)
        return;
    if (!adding)
        selection_empty(&control->groups[group]);
    selection_add_all(&control->groups[group], control->view, &control->selection);
    audio_play(control->audio, SOUND_CLICK);
}

void control_recall_group(Controls *control, size_t group, bool adding) {
    if (selection_count(&control->groups[group]) == 0)
        return;
    if (!adding)
        selection_empty(&control->selection);
    selection_add_all(&control->selection, control->view, &control->groups[group]);
}
