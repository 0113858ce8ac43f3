#include "tests/e2e/support/relay.h"

#include "tests/support/test.h"

#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LARGEST_DATAGRAM = 4096 };

struct sockaddr_in loopback_address(uint16_t port) {
    return (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int loopback_socket(uint16_t *port) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback_address(0);
    socklen_t size = sizeof address;
    ck_assert_int_eq(bind(descriptor, (struct sockaddr *)&address, size), 0);
    ck_assert_int_eq(getsockname(descriptor, (struct sockaddr *)&address, &size), 0);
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
    g_free(relay);
}

void relay_pump(Relay *relay) {
    uint8_t datagram[LARGEST_DATAGRAM];
    struct sockaddr_in sender = {0};
    socklen_t sender_size = sizeof sender;
    for (ssize_t size; (size = recvfrom(relay->socket, datagram, sizeof datagram, 0, (struct sockaddr *)&sender,
                                        &sender_size)) > 0;) {
        const bool to_server = sender.sin_port != relay->server.sin_port;
        if (to_server)
            relay->client = sender;
        if (to_server && relay->garble_above_bytes > 0 && (size_t)size > relay->garble_above_bytes) {
            datagram[size / 2] ^= 1;
            relay->garble_above_bytes = 0;
        }
        int copies = random_below(&relay->random, 100) >= relay->loss_percent;
        copies += random_below(&relay->random, 100) < relay->duplicate_percent;
        for (; copies > 0; copies--)
            sendto(relay->socket, datagram, (size_t)size, 0,
                   (struct sockaddr *)(to_server ? &relay->server : &relay->client), sizeof sender);
    }
}
