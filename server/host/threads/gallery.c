#include "server/host/threads/gallery.h"

#include "server/match/journal.h"

// A piece of journal that takes the copy up to a tick.
typedef struct {
    int64_t tick;
    GByteArray *journal;
} Stretch;

struct Gallery {
    const Match *live;
    Match *copy;
    Audience audience;
    int64_t delay_ticks;
    int64_t noted_tick;
    GByteArray *journal; // since the last stretch
    GQueue stretches;
};

static void stretch_free(Stretch *stretch) {
    g_byte_array_unref(stretch->journal);
    g_free(stretch);
}

Gallery *gallery_new(Match *live, int64_t delay_ticks) {
    g_autoptr(GBytes) save = match_save(live);
    Match *copy = match_load_like(save, live, NULL);
    if (!copy)
        return NULL;
    Gallery *gallery = g_new(Gallery, 1);
    *gallery = (Gallery){.live = live,
                         .copy = copy,
                         .delay_ticks = delay_ticks,
                         .noted_tick = match_now(live),
                         .journal = g_byte_array_new()};
    audience_init(&gallery->audience, copy);
    return gallery;
}

void gallery_free(Gallery *gallery) {
    audience_clear(&gallery->audience);
    match_free(gallery->copy);
    g_byte_array_unref(gallery->journal);
    g_queue_clear_full(&gallery->stretches, (GDestroyNotify)stretch_free);
    g_free(gallery);
}

Audience *gallery_audience(Gallery *gallery) {
    return &gallery->audience;
}

void gallery_note_command(Gallery *gallery, size_t slot, const M44__Command *command) {
    journal_note_command(gallery->journal, gallery->live, slot, command);
}

static void ignore_command(void *context G_GNUC_UNUSED, size_t slot G_GNUC_UNUSED,
                           const M44__Command *command G_GNUC_UNUSED) {
}

static void observe(void *audience) {
    audience_observe(audience);
}

bool gallery_follow(Gallery *gallery) {
    const int64_t now = match_now(gallery->live);
    if (now > gallery->noted_tick) {
        journal_note_progress(gallery->journal, gallery->live);
        g_queue_push_tail(&gallery->stretches, g_memdup2(&(Stretch){now, gallery->journal}, sizeof(Stretch)));
        gallery->journal = g_byte_array_new();
        gallery->noted_tick = now;
    } else if (match_over(gallery->live)) {
        gallery->delay_ticks--; // the clock runs on, though the match's has stopped
    }
    const int64_t shown = now - gallery->delay_ticks;
    const JournalWitness witness = {ignore_command, observe, &gallery->audience};
    for (Stretch *next; (next = g_queue_peek_head(&gallery->stretches)) && next->tick <= shown;) {
        journal_play_packed(gallery->copy, next->journal->data, next->journal->len, &witness, NULL);
        stretch_free(g_queue_pop_head(&gallery->stretches));
    }
    return match_now(gallery->copy) <= shown;
}

bool gallery_has_caught_up(const Gallery *gallery) {
    return gallery->stretches.length == 0;
}
