#include "protocol/view/sender.h"

#include "common/base/compare.h"
#include "protocol/view/packet.h"

#include "common/base/key_heap.h"
#include "common/base/memory.h"
#include <glib.h>
#include <string.h>

enum {
    FRAME_BUDGET_BYTES = 96 * 1000 / TICKS_PER_SECOND,
    SAVED_BUDGET_BYTES = 32 * 1000, // for bursts, such as a join
    WIDE_FRAME_BUDGET_BYTES = 5 * FRAME_BUDGET_BYTES,
    QUIET_FRAMES = 4, // then an empty packet keeps the client's clock, and shows up a lost last one
    PACKETS_IN_FLIGHT = 256,
    MAX_SHOWN_SPECTACLES = 4096,
    MAX_FRAME_SPECTACLES = 256,
    SPECTACLE_BYTES = 6, // about
    END_MARK_BYTES = 1,
};

static const struct {
    int32_t tolerance;
    uint32_t weight;
} URGENCIES[] = {
    [URGENCY_OFF_SCREEN] = {2 * METRE, 1},
    [URGENCY_DISTANT] = {METRE * 3 / 4, 16},
    [URGENCY_ON_SCREEN] = {METRE * 6 / 25, 16},
    [URGENCY_IN_FOCUS] = {METRE / 8, 1024},
};

typedef struct {
    RecordKind kind;
    Urgency urgency;
    uint32_t life; // new whenever it appears or is removed, so that word of an earlier life is ignored
    uint32_t shown_frame;
    uint32_t waited_frames;
    FieldSet unsent;
    bool removed;
    bool confirmed; // the client has this life of it; until then it is sent whole
    bool waiting;
    bool course_known;        // the last course that was sent has arrived
    uint32_t course_sequence; // of the packet that took it
    Course sent_course;
    uint32_t record[]; // what the client has, or is about to be sent; the id comes first
} Entry;

typedef struct {
    ItemHeader header;
    uint32_t life;
} SentItem;

struct Sender {
    FieldContext context;
    uint8_t epoch;
    bool lossless;
    bool has_jumped; // in this frame
    Focus focus;
    GHashTable *entries[RECORD_KIND_COUNT]; // by id
    GPtrArray *waiting;                     // entries with something to send
    guint living_counts[RECORD_KIND_COUNT]; // entries that are not removed
    guint shown_counts[RECORD_KIND_COUNT];  // in this frame
    KeyHeap claims;                         // scratch
    GArray *spectacles;
    uint32_t frame;
    uint32_t quiet_frames;
    uint32_t last_life;
    int64_t budget_bytes;
    int64_t frame_budget_bytes;

    uint32_t sent_sequence;
    uint32_t settled_sequence;            // the fate of this packet and all before it is known
    GArray *in_flight[PACKETS_IN_FLIGHT]; // of SentItem, by sequence
};

Sender *sender_new(FieldContext context, uint8_t epoch) {
    Sender *sender = g_new0(Sender, 1);
    sender->context = context;
    sender->epoch = epoch;
    sender->focus = focus_whole_sector();
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        sender->entries[kind] = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    sender->waiting = g_ptr_array_new();
    sender->spectacles = g_array_new(FALSE, FALSE, sizeof(Spectacle));
    sender->budget_bytes = SAVED_BUDGET_BYTES;
    sender->frame_budget_bytes = FRAME_BUDGET_BYTES;
    for (size_t i = 0; i < PACKETS_IN_FLIGHT; i++)
        sender->in_flight[i] = g_array_new(FALSE, FALSE, sizeof(SentItem));
    return sender;
}

void sender_free(Sender *sender) {
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        g_hash_table_unref(sender->entries[kind]);
    g_ptr_array_unref(sender->waiting);
    key_heap_clear(&sender->claims);
    g_array_unref(sender->spectacles);
    for (size_t i = 0; i < PACKETS_IN_FLIGHT; i++)
        g_array_unref(sender->in_flight[i]);
    g_free(sender);
}

void sender_widen_budget(Sender *sender) {
    sender->frame_budget_bytes = WIDE_FRAME_BUDGET_BYTES;
}

void sender_charge(Sender *sender, size_t size) {
    sender->budget_bytes -= (int64_t)size;
}

void sender_assume_delivery(Sender *sender) {
    sender->lossless = true;
}

void sender_inherit_spectacles(Sender *sender, const Sender *earlier) {
    g_array_append_vals(sender->spectacles, earlier->spectacles->data, earlier->spectacles->len);
}

