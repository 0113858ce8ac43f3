#include "protocol/channel/handshake.h"
#include "tests/support/test.h"

// Stopped after the server's answer.
typedef struct {
    Handshake client, server;
    HandshakeReply reply;
} Exchange;

static Exchange begin(const Identity *server) {
    Exchange exchange;
    handshake_begin(&exchange.client);
    handshake_begin(&exchange.server);
    ck_assert(handshake_answer(&exchange.server, server, (const uint8_t *)&exchange.client.own_hello, sizeof(Hello),
                               &exchange.reply));
    return exchange;
}

static bool client_accepts(Exchange *exchange) {
    return handshake_check_server(&exchange->client, (const uint8_t *)&exchange->reply, sizeof exchange->reply);
}

TEST(each_side_learns_the_others_key_and_they_share_a_cipher) {
    const Identity server = identity_generate(), client = identity_generate();
    Exchange exchange = begin(&server);
    ck_assert(client_accepts(&exchange));
    const SealedProof proof = handshake_prove_client(&exchange.client, &client);
    ck_assert(handshake_check_client(&exchange.server, proof.bytes, sizeof proof));
    ck_assert_mem_eq(&exchange.client.peer_key, &server.public_key, sizeof(PublicKey));
    ck_assert_mem_eq(&exchange.server.peer_key, &client.public_key, sizeof(PublicKey));
    ck_assert_mem_eq(exchange.client.cipher.send_key, exchange.server.cipher.receive_key, CIPHER_KEY_BYTES);
    ck_assert_mem_ne(exchange.client.cipher.send_key, exchange.client.cipher.receive_key, CIPHER_KEY_BYTES);
    static const uint8_t WIPED[EXCHANGE_KEY_BYTES] = {0};
    ck_assert_mem_eq(exchange.client.exchange_secret, WIPED, sizeof WIPED);
}

TEST(a_reply_with_any_byte_changed_is_refused) {
    const Identity server = identity_generate();
    const Exchange exchange = begin(&server);
    for (size_t i = 0; i < sizeof exchange.reply; i++) {
        Exchange garbled = exchange;
        ((uint8_t *)&garbled.reply)[i] ^= 0x80;
        ck_assert(!client_accepts(&garbled));
    }
}

TEST(a_key_cannot_be_claimed_without_its_secret) {
    const Identity honest = identity_generate();
    Identity impostor = identity_generate();
    impostor.public_key = honest.public_key;
    Exchange as_server = begin(&impostor);
    ck_assert(!client_accepts(&as_server));

    Exchange as_client = begin(&honest);
    ck_assert(client_accepts(&as_client));
    const SealedProof proof = handshake_prove_client(&as_client.client, &impostor);
    ck_assert(!handshake_check_client(&as_client.server, proof.bytes, sizeof proof));
}

// A server that a player has visited holds their signature, and can seal it anew for another handshake.
TEST(a_players_proof_is_of_no_use_in_another_handshake) {
    const Identity server = identity_generate(), player = identity_generate();
    Exchange visit = begin(&server), theft = begin(&server);
    ck_assert(client_accepts(&visit) && client_accepts(&theft));
    SealedProof proof = handshake_prove_client(&visit.client, &player);
    uint8_t plain[sizeof proof - CIPHER_OVERHEAD_BYTES];
    ck_assert(cipher_open(&visit.server.cipher, LANE_RELIABLE, proof.bytes, sizeof proof, plain));
    cipher_seal(&theft.client.cipher, LANE_RELIABLE, plain, sizeof plain, proof.bytes);
    ck_assert(!handshake_check_client(&theft.server, proof.bytes, sizeof proof));
}

TEST(an_exchange_key_of_zero_is_refused) {
    const Identity server = identity_generate();
    Handshake handshake;
    handshake_begin(&handshake);
    Hello hello = handshake.own_hello;
    memset(hello.exchange_key, 0, sizeof hello.exchange_key);
    HandshakeReply reply;
    ck_assert(!handshake_answer(&handshake, &server, (const uint8_t *)&hello, sizeof hello, &reply));
}
