#include "server/admin/console.h"

#include "protocol/channel/endpoint.h"
#include "protocol/session/admin_commands.h"
#include "server/admin/report.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static ExitStatus print_problem(SessionProblem problem) {
    g_autoptr(GError) error = NULL;
    error_set(&error, "%s%s%s", problem.reason, *problem.detail ? "\n" : "", problem.detail);
    return cli_fail(error);
}

static ExitStatus print_answer(const char *json, bool as_json) {
    json_auto_t *answer = json_loads(json, 0, NULL);
    if (!json_is_object(answer))
        return print_problem((SessionProblem){"The server's answer is not a JSON object.", ""});
    if (as_json) {
        cli_print_json(json_incref(answer));
    } else {
        g_autofree char *text = report_format(answer);
        fputs(text, stdout);
    }
    fflush(stdout);
    return EXIT_DONE;
}

ExitStatus console_run(Session *session, const char *const *words, bool as_json) {
    session_administer(session, words);
    while (session_status(session) != SESSION_CLOSED) {
        session_wait(&session, 1);
        session_poll(session);
        size_t count = 0;
        const SessionEvent *events = session_events(session, &count);
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == SESSION_EVENT_ADMIN_REPLY)
                return print_answer(events[i].text, as_json);
            if (events[i].kind == SESSION_EVENT_REFUSED)
                return print_problem(events[i].problem);
        }
    }
    return print_problem(session_failure(session));
}

// The link needs servicing while the operator thinks. NULL at the end of the input, or of the session.
static char *read_line(Session *session) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (char byte = 0; byte != '\n';) {
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, ENDPOINT_SERVICE_INTERVAL_MS) <= 0) {
            session_poll(session);
            if (session_status(session) == SESSION_CLOSED)
                return NULL;
        } else if (read(STDIN_FILENO, &byte, 1) == 1) {
            g_string_append_c(line, byte);
        } else {
            break;
        }
    }
    return line->len > 0 ? g_strstrip(g_strdup(line->str)) : NULL;
}

// Words are split at spaces and nothing else, so that `say don't go` needs no quoting.
static ExitStatus run_line(Session *session, const char *line, bool as_json) {
    if (g_str_equal(line, "help")) {
        g_autofree char *help = admin_commands_help();
        puts(help);
        return EXIT_DONE;
    }
    g_autofree char *text = g_utf8_make_valid(line, -1);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", text, 0, 0);
    return console_run(session, (const char *const *)words, as_json);
}

ExitStatus console_converse(Session *session, bool as_json) {
    const bool prompts = isatty(STDIN_FILENO);
    if (prompts)
        fputs("'help' lists the commands, and 'quit' leaves.\n", stderr);
    ExitStatus status = EXIT_DONE;
    for (;;) {
        if (prompts)
            fputs("mirror44> ", stderr);
        g_autofree char *line = read_line(session);
        if (!line && session_status(session) == SESSION_CLOSED)
            return print_problem(session_failure(session));
        if (!line || g_str_equal(line, "quit"))
            return status;
        if (*line && run_line(session, line, as_json) != EXIT_DONE)
            status = EXIT_BAD_INPUT;
        if (session_status(session) == SESSION_CLOSED || g_str_equal(line, "shutdown"))
            return status;
    }
}
