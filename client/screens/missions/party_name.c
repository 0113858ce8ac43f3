#include "client/screens/missions/party_name.h"

#include "client/ui/translate.h"

const char *participant_label(const View *view, const ViewParticipant *participant) {
    if (participant->is_person || !view_match(view)->mission)
        return participant->name;
    g_autofree char *name = g_ascii_strdown(participant->name, -1);
    g_autofree char *key = g_strconcat("party-", name, NULL);
    const char *phrase = view_phrase(view, language_in_use(), key);
    return phrase == key ? participant->name : phrase;
}