const Focus *sender_focus(const Sender *sender) {
    return &sender->focus;
}

// ---- Taking in the truth

static void mark_unsent(Sender *sender, Entry *entry, FieldSet fields) {
    entry->unsent |= entry->confirmed ? fields : ~(FieldSet)0;
    if (!entry->waiting)
        g_ptr_array_add(sender->waiting, entry);
    entry->waiting = true;
}

static void begin_life(Sender *sender, Entry *entry, bool removed) {
    entry->life = ++sender->last_life;
    entry->removed = removed;
    sender->living_counts[entry->kind] += removed ? -1 : 1;
    entry->confirmed = entry->course_known = false;
    mark_unsent(sender, entry, 0);
}

void sender_show(Sender *sender, RecordKind kind, const void *record, Urgency urgency) {
    const uint32_t id = *(const uint32_t *)record;
    Entry *entry = g_hash_table_lookup(sender->entries[kind], GUINT_TO_POINTER(id));
    if (!entry) {
        entry = g_malloc0(sizeof *entry + record_size(kind));
        *entry = (Entry){.kind = kind, .removed = true};
        entry->record[0] = id;
        g_hash_table_insert(sender->entries[kind], GUINT_TO_POINTER(id), entry);
    }
    sender->shown_counts[kind] += entry->removed || entry->shown_frame != sender->frame;
    if (entry->removed)
        begin_life(sender, entry, false);
    entry->shown_frame = sender->frame;
    entry->urgency = urgency;
    const int32_t tolerance = URGENCIES[urgency].tolerance;
    const FieldSet changed = record_update(kind, entry->record, record, entry->unsent, tolerance);
    if (changed == 0)
        return;
    mark_unsent(sender, entry, changed);
    // A record that goes whole takes its course along, which must then be this frame's.
    if (!entry->confirmed)
        record_update(kind, entry->record, record, entry->unsent, tolerance);
}

void sender_show_spectacle(Sender *sender, const Spectacle *spectacle) {
    if (sender->spectacles->len < MAX_SHOWN_SPECTACLES)
        g_array_append_vals(sender->spectacles, spectacle, 1);
}

// A course that the client has is no guide to another time, so whatever moves is sent whole.
void sender_note_jump(Sender *sender) {
    sender->has_jumped = true;
    sender->frame++;
    g_array_set_size(sender->spectacles, 0);
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, sender->entries[kind]);
        for (void *value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
            Entry *entry = value;
            if (!entry->removed && record_course(kind, entry->record))
                begin_life(sender, entry, false);
        }
    }
}

static void blank_if_unshown(void *id, void *value, void *context) {
    const Sender *sender = context;
    if (((const Entry *)value)->shown_frame != sender->frame)
        sender_show(context, RECORD_TILE, &(TileRecord){.id = GPOINTER_TO_UINT(id)}, URGENCY_ON_SCREEN);
}

static void remove_unshown(Sender *sender) {
    for (size_t kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        const bool all_were_shown = sender->shown_counts[kind] == sender->living_counts[kind];
        sender->shown_counts[kind] = 0;
        if (kind == RECORD_TILE || all_were_shown)
            continue;
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, sender->entries[kind]);
        for (void *value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
            Entry *entry = value;
            if (!entry->removed && entry->shown_frame != sender->frame)
                begin_life(sender, entry, true);
        }
    }
}

// ---- Learning what arrived

static void settle_item(Sender *sender, const SentItem *item, bool arrived) {
    GHashTable *entries = sender->entries[item->header.section];
    Entry *entry = g_hash_table_lookup(entries, GUINT_TO_POINTER(item->header.id));
    if (!entry || entry->life != item->life)
        return;
    if (arrived && entry->course_sequence == sender->settled_sequence)
        entry->course_known = true;
    if (!arrived)
        mark_unsent(sender, entry, item->header.change == CHANGE_FIELDS ? item->header.fields : ~(FieldSet)0);
    else if (!entry->removed)
        entry->confirmed = true;
    else if (!entry->waiting)
        g_hash_table_remove(entries, GUINT_TO_POINTER(item->header.id));
}

static void settle_next_packet(Sender *sender, bool arrived) {
    GArray *items = sender->in_flight[++sender->settled_sequence % PACKETS_IN_FLIGHT];
    for (guint i = 0; i < items->len; i++)
        settle_item(sender, &g_array_index(items, SentItem, i), arrived);
    g_array_set_size(items, 0);
}

