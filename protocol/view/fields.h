// The field table: how each kind of record is compared and encoded. Replays store this encoding, so a field is never
// changed or moved: new ones go at the end.
#pragma once

#include "protocol/view/bits.h"
#include "protocol/view/records.h"

// Bit N stands for a record's field N. Those that change most come first, since small sets take the fewest bits.
typedef uint32_t FieldSet;

// What both ends know, and so is not sent.
typedef struct {
    int32_t width_m;
    int32_t height_m;
    int32_t colony_count;
    int32_t tick; // of the packet, and so of each course in it
} FieldContext;

size_t record_size(RecordKind kind);
FieldSet record_nonzero_fields(RecordKind kind, const void *record);

// Brings `told` up to date, and returns the fields that changed. A course is replaced only if it is in `unsent`, or if
// following the old one would stray by more than `tolerance`.
FieldSet record_update(RecordKind kind, void *told, const void *truth, FieldSet unsent, int32_t tolerance);

// The record's course, which is its field COURSE_FIELD; or NULL for a kind that does not move.
enum { COURSE_FIELD = 1 << 0 };
const Course *record_course(RecordKind kind, const void *record);

// Writes or reads those fields; what is read is within its bounds. A writer may pass the course that the reader is
// `known` to hold, and the new one is then told as a correction to it. A reader passes NULL.
void record_code(Bits *bits, const FieldContext *context, RecordKind kind, void *record, FieldSet fields,
                 const Course *known);
// `previous` is zeroed for a packet's first. They take the fewest bits in order from north to south.
void spectacle_code(Bits *bits, const FieldContext *context, const Spectacle *previous, Spectacle *spectacle);
