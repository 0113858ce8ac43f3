#include "server/host/threads/debug_desk.h"

#include "protocol/codec/envelope.h"

#include <glib/gi18n.h>

static void set_recording(void *context, bool records) {
    keeper_set_recording(((DebugDesk *)context)->keeper, records);
}

static void note(void *context, GBytes *journal) {
    keeper_note_journal(((DebugDesk *)context)->keeper, journal);
}

static void observe(void *context) {
    const DebugDesk *desk = context;
    keeper_observe(desk->keeper);
    audience_observe(desk->audience);
}

static void rejoin(void *context) {
    audience_rejoin(((DebugDesk *)context)->audience);
}

static void pass_on_running(void *context, bool runs) {
    const DebugDesk *desk = context;
    desk->set_running(desk->context, runs);
}

static size_t slot_of_person(const MatchSetup *setup) {
    for (size_t i = 0; i < setup->slot_count; i++)
        if (setup->slots[i].is_person)
            return i;
    return VIEWER_ALL_SEEING;
}

DebugDesk *debug_desk_new(Keeper *keeper, Audience *audience, void (*set_running)(void *context, bool runs),
                          void *context) {
    DebugDesk *desk = g_new(DebugDesk, 1);
    const DebuggerHost host = {set_recording, note, observe, rejoin, pass_on_running, desk};
    *desk = (DebugDesk){debugger_new(audience->match, slot_of_person(match_setup(audience->match)), host),
                        keeper,
                        audience,
                        0,
                        set_running,
                        context};
    return desk;
}

void debug_desk_free(DebugDesk *desk) {
    debugger_free(desk->debugger);
    g_free(desk);
}

void debug_desk_note_command(DebugDesk *desk, size_t slot, const M44__Command *command) {
    // Nothing is to stand between a resignation and the result.
    if (command->kind == M44__COMMAND__KIND__RESIGN)
        debugger_close(desk->debugger);
    if (!match_over(desk->audience->match))
        debugger_note_command(desk->debugger, slot, command);
}

void debug_desk_obey(DebugDesk *desk, uint32_t epoch, ProtobufCBinaryData request) {
    g_auto(Arena) arena = {0};
    g_autoptr(GError) error = NULL;
    const M44__DebugRequest *asked =
        unpack_message(&m44__debug_request__descriptor, request.data, request.len, SIZE_MAX, &arena);
    desk->epoch = epoch;
    if (debugger_obey(desk->debugger, asked, &error))
        return;
    audience_tell(desk->audience, epoch,
                  asked->kind == M44__DEBUG_REQUEST__KIND__CHANGE
                      ? refusal_pack(N_("The old code goes on running."), error->message)
                      : refusal_pack(error->message, ""));
}

void debug_desk_detach(DebugDesk *desk, uint32_t epoch) {
    if (epoch == desk->epoch)
        debugger_close(desk->debugger);
}

void debug_desk_report(DebugDesk *desk) {
    // Only the first report holds the source, so it must not be dropped.
    if (!audience_has_begun(desk->audience, desk->epoch))
        return;
    M44__DebugReport *report = debugger_report(desk->debugger);
    if (report)
        audience_tell(desk->audience, desk->epoch, SERVER_MESSAGE(DEBUG_REPORT, .debug_report = report));
}