void sender_acknowledge(Sender *sender, const uint8_t *bytes, size_t size) {
    if (bytes == NULL || size == 0)
        return;
    Bits bits = {.input = bytes, .size = size};
    Acknowledgement acknowledgement = {0};
    packet_code_acknowledgement(&bits, &acknowledgement);
    if (bits_overran(&bits) || acknowledgement.epoch != sender->epoch || acknowledgement.newest > sender->sent_sequence)
        return;
    sender->focus = acknowledgement.focus;
    while (sender->settled_sequence < acknowledgement.newest) {
        const uint32_t age = acknowledgement.newest - sender->settled_sequence - 1;
        settle_next_packet(sender, age < ACKNOWLEDGED_WINDOW && (acknowledgement.applied >> age & 1));
    }
}

// ---- Sending

typedef struct {
    Sender *sender;
    PacketOutput *output;
    void *context;
    uint8_t bytes[MAX_STATE_PACKET_BYTES];
    Bits bits;
    ItemHeader previous;
    Spectacle previous_spectacle;
} Packer;

static void end_packet(Packer *packer) {
    packet_code_item_header(&packer->bits, &packer->previous, &(ItemHeader){.section = SECTION_END});
    packer->output(packer->context, packer->bytes, bits_bytes_used(&packer->bits));
    packer->sender->budget_bytes -= (int64_t)bits_bytes_used(&packer->bits);
    if (packer->sender->lossless)
        settle_next_packet(packer->sender, true);
}

static void begin_packet(Packer *packer) {
    Sender *sender = packer->sender;
    memset(packer->bytes, 0, sizeof packer->bytes);
    packer->bits = (Bits){.output = packer->bytes, .size = sizeof packer->bytes};
    packer->previous = (ItemHeader){0};
    packer->previous_spectacle = (Spectacle){0};
    packet_code_header(&packer->bits, &(PacketHeader){sender->epoch, ++sender->sent_sequence, sender->context.tick});
}

// `values` is an Entry or a Spectacle.
static void code_item(Bits *bits, const Packer *packer, ItemHeader item, void *values) {
    const FieldContext *context = &packer->sender->context;
    packet_code_item_header(bits, &packer->previous, &item);
    if (item.section == SECTION_SPECTACLES) {
        spectacle_code(bits, context, &packer->previous_spectacle, values);
        return;
    }
    Entry *entry = values;
    const bool corrects = item.change == CHANGE_FIELDS && entry->course_known;
    record_code(bits, context, entry->kind, entry->record, item.fields, corrects ? &entry->sent_course : NULL);
}

static void pack_item(Packer *packer, ItemHeader item, void *values) {
    const Bits before = packer->bits;
    code_item(&packer->bits, packer, item, values);
    if (bits_bytes_used(&packer->bits) + END_MARK_BYTES > sizeof packer->bytes) {
        bits_take_back(&packer->bits, before.position);
        end_packet(packer);
        begin_packet(packer);
        code_item(&packer->bits, packer, item, values);
    }
    packer->previous = item;
}

static ItemHeader describe(const Entry *entry) {
    ItemHeader item = {
        .section = entry->kind, .id = entry->record[0], .change = CHANGE_FIELDS, .fields = entry->unsent};
    if (entry->removed)
        item = (ItemHeader){item.section, item.id, CHANGE_REMOVED, 0};
    else if (entry->unsent == ~(FieldSet)0)
        item = (ItemHeader){item.section, item.id, CHANGE_WHOLE, record_nonzero_fields(entry->kind, entry->record)};
    return item;
}

// As one number, in packet order.
enum { NAME_BITS = 36 };
static uint64_t name_of(const Entry *entry) {
    return (uint64_t)entry->kind << 32 | entry->record[0];
}

static Entry *entry_named(const Sender *sender, uint64_t name) {
    return g_hash_table_lookup(sender->entries[name % (UINT64_C(1) << NAME_BITS) >> 32],
                               GUINT_TO_POINTER((uint32_t)name));
}

// The least comes first. Waiting raises an entry's claim, so nothing starves.
static uint64_t claim_key(const Entry *entry) {
    const uint64_t greatest = UINT64_MAX >> NAME_BITS;
    const uint64_t claim = MIN((uint64_t)entry->waited_frames * URGENCIES[entry->urgency].weight, greatest);
    return (greatest - claim) << NAME_BITS | name_of(entry);
}

// Spectacles have a quarter of the budget, and whatever records leave.
static int64_t budget_for_records(const Sender *sender) {
    const int64_t wanted = (int64_t)MIN(sender->spectacles->len, MAX_FRAME_SPECTACLES) * SPECTACLE_BYTES;
    return sender->budget_bytes - MIN(wanted, sender->budget_bytes / 4);
}

