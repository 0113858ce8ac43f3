// Turns two identities into a Cipher, in three messages, with no I/O:
//
//   client: hello (protocol version, fresh X25519 key)
//   server: hello, then, sealed, its identity and a signature over both hellos
//   client: sealed, its identity and a signature over both hellos and both identities
//
// The first six bytes of a hello never change, so that any two versions can tell each other what they are.
#pragma once

#include "protocol/channel/cipher.h"
#include "protocol/channel/identity.h"

enum {
    PROTOCOL_VERSION = 3,
    EXCHANGE_KEY_BYTES = 32,
    SIGNATURE_BYTES = 64,
    TRANSCRIPT_BYTES = 32,
    HELLO_MAGIC_BYTES = 4,
};

typedef struct {
    uint8_t magic[HELLO_MAGIC_BYTES];
    uint8_t version[2]; // big-endian
    uint8_t exchange_key[EXCHANGE_KEY_BYTES];
} Hello;

typedef struct {
    uint8_t bytes[PUBLIC_KEY_BYTES + SIGNATURE_BYTES + CIPHER_OVERHEAD_BYTES];
} SealedProof;

typedef struct {
    Hello hello;
    SealedProof proof;
} HandshakeReply;

typedef struct {
    Hello own_hello;
    uint8_t exchange_secret[EXCHANGE_KEY_BYTES]; // wiped once the keys are derived
    uint8_t transcript[TRANSCRIPT_BYTES];
    PublicKey server_key;
    PublicKey peer_key; // proven once handshake_check_server or handshake_check_client has passed
    Cipher cipher;
} Handshake;

// Both sides start here. A client then sends `own_hello`.
void handshake_begin(Handshake *handshake);

// The version that a hello, or a reply, of any version names; 0 if it is neither.
unsigned handshake_version(const uint8_t *message, size_t size);

bool handshake_answer(Handshake *handshake, const Identity *server, const uint8_t *hello, size_t size,
                      HandshakeReply *reply);

// A client checks `peer_key` against its pin between these two, so that it never names itself to an impostor.
bool handshake_check_server(Handshake *handshake, const uint8_t *reply, size_t size);
SealedProof handshake_prove_client(Handshake *handshake, const Identity *client);

bool handshake_check_client(Handshake *handshake, const uint8_t *proof, size_t size);
