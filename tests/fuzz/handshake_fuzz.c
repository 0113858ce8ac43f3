// All that comes before a link is open: invites, searches and their answers, ENet's datagrams, and the handshake and
// sealed packets at either end. The input's first byte picks the subject.
#include "protocol/channel/discovery.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/handshake/dialogue.h"

#include <string.h>

typedef enum { SUBJECT_INVITE, SUBJECT_ANSWER, SUBJECT_SERVER, SUBJECT_CLIENT, SUBJECT_COUNT } Subject;

enum { ANSWER_HEAD_BYTES = 24 };

struct Fuzzer {
    Identity identity;
};

static void try_invite(const uint8_t *bytes, size_t size) {
    g_autofree char *text = g_strndup((const char *)bytes, size);
    g_autoptr(GError) error = NULL;
    Invite invite;
    const bool accepted = invite_parse(&invite, text, &error);
    fuzz_check_outcome(accepted, &error);
    if (!accepted)
        return;
    g_autofree char *written = invite_format(&invite);
    Invite again;
    g_assert_true(invite_parse(&again, written, NULL) && invite_same_place(&invite, &again));
    g_assert_cmpstr(invite.fingerprint.text, ==, again.fingerprint.text);
}

// The input is laid over a true answer's head, by exclusive or, and replaces the rest.
static void try_answer(const uint8_t *bytes, size_t size) {
    ENetAddress address = {.host = htonl(INADDR_LOOPBACK)};
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    g_assert_true(enet_socket_bind(socket, &address) == 0 && enet_socket_get_address(socket, &address) == 0);
    g_autoptr(Discovery) discovery = discovery_new(NULL);
    discovery_ask(discovery, &(Invite){.host = "127.0.0.1", .port = address.port});
    uint8_t search[SEARCH_BYTES];
    g_assert_cmpint(
        enet_socket_receive(socket, &address, &(ENetBuffer){.data = search, .dataLength = sizeof search}, 1), ==,
        SEARCH_BYTES);
    uint8_t answer[2 * SEARCH_BYTES] = {0};
    discovery_answer(search, &(ServerCard){0}, answer);
    size = MIN(size, sizeof answer);
    for (size_t i = 0; i < size; i++)
        answer[i] = (i < ANSWER_HEAD_BYTES ? answer[i] : 0) ^ bytes[i];
    enet_socket_send(socket, &address, &(ENetBuffer){.data = answer, .dataLength = size}, 1);
    size_t count = 0;
    const FoundServer *found = discovery_poll(discovery, &count);
    g_assert_true(count == 0 || (count == 1 && g_utf8_validate(found->card.name, -1, NULL) &&
                                 g_str_equal(found->address.host, "127.0.0.1")));
    enet_socket_destroy(socket);
}

static void seed(Subject subject, const void *bytes, size_t size) {
    g_autoptr(GByteArray) input = g_byte_array_append(g_byte_array_new(), &(uint8_t){(uint8_t)subject}, 1);
    g_byte_array_append(input, bytes, (guint)size);
    fuzz_seed(input->data, input->len);
}

Fuzzer *fuzz_begin(void) {
    static const char *const INVITES[] = {"example.org", " 10.0.0.1:24444\n",
                                          "mirror44://a-b.c:7/9f0c2b7e41d85a3360be17c4a2d9e05f"};
    for (size_t i = 0; i < G_N_ELEMENTS(INVITES); i++)
        seed(SUBJECT_INVITE, INVITES[i], strlen(INVITES[i]));
    uint8_t answer[SEARCH_BYTES];
    const size_t size = discovery_answer((uint8_t[SEARCH_BYTES]){0}, &(ServerCard){"A server", 0, 3, 512, 2}, answer);
    memset(answer, 0, ANSWER_HEAD_BYTES);
    seed(SUBJECT_ANSWER, answer, size);
    g_autoptr(GPtrArray) dialogues = dialogue_examples();
    for (guint i = 0; i < dialogues->len; i++) {
        const GByteArray *dialogue = dialogues->pdata[i];
        seed(SUBJECT_SERVER, dialogue->data, dialogue->len);
        seed(SUBJECT_CLIENT, dialogue->data, dialogue->len);
    }
    return g_memdup2(&(Fuzzer){identity_generate()}, sizeof(Fuzzer));
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    const Subject subject = bytes[0] % SUBJECT_COUNT;
    if (subject == SUBJECT_INVITE)
        try_invite(bytes + 1, size - 1);
    else if (subject == SUBJECT_ANSWER)
        try_answer(bytes + 1, size - 1);
    else
        dialogue_play(&fuzzer->identity, subject == SUBJECT_SERVER, bytes + 1, size - 1);
}
