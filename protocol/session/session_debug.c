// Debug mode's requests and reports.
#include "protocol/codec/envelope.h"
#include "protocol/session/session_private.h"
#include "protocol/view/records.h"

uint32_t session_debug(Session *session, const M44__DebugRequest *request) {
    if (!session_in_running_match(session))
        return 0;
    M44__DebugRequest numbered = *request;
    numbered.number = ++session->debug_requests;
    session_request(session, CLIENT_MESSAGE(DEBUG, .debug = &numbered));
    return numbered.number;
}

const M44__DebugReport *session_debug_report(const Session *session) {
    return session->debug_report;
}

DebugSources session_debug_sources(const Session *session) {
    return session->debug_sources;
}

const char *const *session_uploaded_colonies(const Session *session) {
    return (const char *const *)session->uploaded_colonies->pdata;
}

static bool replace_files(Bundle **bundle, M44__SourceFile *const *files, size_t count) {
    g_autoptr(Bundle) old G_GNUC_UNUSED = *bundle;
    *bundle = bundle_new("");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = field_printable(files[i]->path);
        const ProtobufCBinaryData text = files[i]->text;
        if (!bundle_add(*bundle, path, text.len > 0 ? text.data : (const void *)"", text.len, NULL))
            return false;
    }
    return true;
}

bool session_receive_debug_report(Session *session, M44__DebugReport *report) {
    const M44__DebugSources *sources = report->sources;
    DebugSources *kept = &session->debug_sources;
    if (!session_in_running_match(session))
        return true;
    if (sources && !(replace_files(&kept->own, sources->own, sources->n_own) &&
                     replace_files(&kept->stock, sources->stock, sources->n_stock)))
        return false;
    if (!kept->own || report->frame >= MAX(report->n_frames, 1) || report->subject->level >= VIEW_LEVEL_COUNT)
        return false;
    // The report stays where it was unpacked.
    const Arena spare = session->debug_memory;
    session->debug_memory = session->scratch;
    session->scratch = spare;
    session->debug_report = report;
    return true;
}
