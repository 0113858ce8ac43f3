#include "tests/client/match/desk.h"

#include "client/screens/match/control/picking.h"

enum { SETTLING_TICKS = 8 };

static void apply(void *context, const M44__Command *command) {
    Desk *desk = context;
    GError *error = NULL;
    match_apply_command(desk->match, 0, command, &error);
    ASSERT_NO_ERROR(error);
    desk->commands_sent++;
}

Desk *desk_new(void) {
    Desk *desk = g_new0(Desk, 1);
    desk->match = stage_new();
    desk->client = client_new(desk->match, 0);
    fixture_run(desk->match, desk->client, 1);
    desk->view = desk->client->view;
    desk->camera = (Camera){world_point_of(world_colony(match_world(desk->match), 0)->home), 10, 1000, 1000, 0};
    desk->printed = g_string_new(NULL);
    control_init(&desk->control, desk->view, (CommandSink){apply, desk}, NULL);
    desk_settle(desk);
    return desk;
}

void desk_free(Desk *desk) {
    control_clear(&desk->control);
    g_string_free(desk->printed, true);
    client_free(desk->client);
    match_free(desk->match);
    g_free(desk);
}

void desk_settle(Desk *desk) {
    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        fixture_run(desk->match, desk->client, 1);
        size_t count = 0;
        const ViewNotice *notices = view_notices(desk->view, &count);
        for (size_t i = 0; i < count; i++) {
            if (notices[i].kind == NOTICE_PRINT)
                g_string_append_printf(desk->printed, "%s\n", notices[i].text);
        }
    }
    control_follow_view(&desk->control, 0);
}

uint32_t desk_spawn(Desk *desk, size_t slot, const char *design, int32_t x_m, int32_t y_m) {
    const ObjectId id = stage_spawn(desk->match, slot, design, x_m, y_m);
    desk_settle(desk);
    size_t count = 0;
    const ViewObject *objects = view_objects(desk->view, &count);
    for (size_t i = 0; slot != 0 && i < count; i++) {
        if (object_is_hostile(desk->view, &objects[i]))
            return objects[i].record.id;
    }
    return desk_object(desk, id)->record.id;
}

void desk_select(Desk *desk, const uint32_t *units) {
    for (size_t i = 0; units[i] != 0; i++)
        pick_object(&desk->control.selection, desk->view, desk_object(desk, units[i]), i > 0);
    control_follow_selection(&desk->control);
}

const ViewObject *desk_object(const Desk *desk, uint32_t id) {
    const ViewObject *object = view_object(desk->view, id);
    ck_assert_ptr_nonnull(object);
    return object;
}

const char *desk_running(const Desk *desk, uint32_t unit) {
    return view_name(desk->view, desk_object(desk, unit)->record.running.algorithm);
}

const Button *desk_button(const Desk *desk, const char *name) {
    const Button *button = palette_find(&desk->control.palette, name);
    ck_assert_msg(button != NULL, "the palette has no %s", name);
    return button;
}

Target desk_ground(const Desk *desk, double x_m, double y_m) {
    return (Target){.point = {desk->camera.centre.x + x_m, desk->camera.centre.y + y_m}};
}

Target desk_target(const Desk *desk, uint32_t id) {
    return (Target){object_place(desk_object(desk, id)), id};
}
