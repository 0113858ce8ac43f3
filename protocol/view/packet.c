#include "protocol/view/packet.h"

#include <glib.h>

void packet_code_header(Bits *bits, PacketHeader *header) {
    header->epoch = (uint8_t)bits_fixed(bits, header->epoch, 8);
    header->sequence = bits_unsigned(bits, header->sequence, 14);
    header->tick = (int32_t)(bits_unsigned(bits, header->tick, 14) & INT32_MAX);
}

int32_t packet_tick(const uint8_t *bytes, size_t size) {
    PacketHeader header = {0};
    if (size > 0)
        packet_code_header(&(Bits){.input = bytes, .size = size}, &header);
    return header.tick;
}

void packet_code_item_header(Bits *bits, const ItemHeader *previous, ItemHeader *item) {
    const bool new_section = bits_fixed(bits, item->section != previous->section, 1);
    item->section = new_section ? bits_fixed(bits, item->section, bits_needed(SECTION_END)) : previous->section;
    if (item->section >= RECORD_KIND_COUNT)
        return;
    const uint32_t base_id = new_section ? 0 : previous->id;
    item->id = base_id + bits_unsigned(bits, item->id - base_id, 3);

    // An empty set of changed fields would say nothing, so it introduces the rarer changes.
    const FieldSet changed = bits_unsigned(bits, item->change == CHANGE_FIELDS ? item->fields : 0, 1);
    if (changed != 0) {
        item->change = CHANGE_FIELDS;
        item->fields = changed;
    } else {
        item->change = bits_fixed(bits, item->change == CHANGE_WHOLE, 1) ? CHANGE_WHOLE : CHANGE_REMOVED;
        item->fields = item->change == CHANGE_WHOLE ? bits_unsigned(bits, item->fields, 3) : 0;
    }
}

static void code_cell(Bits *bits, Cell *cell) {
    cell->x = (int32_t)bits_fixed(bits, CLAMP(cell->x, 0, UINT16_MAX), 16);
    cell->y = (int32_t)bits_fixed(bits, CLAMP(cell->y, 0, UINT16_MAX), 16);
}

void packet_code_acknowledgement(Bits *bits, Acknowledgement *acknowledgement) {
    acknowledgement->epoch = (uint8_t)bits_fixed(bits, acknowledgement->epoch, 8);
    acknowledgement->newest = bits_fixed(bits, acknowledgement->newest, 32);
    const uint64_t high = bits_fixed(bits, (uint32_t)(acknowledgement->applied >> 32), 32);
    acknowledgement->applied = high << 32 | bits_fixed(bits, (uint32_t)acknowledgement->applied, 32);

    Focus *focus = &acknowledgement->focus;
    code_cell(bits, &focus->screen_min);
    code_cell(bits, &focus->screen_max);
    focus->formation = bits_unsigned(bits, focus->formation, 0);
    for (size_t i = 0; i < MAX_FOCUS; i++) {
        focus->objects[i] = bits_unsigned(bits, focus->objects[i], 7);
        if (focus->objects[i] == 0)
            break;
    }
}

Focus focus_whole_sector(void) {
    return (Focus){.screen_max = {UINT16_MAX, UINT16_MAX}};
}
