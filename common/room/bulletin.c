#include "common/room/bulletin.h"

#include <string.h>

static size_t index_of(const Bulletin *bulletin, PostingKind kind, const char *key) {
    size_t index = 0;
    while (index < bulletin->count &&
           (bulletin->postings[index].kind != kind || (key && strcmp(bulletin->postings[index].key, key) != 0)))
        index++;
    return index;
}

const Posting *bulletin_find(const Bulletin *bulletin, PostingKind kind, const char *key) {
    const size_t index = index_of(bulletin, kind, key);
    return index < bulletin->count ? &bulletin->postings[index] : NULL;
}

static bool stands_alone(PostingKind kind) {
    return kind == POSTING_HINT || kind == POSTING_LOOK || kind == POSTING_VERDICT;
}

static bool are_alike(const Posting *a, const Posting *b) {
    return strcmp(a->key, b->key) == 0 && strcmp(a->detail, b->detail) == 0 && a->state == b->state &&
           a->done == b->done && a->needed == b->needed && a->point.x == b->point.x && a->point.y == b->point.y &&
           a->radius == b->radius;
}

bool bulletin_post(Bulletin *bulletin, const Posting *posting) {
    const size_t index = index_of(bulletin, posting->kind, stands_alone(posting->kind) ? NULL : posting->key);
    if (index == MAX_POSTINGS)
        return false;
    if (index == bulletin->count)
        bulletin->count++;
    else if (are_alike(&bulletin->postings[index], posting))
        return true;
    bulletin->postings[index] = *posting;
    bulletin->revision++;
    return true;
}

void bulletin_withdraw(Bulletin *bulletin, PostingKind kind, const char *key) {
    const size_t index = index_of(bulletin, kind, key);
    if (index == bulletin->count)
        return;
    bulletin->count--;
    memmove(&bulletin->postings[index], &bulletin->postings[index + 1], (bulletin->count - index) * sizeof(Posting));
    bulletin->revision++;
}