// Takes the entries that this frame can afford off the waiting list, and queues their names.
static void choose_entries(Packer *packer, KeyHeap *chosen) {
    Sender *sender = packer->sender;
    const GPtrArray *waiting = sender->waiting;
    sender->claims.count = 0;
    for (guint i = 0; i < waiting->len; i++) {
        __builtin_prefetch(waiting->pdata[MIN(i + PREFETCH_DISTANCE, waiting->len - 1)]);
        Entry *entry = waiting->pdata[i];
        entry->waited_frames++;
        if (sender->lossless)
            key_heap_push(chosen, name_of(entry));
        else
            key_heap_push(&sender->claims, claim_key(entry));
    }
    for (Bits measure = {0};
         sender->claims.count > 0 && (int64_t)bits_bytes_used(&measure) < budget_for_records(sender);) {
        Entry *entry = entry_named(sender, key_heap_pop(&sender->claims));
        packer->previous = describe(entry);
        code_item(&measure, packer, packer->previous, entry);
        key_heap_push(chosen, name_of(entry));
    }
    g_ptr_array_set_size(sender->waiting, (gint)sender->claims.count);
    for (size_t i = 0; i < sender->claims.count; i++)
        sender->waiting->pdata[i] = entry_named(sender, sender->claims.keys[i + 1]);
}

static void pack_entry(Packer *packer, Entry *entry) {
    Sender *sender = packer->sender;
    const SentItem item = {describe(entry), entry->life};
    pack_item(packer, item.header, entry);
    g_array_append_val(sender->in_flight[sender->sent_sequence % PACKETS_IN_FLIGHT], item);
    const Course *course = record_course(entry->kind, entry->record);
    if (course && (entry->unsent & COURSE_FIELD)) {
        entry->sent_course = *course;
        entry->course_sequence = sender->sent_sequence;
        entry->course_known = false;
    }
    entry->unsent = 0;
    entry->waited_frames = 0;
    entry->waiting = false;
}

static int from_north_to_south(const void *a, const void *b) {
    return ((const Spectacle *)a)->from.y - ((const Spectacle *)b)->from.y;
}

static void pack_frame(Packer *packer, KeyHeap *chosen) {
    Sender *sender = packer->sender;
    begin_packet(packer);
    while (chosen->count > 0)
        pack_entry(packer, entry_named(sender, key_heap_pop(chosen)));
    g_array_sort(sender->spectacles, from_north_to_south);
    // Too many are thinned evenly, so that no part of a battle goes quiet.
    const int64_t room = (sender->budget_bytes - (int64_t)bits_bytes_used(&packer->bits)) / SPECTACLE_BYTES;
    const int64_t count = MIN(MIN(sender->spectacles->len, MAX_FRAME_SPECTACLES), room);
    for (int64_t i = 0; i < count; i++) {
        Spectacle *spectacle = &g_array_index(sender->spectacles, Spectacle, i * sender->spectacles->len / count);
        pack_item(packer, (ItemHeader){.section = SECTION_SPECTACLES}, spectacle);
        packer->previous_spectacle = *spectacle;
    }
    end_packet(packer);
}

void sender_flush(Sender *sender, int32_t tick, PacketOutput *output, void *context) {
    sender->context.tick = tick;
    sender->budget_bytes = MIN(sender->budget_bytes + sender->frame_budget_bytes, SAVED_BUDGET_BYTES);
    if (sender->lossless)
        sender->budget_bytes = INT64_MAX / 2;
    remove_unshown(sender);
    if (sender->has_jumped) {
        g_hash_table_foreach(sender->entries[RECORD_TILE], blank_if_unshown, sender);
        sender->quiet_frames = QUIET_FRAMES; // the client hears of the new tick at once
    }
    sender->has_jumped = false;
    Packer packer = {.sender = sender, .output = output, .context = context};
    KeyHeap chosen = {0};
    choose_entries(&packer, &chosen);
    if (chosen.count > 0 || sender->spectacles->len > 0 || ++sender->quiet_frames >= QUIET_FRAMES || sender->lossless) {
        pack_frame(&packer, &chosen);
        sender->quiet_frames = 0;
    }
    key_heap_clear(&chosen);
    g_array_set_size(sender->spectacles, 0);
    sender->frame++;

    // Packets unanswered for this long are given up, which leaves room for the largest frame.
    while (sender->sent_sequence - sender->settled_sequence > PACKETS_IN_FLIGHT / 2)
        settle_next_packet(sender, false);
}
