#include "server/match/verify.h"

#include "protocol/replay/replay_file.h"
#include "server/match/journal.h"

static bool follow_proof(Match **match, const M44__ReplayProof *proof, GError **error) {
    if (!*match) {
        g_autoptr(GBytes) save = g_bytes_new(proof->save.data, proof->save.len);
        *match = match_load(save, error);
        return *match != NULL;
    }
    match_set_time_limit(*match, proof->time_limit_s);
    const int64_t agreed_tick = match_now(*match);
    if (!journal_play_packed(*match, proof->journal.data, proof->journal.len, NULL, error))
        return false;
    return match_hash(*match) == proof->hash ||
           error_set(error,
                     "played again, the match differs between ticks %d and %d; the replay was altered, or made by a "
                     "release that plays differently",
                     (int)agreed_tick, (int)match_now(*match));
}

Match *verify_replay(GBytes *file, GError **error) {
    g_autoptr(Match) match = NULL;
    g_auto(Arena) arena = {0};
    g_autoptr(GError) refusal = NULL;
    size_t offset = 0;
    for (const M44__ReplayPart *part; (part = replay_file_read(file, &offset, &arena, &refusal)); arena_reset(&arena)) {
        if (part->proof && !follow_proof(&match, part->proof, error))
            return NULL;
    }
    if (refusal)
        error_set(error, "%s", refusal->message);
    else if (!match)
        error_set(error, "this is a public copy, which holds no source or commands to play again");
    else if (offset < g_bytes_get_size(file))
        error_set(error, "the replay is cut off or damaged after tick %d; up to there it agrees",
                  (int)match_now(match));
    else
        return g_steal_pointer(&match);
    return NULL;
}
