#include "protocol/view/view_state.h"

#include <string.h>

static void apply_record(View *view, Bits *bits, const ItemHeader *item) {
    Table *table = &view->tables[item->section];
    if (item->change == CHANGE_REMOVED) {
        table_remove(table, item->id);
        return;
    }
    uint32_t *record = table_find(table, item->id);
    const bool is_new = record == NULL;
    if (is_new)
        record = table_add(table, item->id);
    const bool is_object = item->section == RECORD_OBJECT;
    const Course old_course = is_object ? ((const ObjectRecord *)record)->course : (Course){0};

    if (item->change == CHANGE_WHOLE)
        memset(record + 1, 0, record_size(item->section) - sizeof *record);
    record_code(bits, &view->context, item->section, record, item->fields, NULL);

    if (is_object)
        view_settle_pose(view, (ViewObject *)record, is_new ? NULL : &old_course);
    if (item->section == RECORD_TILE)
        g_array_append_val(view->changed_tiles.arriving, item->id);
}

static bool has_tile(const View *view, Cell tile) {
    return tile.x >= 0 && tile.x <= (view->match.width_m - 1) / VIEW_TILE_M && tile.y >= 0 &&
           tile.y <= (view->match.height_m - 1) / VIEW_TILE_M;
}

static bool apply_items(View *view, Bits *bits) {
    Spectacle spectacle = {0};
    for (ItemHeader previous = {0}, item = {0};; previous = item) {
        packet_code_item_header(bits, &previous, &item);
        if (bits_overran(bits) || (item.section == RECORD_TILE && !has_tile(view, tile_of_id(item.id))))
            return false;
        if (item.section < RECORD_KIND_COUNT) {
            apply_record(view, bits, &item);
            continue;
        }
        if (item.section != SECTION_SPECTACLES)
            return item.section == SECTION_END;
        const Spectacle previous_spectacle = spectacle;
        spectacle_code(bits, &view->context, &previous_spectacle, &spectacle);
        if (view->spectacles.arriving->len < MAX_ARRIVING)
            g_array_append_val(view->spectacles.arriving, spectacle);
    }
}

bool view_apply_packet(View *view, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return false;
    Bits bits = {.input = bytes, .size = size};
    PacketHeader header = {0};
    packet_code_header(&bits, &header);
    Acknowledgement *acknowledgement = &view->acknowledgement;
    if (bits_overran(&bits) || header.epoch != acknowledgement->epoch || header.sequence <= acknowledgement->newest)
        return false;
    if (header.tick != view->context.tick)
        view->ticks_since_packet = 0;
    // The debugger has taken the match back.
    if (header.tick < view->context.tick)
        view->drawn_tick = header.tick;
    view->context.tick = header.tick;
    view->silence_s = 0;

    const bool whole = apply_items(view, &bits);
    for (size_t kind = RECORD_FORMATION; kind < RECORD_TILE; kind++)
        table_sort(&view->tables[kind]);
    if (!whole)
        return false;
    const uint32_t gap = header.sequence - acknowledgement->newest;
    acknowledgement->applied = (gap < ACKNOWLEDGED_WINDOW ? acknowledgement->applied << gap : 0) | 1;
    acknowledgement->newest = header.sequence;
    return true;
}

size_t view_write_acknowledgement(const View *view, uint8_t bytes[MAX_ACKNOWLEDGEMENT_BYTES]) {
    Bits bits = {.output = memset(bytes, 0, MAX_ACKNOWLEDGEMENT_BYTES), .size = MAX_ACKNOWLEDGEMENT_BYTES};
    Acknowledgement acknowledgement = view->acknowledgement;
    packet_code_acknowledgement(&bits, &acknowledgement);
    g_assert(!bits_overran(&bits));
    return bits_bytes_used(&bits);
}

void view_set_focus(View *view, const Focus *focus) {
    view->acknowledgement.focus = *focus;
}

