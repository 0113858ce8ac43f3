#include "protocol/channel/handshake.h"

#include <limits.h>
#include <sodium.h>
#include <string.h>

typedef enum { ROLE_SERVER, ROLE_CLIENT } Role;

typedef struct {
    PublicKey key;
    uint8_t signature[SIGNATURE_BYTES];
} Proof;

// What a signature covers. With the role in it, one side's proof cannot be reflected as the other's.
typedef struct {
    char role[sizeof "server"];
    uint8_t transcript[TRANSCRIPT_BYTES];
    PublicKey server_key;
    PublicKey signer_key;
} Claim;

static const uint8_t MAGIC[HELLO_MAGIC_BYTES] = {'M', '-', '4', '4'};
static const uint8_t LABEL[] = "Mirror-44 handshake";

void handshake_begin(Handshake *handshake) {
    *handshake = (Handshake){.own_hello.version = {PROTOCOL_VERSION >> CHAR_BIT, PROTOCOL_VERSION & UINT8_MAX}};
    memcpy(handshake->own_hello.magic, MAGIC, sizeof MAGIC);
    crypto_kx_keypair(handshake->own_hello.exchange_key, handshake->exchange_secret);
}

unsigned handshake_version(const uint8_t *message, size_t size) {
    if (size < offsetof(Hello, exchange_key) || memcmp(message, MAGIC, sizeof MAGIC) != 0)
        return 0;
    return (unsigned)message[sizeof MAGIC] << CHAR_BIT | message[sizeof MAGIC + 1];
}

static void hash_transcript(Handshake *handshake, const Hello *client, const Hello *server) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, TRANSCRIPT_BYTES);
    crypto_generichash_update(&state, LABEL, sizeof LABEL);
    crypto_generichash_update(&state, (const uint8_t *)client, sizeof *client);
    crypto_generichash_update(&state, (const uint8_t *)server, sizeof *server);
    crypto_generichash_final(&state, handshake->transcript, TRANSCRIPT_BYTES);
}

static bool derive_keys(Handshake *handshake, Role role, const uint8_t *message) {
    Hello peer;
    memcpy(&peer, message, sizeof peer);
    const Hello *own = &handshake->own_hello;
    uint8_t receive[crypto_kx_SESSIONKEYBYTES];
    uint8_t send[crypto_kx_SESSIONKEYBYTES];
    const int failed = (role == ROLE_CLIENT ? crypto_kx_client_session_keys : crypto_kx_server_session_keys)(
        receive, send, own->exchange_key, handshake->exchange_secret, peer.exchange_key);
    sodium_memzero(handshake->exchange_secret, sizeof handshake->exchange_secret);
    if (failed)
        return false;
    hash_transcript(handshake, role == ROLE_CLIENT ? own : &peer, role == ROLE_CLIENT ? &peer : own);
    Cipher *cipher = &handshake->cipher;
    crypto_generichash(cipher->send_key, CIPHER_KEY_BYTES, handshake->transcript, TRANSCRIPT_BYTES, send, sizeof send);
    crypto_generichash(cipher->receive_key, CIPHER_KEY_BYTES, handshake->transcript, TRANSCRIPT_BYTES, receive,
                       sizeof receive);
    sodium_memzero(send, sizeof send);
    sodium_memzero(receive, sizeof receive);
    return true;
}

static Claim claim_of(const Handshake *handshake, Role role, const PublicKey *signer) {
    Claim claim = {.server_key = role == ROLE_SERVER ? *signer : handshake->server_key, .signer_key = *signer};
    g_strlcpy(claim.role, role == ROLE_SERVER ? "server" : "client", sizeof claim.role);
    memcpy(claim.transcript, handshake->transcript, TRANSCRIPT_BYTES);
    return claim;
}

static SealedProof prove(Handshake *handshake, Role role, const Identity *identity) {
    const Claim claim = claim_of(handshake, role, &identity->public_key);
    Proof proof = {.key = identity->public_key};
    crypto_sign_detached(proof.signature, NULL, (const uint8_t *)&claim, sizeof claim, identity->secret_key);
    SealedProof sealed;
    cipher_seal(&handshake->cipher, LANE_RELIABLE, (const uint8_t *)&proof, sizeof proof, sealed.bytes);
    return sealed;
}

static bool check_proof(Handshake *handshake, Role role, const uint8_t *sealed) {
    Proof proof;
    if (!cipher_open(&handshake->cipher, LANE_RELIABLE, sealed, sizeof(SealedProof), (uint8_t *)&proof))
        return false;
    const Claim claim = claim_of(handshake, role, &proof.key);
    if (crypto_sign_verify_detached(proof.signature, (const uint8_t *)&claim, sizeof claim, proof.key.bytes) != 0)
        return false;
    handshake->server_key = claim.server_key;
    handshake->peer_key = proof.key;
    return true;
}

bool handshake_answer(Handshake *handshake, const Identity *server, const uint8_t *hello, size_t size,
                      HandshakeReply *reply) {
    if (size != sizeof(Hello) || handshake_version(hello, size) != PROTOCOL_VERSION ||
        !derive_keys(handshake, ROLE_SERVER, hello))
        return false;
    handshake->server_key = server->public_key;
    *reply = (HandshakeReply){handshake->own_hello, prove(handshake, ROLE_SERVER, server)};
    return true;
}

bool handshake_check_server(Handshake *handshake, const uint8_t *reply, size_t size) {
    return size == sizeof(HandshakeReply) && handshake_version(reply, size) == PROTOCOL_VERSION &&
           derive_keys(handshake, ROLE_CLIENT, reply) &&
           check_proof(handshake, ROLE_SERVER, reply + offsetof(HandshakeReply, proof));
}

SealedProof handshake_prove_client(Handshake *handshake, const Identity *client) {
    return prove(handshake, ROLE_CLIENT, client);
}

bool handshake_check_client(Handshake *handshake, const uint8_t *proof, size_t size) {
    return size == sizeof(SealedProof) && check_proof(handshake, ROLE_CLIENT, proof);
}
