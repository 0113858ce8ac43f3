#include "tests/e2e/support/relay.h"

#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LARGEST_DATAGRAM = 4096 };

typedef struct {
    int64_t due_us;
    bool to_server;
    size_t size;
    uint8_t bytes[LARGEST_DATAGRAM];
} Datagram;

struct sockaddr_in loopback_address(uint16_t port) {
    return (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int loopback_socket(uint16_t *port) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback_address(0);
    socklen_t size = sizeof address;
    if (bind(descriptor, (struct sockaddr *)&address, size) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&address, &size) != 0)
        g_error("no port is free on loopback");
    *port = ntohs(address.sin_port);
    return descriptor;
}

Relay *relay_new(uint16_t server_port) {
    Relay *relay = g_new0(Relay, 1);
    relay->socket = loopback_socket(&relay->port);
    relay->server = loopback_address(server_port);
    return relay;
}

void relay_free(Relay *relay) {
    close(relay->socket);
    g_queue_clear_full(&relay->in_flight, g_free);
    g_free(relay);
}

static int compare_due(const void *one, const void *other, void *context G_GNUC_UNUSED) {
    return ((const Datagram *)one)->due_us <= ((const Datagram *)other)->due_us ? -1 : 1;
}

static void mistreat(Relay *relay, Datagram *datagram) {
    if (datagram->to_server && relay->garble_above_bytes > 0 && datagram->size > relay->garble_above_bytes) {
        datagram->bytes[datagram->size / 2] ^= 1;
        relay->garble_above_bytes = 0;
    }
    int copies = random_below(&relay->random, 100) >= relay->loss_percent;
    copies += random_below(&relay->random, 100) < relay->duplicate_percent;
    for (; copies > 0; copies--) {
        datagram->due_us = g_get_monotonic_time() + relay->delay_us +
                           (int64_t)random_below(&relay->random, (uint64_t)relay->jitter_us);
        g_queue_insert_sorted(&relay->in_flight, g_memdup2(datagram, sizeof *datagram), compare_due, NULL);
    }
}

void relay_pump(Relay *relay) {
    Datagram datagram = {0};
    struct sockaddr_in sender = {0};
    socklen_t sender_size = sizeof sender;
    for (ssize_t size; (size = recvfrom(relay->socket, datagram.bytes, sizeof datagram.bytes, 0,
                                        (struct sockaddr *)&sender, &sender_size)) > 0;) {
        datagram.size = (size_t)size;
        datagram.to_server = sender.sin_port != relay->server.sin_port;
        if (datagram.to_server)
            relay->client = sender;
        mistreat(relay, &datagram);
    }
    for (Datagram *next; (next = g_queue_peek_head(&relay->in_flight)) && next->due_us <= g_get_monotonic_time();) {
        sendto(relay->socket, next->bytes, next->size, 0,
               (struct sockaddr *)(next->to_server ? &relay->server : &relay->client), sizeof sender);
        g_free(g_queue_pop_head(&relay->in_flight));
    }
}
