// The framing of a state packet, and of its acknowledgement.
//
// A packet is a header, then items by rising section and id, then SECTION_END. It rests on nothing that the client has
// not acknowledged, so it decodes whatever else is lost. A client drops one that is older than its newest, and the
// server takes that as a loss.
#pragma once

#include "protocol/view/fields.h"

// The first sections are the kinds of record.
enum { SECTION_SPECTACLES = 14, SECTION_END };
_Static_assert((int)RECORD_KIND_COUNT <= (int)SECTION_SPECTACLES, "replays give a section 4 bits");

typedef struct {
    uint8_t epoch;
    uint32_t sequence; // from 1
    int32_t tick;
} PacketHeader;

typedef enum {
    CHANGE_FIELDS, // of a record that the client is known to have
    CHANGE_WHOLE,  // the fields left out are zero
    CHANGE_REMOVED,
} Change;

// What comes before an item's values. A spectacle has only the section.
typedef struct {
    uint32_t section;
    uint32_t id;
    Change change;
    FieldSet fields;
} ItemHeader;

void packet_code_header(Bits *bits, PacketHeader *header);
// From its header; 0 for an empty one.
int32_t packet_tick(const uint8_t *bytes, size_t size);
// `previous` is zeroed for a packet's first item.
void packet_code_item_header(Bits *bits, const ItemHeader *previous, ItemHeader *item);

enum { ACKNOWLEDGED_WINDOW = 64 };

typedef struct {
    uint8_t epoch;
    uint32_t newest;  // sequence; 0 before the first
    uint64_t applied; // bit N is for newest - N
    Focus focus;
} Acknowledgement;

void packet_code_acknowledgement(Bits *bits, Acknowledgement *acknowledgement);

// Everything on screen, and nothing selected.
Focus focus_whole_sector(void);
