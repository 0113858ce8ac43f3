#include "protocol/codec/bulletin_codec.h"

#include "protocol/codec/envelope.h"

M44__BulletinNews *bulletin_encode(const Bulletin *bulletin, int64_t tick, Arena *arena) {
    M44__BulletinNews *message = ARENA_NEW(arena, M44__BulletinNews, 1);
    *message = (M44__BulletinNews){MESSAGE_OF(bulletin_news), .tick = (uint32_t)tick, .score = bulletin->score,
                                   .n_postings = bulletin->count,
                                   .postings = ARENA_NEW(arena, M44__Posting *, bulletin->count)};
    for (size_t i = 0; i < bulletin->count; i++) {
        const Posting *posting = &bulletin->postings[i];
        message->postings[i] = ARENA_NEW(arena, M44__Posting, 1);
        *message->postings[i] = (M44__Posting){
            MESSAGE_OF(posting),
            .kind = posting->kind,
            .key = field_of_text(arena_printf(arena, "%s", posting->key)),
            .detail = field_of_text(arena_printf(arena, "%s", posting->detail)),
            .state = posting->state,
            .done = posting->done,
            .needed = posting->needed,
            .x = posting->point.x,
            .y = posting->point.y,
            .radius = posting->radius,
        };
    }
    return message;
}

static void read_words(ProtobufCBinaryData field, char words[POSTING_TEXT_SIZE]) {
    g_autofree char *text = field_printable(field);
    const char *end = NULL;
    g_utf8_validate_len(text, strnlen(text, POSTING_TEXT_SIZE - 1), &end);
    g_strlcpy(words, text, (size_t)(end - text) + 1);
}

void bulletin_decode(const M44__BulletinNews *message, Bulletin *bulletin) {
    bulletin->count = 0;
    bulletin->score = message->score;
    bulletin->revision++;
    for (size_t i = 0; i < message->n_postings && bulletin->count < MAX_POSTINGS; i++) {
        const M44__Posting *sent = message->postings[i];
        if (sent->kind >= POSTING_KIND_COUNT || sent->state >= OBJECTIVE_STATE_COUNT)
            continue;
        Posting *posting = &bulletin->postings[bulletin->count++];
        *posting = (Posting){.kind = (PostingKind)sent->kind,
                             .state = (ObjectiveState)sent->state,
                             .done = sent->done,
                             .needed = sent->needed,
                             .point = {sent->x, sent->y},
                             .radius = sent->radius};
        read_words(sent->key, posting->key);
        read_words(sent->detail, posting->detail);
    }
}
