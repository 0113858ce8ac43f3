#include "server/match/journal.h"

#include "common/base/unpack.h"
#include "protocol/codec/envelope.h"
#include "server/match/code_change.h"

// No journal is this much larger unpacked. The worst is a command of empty arguments, at 2 bytes and up to 200 each.
enum { GREATEST_SWELLING = 128 };

static void append(GByteArray *journal, const M44__Journal *piece) {
    const guint start = journal->len;
    g_byte_array_set_size(journal, start + (guint)m44__journal__get_packed_size(piece));
    m44__journal__pack(piece, journal->data + start);
}

static void note(GByteArray *journal, const Match *match, size_t slot, M44__JournalEntry entry) {
    entry.tick = (uint32_t)match_now(match);
    entry.slot = (uint32_t)slot;
    M44__Journal piece = M44__JOURNAL__INIT;
    piece.n_entries = 1;
    piece.entries = &(M44__JournalEntry *){&entry};
    append(journal, &piece);
}

void journal_note_command(GByteArray *journal, const Match *match, size_t slot, const M44__Command *command) {
    M44__Command copy = *command;
    note(journal, match, slot, (M44__JournalEntry){MESSAGE_OF(journal_entry), .command = &copy});
}

void journal_note_change(GByteArray *journal, const Match *match, size_t slot, const M44__CodeChange *change) {
    M44__CodeChange copy = *change;
    note(journal, match, slot, (M44__JournalEntry){MESSAGE_OF(journal_entry), .change = &copy});
}

void journal_note_progress(GByteArray *journal, const Match *match) {
    M44__Journal piece = M44__JOURNAL__INIT;
    piece.has_reached_tick = true;
    piece.reached_tick = (uint32_t)match_now(match);
    append(journal, &piece);
}

static bool run_to(Match *match, int64_t tick, const JournalWitness *witness, GError **error) {
    while (match_now(match) < tick && !match_over(match)) {
        match_tick(match);
        if (witness)
            witness->after_tick(witness->context);
    }
    return match_now(match) == tick ||
           error_set(error, "the journal has tick %d where the match is at tick %d", (int)tick, (int)match_now(match));
}

static bool play_entry(Match *match, const M44__JournalEntry *entry, const JournalWitness *witness, GError **error) {
    if (entry->change) {
        g_autoptr(Colony) colony = code_change_compile(match, entry->slot, entry->change, error);
        if (colony)
            code_change_apply(match, entry->slot, colony);
        return colony != NULL;
    }
    if (!entry->command)
        return error_set(error, "the journal is damaged");
    if (witness)
        witness->before_command(witness->context, entry->slot, entry->command);
    // A command that was refused is refused again.
    match_apply_command(match, entry->slot, entry->command, NULL);
    return true;
}

static bool play(Match *match, const M44__Journal *journal, const JournalWitness *witness, GError **error) {
    for (size_t i = 0; i < journal->n_entries; i++) {
        const M44__JournalEntry *entry = journal->entries[i];
        if (entry->slot >= match_setup(match)->slot_count)
            return error_set(error, "the journal has a command for slot %u, which the match lacks", entry->slot);
        if (!run_to(match, entry->tick, witness, error) || !play_entry(match, entry, witness, error))
            return false;
    }
    return run_to(match, MAX(journal->reached_tick, match_now(match)), witness, error);
}

bool journal_play_packed(Match *match, const uint8_t *bytes, size_t size, const JournalWitness *witness,
                         GError **error) {
    g_auto(Arena) arena = {0};
    const M44__Journal *journal =
        unpack_message(&m44__journal__descriptor, bytes, size, GREATEST_SWELLING * (size + 64), &arena);
    return journal ? play(match, journal, witness, error) : error_set(error, "the journal is damaged");
}
