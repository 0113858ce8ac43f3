#include "server/behaviour/debug/picture.h"

#include "server/behaviour/debug/describe.h"
#include "server/behaviour/debug/trace.h"
#include "server/behaviour/debug/trace_hooks.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/values.h"

enum {
    PAGE_ITEMS = 100, // a longer collection is shown as ranges
    ROW_LIMIT = 2000,
    DEPTH_LIMIT = 64,
};

typedef struct {
    const Runtime *runtime;
    const PictureRequest *request;
    Picture *picture;
} Painter;

static const char *keep(const Painter *painter, char *owned) {
    g_autofree char *text = owned;
    return arena_printf(&painter->picture->arena, "%s", text);
}

// ---- Variables

// Gives whether it is open. `parent` is NULL for a section.
static bool add_row(const Painter *painter, const PictureRow *parent, PictureRow *row) {
    Picture *picture = painter->picture;
    row->depth = parent ? parent->depth + 1 : 0;
    row->path = parent ? arena_printf(&picture->arena, "%s/%s", parent->path, row->path) : row->path;
    row->has_parts &= row->depth < DEPTH_LIMIT;
    if (picture->rows->len == ROW_LIMIT)
        return false;
    g_array_append_vals(picture->rows, row, 1);
    return row->has_parts && g_hash_table_contains(painter->request->flipped, row->path) == (parent != NULL);
}

static void add_parts(const Painter *painter, const PictureRow *parent, ScriptItem whole, size_t first, size_t count);

static void add_item(const Painter *painter, const PictureRow *parent, const char *step, const char *name,
                     ScriptItem item) {
    const ScriptItem inner = script_item_unwrapped(item);
    const size_t parts = inner.type && inner.type->is_object ? script_part_count(inner.value->object) : 0;
    PictureRow row = {.path = step,
                      .name = name,
                      .value = keep(painter, describe_value(painter->runtime, item)),
                      .has_parts = parts > 0};
    row.has_point = locate_value(painter->runtime, item, &row.point);
    if (add_row(painter, parent, &row))
        add_parts(painter, &row, inner, 0, parts);
}

static void add_named_item(const Painter *painter, const PictureRow *parent, ScriptItem item) {
    const char *name = arena_printf(&painter->picture->arena, "%s", item.name ? item.name : "self");
    add_item(painter, parent, name, name, item);
}

static void add_ranges(const Painter *painter, const PictureRow *parent, ScriptItem whole, size_t first, size_t count) {
    size_t size = PAGE_ITEMS;
    while (size * PAGE_ITEMS < count)
        size *= PAGE_ITEMS;
    for (size_t start = first; start < first + count; start += size) {
        const size_t end = MIN(start + size, first + count);
        const char *name = arena_printf(&painter->picture->arena, "%zu..<%zu", start, end);
        PictureRow row = {.path = name, .name = name, .value = "", .has_parts = true};
        if (add_row(painter, parent, &row))
            add_parts(painter, &row, whole, start, end - start);
    }
}

static void add_parts(const Painter *painter, const PictureRow *parent, ScriptItem whole, size_t first, size_t count) {
    if (count > PAGE_ITEMS) {
        add_ranges(painter, parent, whole, first, count);
        return;
    }
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ScriptItem));
    script_object_parts(whole.value->object, first, count, items);
    for (guint i = 0; i < items->len; i++) {
        const ScriptItem item = g_array_index(items, ScriptItem, i);
        const char *index = arena_printf(&painter->picture->arena, "%zu", first + i);
        const ScriptItem key = {.type = whole.type->key, .value = item.key};
        if (whole.type->kind == SCRIPT_TYPE_LIST || whole.type->kind == SCRIPT_TYPE_MAP)
            add_item(painter, parent, index, item.key ? keep(painter, describe_value(painter->runtime, key)) : index,
                     item);
        else
            add_named_item(painter, parent, item);
    }
}

static PictureRow section(const char *name) {
    return (PictureRow){.path = name, .name = name, .value = "", .has_parts = true};
}

static void add_locals(const Painter *painter, const Instance *instance, const ScriptFrame *frame) {
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ScriptItem));
    script_frame_variables(painter->runtime->vm, frame, items);
    if (frame->function->owner && g_array_index(items, ScriptItem, 0).value->object == instance->object)
        g_array_remove_index(items, 0);
    PictureRow row = section("locals");
    if (items->len == 0 || !add_row(painter, NULL, &row))
        return;
    for (guint i = 0; i < items->len; i++)
        add_named_item(painter, &row, g_array_index(items, ScriptItem, i));
}

// The module's own fields come before those that it inherits.
static void add_fields(const Painter *painter, const Instance *instance) {
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ScriptItem));
    for (const ScriptClass *owner = instance->module; owner; owner = owner->parent) {
        const size_t inherited = owner->parent ? owner->parent->fields.count : 0;
        script_object_parts(instance->object, inherited, owner->fields.count - inherited, items);
    }
    PictureRow row = section("module");
    if (items->len == 0 || !add_row(painter, NULL, &row))
        return;
    for (guint i = 0; i < items->len; i++)
        add_named_item(painter, &row, g_array_index(items, ScriptItem, i));
}

static void add_reading(const Painter *painter, const PictureRow *parent, const char *name, const char *value) {
    add_row(painter, parent, &(PictureRow){.path = name, .name = name, .value = value});
}

