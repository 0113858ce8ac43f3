#include "protocol/channel/discovery.h"

#include "common/base/error.h"
#include "protocol/channel/handshake.h"
#include "protocol/codec/message.h"
#include "protocol/schema/discovery.pb-c.h"

#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

enum { MAGIC_BYTES = 8, MAX_FOUND = 256, FORGET_AFTER_US = 6 * G_USEC_PER_SEC };

// ENet would read 0xFFFF as a compressed datagram, which ours never are.
static const uint8_t SEARCH_MAGIC[MAGIC_BYTES] = {0xFF, 0xFF, 'M', '-', '4', '4', '?', 0};
static const uint8_t ANSWER_MAGIC[MAGIC_BYTES] = {0xFF, 0xFF, 'M', '-', '4', '4', '!', 0};

// Begins both datagrams. The answer repeats all but the magic, which means something only to the asker.
typedef struct {
    uint8_t magic[MAGIC_BYTES];
    int64_t asked_us;
    uint64_t target;
} SearchHead;

typedef struct {
    Invite asked;
    bool resolved;
    ENetAddress address;
} Target;

struct Discovery {
    ENetSocket socket;
    int64_t made_us; // times on the wire count from here, so that they tell nothing of this machine
    GArray *targets;
    GArray *found;
};

bool discovery_is_search(const uint8_t *datagram, size_t size) {
    return size >= SEARCH_BYTES && memcmp(datagram, SEARCH_MAGIC, MAGIC_BYTES) == 0;
}

size_t discovery_answer(const uint8_t *search, const ServerCard *card, uint8_t answer[SEARCH_BYTES]) {
    memcpy(answer, search, sizeof(SearchHead));
    memcpy(answer, ANSWER_MAGIC, MAGIC_BYTES);
    const M44__ServerCard message = {.base = PROTOBUF_C_MESSAGE_INIT(&m44__server_card__descriptor),
                                     .protocol_version = PROTOCOL_VERSION,
                                     .name = field_of_text(card->name),
                                     .players = card->players,
                                     .player_limit = card->player_limit,
                                     .rooms = card->rooms};
    g_assert(sizeof(SearchHead) + m44__server_card__get_packed_size(&message) <= SEARCH_BYTES);
    return sizeof(SearchHead) + m44__server_card__pack(&message, answer + sizeof(SearchHead));
}

Discovery *discovery_new(GError **error) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        error_set(error, "cannot make a socket: %s", g_strerror(errno));
        return NULL;
    }
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    Discovery *discovery = g_new(Discovery, 1);
    *discovery = (Discovery){socket, g_get_monotonic_time(), g_array_new(FALSE, FALSE, sizeof(Target)),
                             g_array_sized_new(FALSE, FALSE, sizeof(FoundServer), 1)};
    return discovery;
}

void discovery_free(Discovery *discovery) {
    if (!discovery)
        return;
    enet_socket_destroy(discovery->socket);
    g_array_unref(discovery->targets);
    g_array_unref(discovery->found);
    g_free(discovery);
}

static guint find_target(Discovery *discovery, const Invite *address) {
    for (guint i = 0; i < discovery->targets->len; i++)
        if (invite_same_place(&g_array_index(discovery->targets, Target, i).asked, address))
            return i;
    Target target = {.asked = *address, .address.port = address->port};
    target.resolved = enet_address_set_host(&target.address, address->host) == 0;
    return g_array_append_val(discovery->targets, target)->len - 1;
}

void discovery_ask(Discovery *discovery, const Invite *address) {
    SearchHead head = {.target = find_target(discovery, address)};
    head.asked_us = g_get_monotonic_time() - discovery->made_us;
    memcpy(head.magic, SEARCH_MAGIC, MAGIC_BYTES);
    uint8_t search[SEARCH_BYTES] = {0};
    memcpy(search, &head, sizeof head);
    const Target *target = &g_array_index(discovery->targets, Target, head.target);
    if (target->resolved)
        enet_socket_send(discovery->socket, &target->address,
                         &(ENetBuffer){.data = search, .dataLength = sizeof search}, 1);
}

static bool read_answer(const Discovery *discovery, const uint8_t *answer, size_t size, const ENetAddress *sender,
                        FoundServer *found) {
    SearchHead head;
    if (size < sizeof head)
        return false;
    memcpy(&head, answer, sizeof head);
    const int64_t now_us = g_get_monotonic_time();
    g_auto(Arena) arena = {0};
    const M44__ServerCard *card =
        message_read(&m44__server_card__descriptor, answer + sizeof head, size - sizeof head, &arena);
    if (!card || memcmp(head.magic, ANSWER_MAGIC, MAGIC_BYTES) != 0 || head.target >= discovery->targets->len ||
        head.asked_us < 0 || head.asked_us > now_us - discovery->made_us)
        return false;
    *found = (FoundServer){
        .address = g_array_index(discovery->targets, Target, head.target).asked,
        .card = {"", card->protocol_version, card->players, card->player_limit, card->rooms},
        .compatible = card->protocol_version == PROTOCOL_VERSION,
        .round_trip_ms = (uint32_t)((now_us - discovery->made_us - head.asked_us) / 1000),
        .answered_us = now_us,
    };
    if (g_str_equal(found->address.host, BROADCAST_HOST))
        enet_address_get_host_ip(sender, found->address.host, sizeof found->address.host);
    return field_read_name(card->name, found->card.name);
}

static void remember(GArray *known, const FoundServer *found) {
    for (guint i = 0; i < known->len; i++) {
        if (invite_same_place(&g_array_index(known, FoundServer, i).address, &found->address)) {
            g_array_index(known, FoundServer, i) = *found;
            return;
        }
    }
    if (known->len < MAX_FOUND)
        g_array_append_vals(known, found, 1);
}

const FoundServer *discovery_poll(Discovery *discovery, size_t *count) {
    for (int reads = 0; reads < MAX_FOUND; reads++) {
        uint8_t answer[SEARCH_BYTES];
        ENetAddress sender;
        const int size = enet_socket_receive(discovery->socket, &sender,
                                             &(ENetBuffer){.data = answer, .dataLength = sizeof answer}, 1);
        FoundServer found;
        if (size == 0)
            break;
        if (size > 0 && read_answer(discovery, answer, (size_t)size, &sender, &found))
            remember(discovery->found, &found);
    }
    for (guint i = discovery->found->len; i-- > 0;)
        if (g_get_monotonic_time() - g_array_index(discovery->found, FoundServer, i).answered_us > FORGET_AFTER_US)
            g_array_remove_index(discovery->found, i);
    *count = discovery->found->len;
    return &g_array_index(discovery->found, FoundServer, 0);
}
