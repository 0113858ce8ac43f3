#include "protocol/codec/result_check.h"

#include "common/base/limits.h"
#include "protocol/codec/message.h"

bool result_is_sound(const M44__MatchResult *result) {
    for (size_t i = 0; i < result->n_colonies; i++) {
        const M44__Participant *participant = result->colonies[i]->participant;
        char name[NAME_SIZE];
        if (!field_read_name(participant->name, name) || MAX(participant->team, participant->colour) >= MAX_COLONIES)
            return false;
    }
    return result->n_colonies <= MAX_COLONIES && result->winning_team < MAX_COLONIES;
}
