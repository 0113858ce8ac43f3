#include "protocol/session/known_servers.h"

#include "common/base/file.h"
#include "common/base/ini.h"

enum { KNOWN_SERVERS_VERSION = 1, MAX_KNOWN_SERVERS_BYTES = 4 << 20 };

static bool read_pins(const char *path, GArray *pins, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = file_read_text(path, MAX_KNOWN_SERVERS_BYTES, error);
    if (!text)
        return false;
    g_autoptr(IniFile) file = ini_file_parse(path, text);
    if (!ini_file_check_version(file, ini_file_find(file, "file", "version"), KNOWN_SERVERS_VERSION,
                                "this list of servers is", error))
        return false;
    for (const IniEntry *entry = NULL; (entry = ini_file_next(file, "servers", entry));) {
        Invite pin;
        if (g_str_equal(entry->key, "server") && invite_parse(&pin, entry->value, NULL) && *pin.fingerprint.text)
            g_array_append_val(pins, pin);
        else
            ini_file_fail(file, entry, "expected server = mirror44://HOST:PORT/FINGERPRINT");
    }
    return ini_file_finish(file, error);
}

static Invite *find_pin(GArray *pins, const Invite *server) {
    for (guint i = 0; i < pins->len; i++) {
        Invite *pin = &g_array_index(pins, Invite, i);
        if (invite_same_place(pin, server))
            return pin;
    }
    return NULL;
}

bool known_servers_look_up(const char *path, Invite *server, GError **error) {
    g_autoptr(GArray) pins = g_array_new(FALSE, FALSE, sizeof(Invite));
    if (!read_pins(path, pins, error))
        return false;
    const Invite *pin = find_pin(pins, server);
    if (pin)
        server->fingerprint = pin->fingerprint;
    return true;
}

bool known_servers_pin(const char *path, const Invite *server, GError **error) {
    g_autoptr(GArray) pins = g_array_new(FALSE, FALSE, sizeof(Invite));
    if (!read_pins(path, pins, error))
        return false;
    Invite *pin = find_pin(pins, server);
    if (pin && g_str_equal(pin->fingerprint.text, server->fingerprint.text))
        return true;
    if (pin)
        *pin = *server;
    else
        g_array_append_vals(pins, server, 1);

    g_autoptr(GString) text = g_string_new("; Delete a server's line to trust its next key.\n");
    g_string_append_printf(text, "[file]\nversion = %d\n\n[servers]\n", KNOWN_SERVERS_VERSION);
    for (guint i = 0; i < pins->len; i++) {
        g_autofree char *invite = invite_format(&g_array_index(pins, Invite, i));
        g_string_append_printf(text, "server = %s\n", invite);
    }
    return file_write(path, text->str, text->len, error);
}