const ViewMatch *view_match(const View *view) {
    return &view->match;
}

void view_forget_records(View *view) {
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        Table *table = &view->tables[kind];
        for (guint i = 0; kind == RECORD_TILE && i < table->items->len; i++)
            g_array_append_val(view->changed_tiles.arriving, g_array_index(table->items, TileRecord, i).id);
        table_empty(table);
    }
    view->acknowledgement.newest = 0;
}

void view_skip_to_newest(View *view) {
    view->drawn_tick = view->context.tick;
    g_array_set_size(view->spectacles.arriving, 0);
    GArray *objects = view->tables[RECORD_OBJECT].items;
    for (guint i = 0; i < objects->len; i++)
        view_settle_pose(view, &g_array_index(objects, ViewObject, i), NULL);
}

int32_t view_tick(const View *view) {
    return view->context.tick;
}

static const void *list(const GArray *array, size_t *count) {
    *count = array->len;
    return array->data;
}

const ViewObject *view_objects(const View *view, size_t *count) {
    return list(view->tables[RECORD_OBJECT].items, count);
}

const ViewObject *view_object(const View *view, uint32_t id) {
    return table_find(&view->tables[RECORD_OBJECT], id);
}

const RocketRecord *view_rockets(const View *view, size_t *count) {
    return list(view->tables[RECORD_ROCKET].items, count);
}

const MachineRecord *view_machine(const View *view, uint32_t id) {
    return table_find(&view->tables[RECORD_MACHINE], id);
}

const OrdnanceRecord *view_ordnance(const View *view, size_t *count) {
    return list(view->tables[RECORD_ORDNANCE].items, count);
}

const TileRecord *view_tiles(const View *view, size_t *count) {
    return list(view->tables[RECORD_TILE].items, count);
}

const TileRecord *view_tile(const View *view, int32_t tile_x, int32_t tile_y) {
    return has_tile(view, (Cell){tile_x, tile_y}) ? table_find(&view->tables[RECORD_TILE], tile_id(tile_x, tile_y))
                                                  : NULL;
}

const FormationRecord *view_formations(const View *view, size_t *count) {
    return list(view->tables[RECORD_FORMATION].items, count);
}

const FormationRecord *view_formation(const View *view, uint32_t id) {
    return table_find(&view->tables[RECORD_FORMATION], id);
}

const ProductionRecord *view_production(const View *view, size_t *count) {
    return list(view->tables[RECORD_PRODUCTION].items, count);
}

const ResearchRecord *view_research(const View *view, size_t *count) {
    return list(view->tables[RECORD_RESEARCH].items, count);
}

const WaypointRecord *view_waypoints(const View *view, size_t *count) {
    return list(view->tables[RECORD_WAYPOINT].items, count);
}

const DepositRecord *view_deposits(const View *view, size_t *count) {
    return list(view->tables[RECORD_DEPOSIT].items, count);
}

const ColonyRecord *view_colony(const View *view, int32_t colony) {
    return table_find(&view->tables[RECORD_COLONY], colony);
}

const StationRecord *view_stations(const View *view, size_t *count) {
    return list(view->tables[RECORD_STATION].items, count);
}

const StationRecord *view_station(const View *view, uint32_t id) {
    return table_find(&view->tables[RECORD_STATION], id);
}

const RareDepositRecord *view_rare_deposits(const View *view, size_t *count) {
    return list(view->tables[RECORD_RARE_DEPOSIT].items, count);
}

const TreatyRecord *view_treaties(const View *view, size_t *count) {
    return list(view->tables[RECORD_TREATY].items, count);
}

const ViewNotice *view_notices(const View *view, size_t *count) {
    return list(view->notices.shown, count);
}

const Spectacle *view_spectacles(const View *view, size_t *count) {
    return list(view->spectacles.shown, count);
}

const uint32_t *view_changed_tiles(const View *view, size_t *count) {
    return list(view->changed_tiles.shown, count);
}
