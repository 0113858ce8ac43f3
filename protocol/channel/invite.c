#include "protocol/channel/invite.h"

#include "common/base/text.h"

#include <string.h>

#define SCHEME "mirror44://"

// Ends `text` at the first `separator`, and returns what followed it, or NULL.
static const char *cut(char *text, char separator) {
    char *at = strchr(text, separator);
    if (at)
        *at++ = '\0';
    return at;
}

bool invite_parse(Invite *invite, const char *text, GError **error) {
    g_autofree char *copy = g_strstrip(g_strdup(text));
    char *host = copy + (g_ascii_strncasecmp(copy, SCHEME, strlen(SCHEME)) == 0 ? strlen(SCHEME) : 0);
    const char *fingerprint = cut(host, '/');
    const char *port = cut(host, ':');
    g_autofree char *shown = text_printable(text, false);
    *invite = (Invite){0};
    if (port && strchr(port, ':'))
        return error_set(error, "'%s' looks like an IPv6 address; give a host name or an IPv4 address", shown);
    if (!*host || host[strspn(host, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_")] ||
        g_strlcpy(invite->host, host, sizeof invite->host) >= sizeof invite->host)
        return error_set(error, "'%s' is not an address: write HOST, HOST:PORT or " SCHEME "HOST:PORT/FINGERPRINT",
                         shown);
    guint64 number = DEFAULT_PORT;
    if (port && !g_ascii_string_to_unsigned(port, 10, 0, UINT16_MAX, &number, NULL))
        return error_set(error, "the port in '%s' is not a number up to %d", shown, UINT16_MAX);
    invite->port = (uint16_t)number;
    return !fingerprint || !*fingerprint || fingerprint_parse(&invite->fingerprint, fingerprint, error);
}

char *invite_format(const Invite *invite) {
    if (!*invite->fingerprint.text)
        return g_strdup_printf("%s:%u", invite->host, invite->port);
    return g_strdup_printf(SCHEME "%s:%u/%s", invite->host, invite->port, invite->fingerprint.text);
}

bool invite_same_place(const Invite *one, const Invite *other) {
    return one->port == other->port && g_ascii_strcasecmp(one->host, other->host) == 0;
}