static void add_gauge(const Painter *painter, const PictureRow *parent, const char *name, double amount, double most) {
    char digits[2][G_ASCII_DTOSTR_BUF_SIZE];
    if (most > 0)
        add_reading(painter, parent, name,
                    arena_printf(&painter->picture->arena, "%s / %s",
                                 g_ascii_formatd(digits[0], sizeof digits[0], "%.1f", amount),
                                 g_ascii_formatd(digits[1], sizeof digits[1], "%.1f", most)));
}

static void add_vec_reading(const Painter *painter, const PictureRow *parent, const char *name,
                            const ScriptValue *vec) {
    static const ScriptType VEC = {.kind = SCRIPT_TYPE_VEC, .slots = 2};
    add_reading(painter, parent, name,
                keep(painter, describe_value(painter->runtime, (ScriptItem){.type = &VEC, .value = vec})));
}

static void add_readings(const Painter *painter, const Instance *instance) {
    const World *world = painter->runtime->world;
    const Unit *body = instance->level == LEVEL_UNIT ? world_unit(world, painter->runtime->side, instance->id) : NULL;
    PictureRow row = section("unit");
    if (!body || !add_row(painter, NULL, &row))
        return;
    const UnitStatus status = unit_status(world, body);
    const Figures *figures = unit_figures(body);
    ScriptValue vec[2];
    values_set_point(vec, status.position);
    add_vec_reading(painter, &row, "position", vec);
    values_set_velocity(vec, status.velocity);
    add_vec_reading(painter, &row, "velocity", vec);
    add_gauge(painter, &row, "armour", in_megajoules(status.armour_j), in_megajoules(figures->armour_j));
    add_gauge(painter, &row, "shield", in_megajoules(status.shield_j), in_megajoules(figures->shield_j));
    add_gauge(painter, &row, "energy", in_megajoules(status.energy_j), in_megajoules(figures->energy_j));
    add_gauge(painter, &row, "cargo", in_tonnes(status.cargo_g), in_tonnes(figures->hold_g));
}

static void add_members(const Painter *painter, const Instance *formation) {
    PictureRow row = section("members");
    if (array_length(formation->members) == 0 || !add_row(painter, NULL, &row))
        return;
    for (guint i = 0; i < MIN(formation->members->len, PAGE_ITEMS); i++) {
        const Instance *member =
            roster_find(painter->runtime, LEVEL_UNIT, g_array_index(formation->members, ObjectId, i));
        const char *index = arena_printf(&painter->picture->arena, "%u", i);
        if (member)
            add_item(painter, &row, index, index,
                     (ScriptItem){.type = member->module->type, .value = &(ScriptValue){.object = member->object}});
    }
}

// ---- The call stack

static const char *call_text(const Painter *painter, const ScriptFunction *function) {
    GString *text = g_string_new(function->kind == SCRIPT_FUNCTION_HANDLER ? "on " : "");
    g_string_append_printf(text, "%s(", function->name);
    for (uint32_t i = 0; i < function->parameters.count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", function->parameters.items[i].name);
    return keep(painter, g_string_free(g_string_append_c(text, ')'), false));
}

// Appends a ScriptFrame to `frames` for each of the picture's.
static void add_frames(const Painter *painter, const Instance *instance, GArray *frames) {
    Picture *picture = painter->picture;
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    list_tasks(painter->runtime, instance, tasks);
    for (guint i = 0; i < tasks->len; i++) {
        const char *task = arena_printf(&picture->arena, "%s", script_task_function(tasks->pdata[i])->full_name);
        script_task_frames(painter->runtime->vm, tasks->pdata[i], frames);
        for (guint j = picture->frames->len; j < frames->len; j++) {
            const ScriptFrame *frame = &g_array_index(frames, ScriptFrame, j);
            const char *file = source_file_name(frame->function->span.file, painter->request->origin);
            const PictureFrame shown = {call_text(painter, frame->function),
                                        arena_printf(&picture->arena, "%s", file),
                                        frame->line,
                                        i > 0,
                                        task,
                                        frames->len - j};
            g_array_append_val(picture->frames, shown);
        }
    }
}

static uint32_t choose_frame(const Painter *painter, const Instance *instance, const GArray *frames) {
    if (painter->request->frame < frames->len)
        return painter->request->frame;
    for (guint i = 0; painter->runtime->running.instance != instance && i < frames->len; i++)
        if (g_array_index(frames, ScriptFrame, i).function->span.file->layer == SCRIPT_LAYER_OWN)
            return i;
    return 0;
}

void behaviour_picture(const Behaviour *behaviour, size_t colony, const PictureRequest *request, Picture *picture) {
    const Painter painter = {&behaviour->runtimes[colony], request, picture};
    picture_clear(picture);
    picture->frames = g_array_new(false, false, sizeof(PictureFrame));
    picture->rows = g_array_new(false, false, sizeof(PictureRow));
    picture->fuel_share = fuel_share(request->subject.level);
    const Instance *instance = roster_find_any(painter.runtime, request->subject.level, request->subject.id);
    if (!instance)
        return;
    picture->title = keep(&painter, describe_instance(painter.runtime, instance->object));
    picture->module = arena_printf(&picture->arena, "%s", instance->module->name);
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(ScriptFrame));
    add_frames(&painter, instance, frames);
    picture->frame = choose_frame(&painter, instance, frames);
    if (frames->len > 0)
        add_locals(&painter, instance, &g_array_index(frames, ScriptFrame, picture->frame));
    add_fields(&painter, instance);
    add_readings(&painter, instance);
    add_members(&painter, instance);
}

void picture_clear(Picture *picture) {
    arena_free(&picture->arena);
    g_clear_pointer(&picture->frames, g_array_unref);
    g_clear_pointer(&picture->rows, g_array_unref);
    *picture = (Picture){0};
}
