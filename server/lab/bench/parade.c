#include "server/lab/bench/parade.h"

#include "protocol/codec/envelope.h"

Match *parade_new(Terrain *terrain, int unit_limit, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    g_autoptr(Colony) colony = stock ? colony_compile(stock, NULL, error) : NULL;
    if (!colony) {
        terrain_free(terrain);
        return NULL;
    }
    g_auto(MatchSetup)
        setup = {.unit_limit = unit_limit, .staged = true, .slots = {{.is_person = true}}, .slot_count = 1};
    match_slot_seat(&setup.slots[0], colony);
    return match_new_on(&setup, terrain, error);
}

void parade_place(Match *match, const char *design, int count, Point centre, int32_t spacing, GArray *ids) {
    World *world = match_world(match);
    const int32_t across = (int32_t)integer_sqrt(count - 1) + 1;
    for (int32_t i = 0; i < count; i++) {
        const Point offset = {(i % across - across / 2) * spacing, (i / across - across / 2) * spacing};
        const ObjectId id =
            world_spawn(world, 0, (size_t)world_find_design(world, 0, design), point_add(centre, offset));
        if (id != 0)
            g_array_append_val(ids, id);
    }
    match_tick(match);
}

bool parade_order(Match *match, GArray *ids, const char *algorithm, Point point, GError **error) {
    M44__Position position = {MESSAGE_OF(position), .x = point.x, .y = point.y};
    M44__Argument argument = {MESSAGE_OF(argument), .point = &position};
    const M44__Command order = {MESSAGE_OF(command), .kind = M44__COMMAND__KIND__ORDER,
                                .n_units = ids->len, .units = &g_array_index(ids, ObjectId, 0),
                                .has_name = true,    .name = field_of_text(algorithm),
                                .n_arguments = 1,    .arguments = &(M44__Argument *){&argument}};
    return match_apply_command(match, 0, &order, error);
}
