#include "protocol/channel/cipher.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

enum { COUNTER_BYTES = sizeof(uint64_t) };

_Static_assert(CIPHER_OVERHEAD_BYTES == COUNTER_BYTES + crypto_aead_chacha20poly1305_ietf_ABYTES, "counter and tag");
_Static_assert(CIPHER_KEY_BYTES == crypto_aead_chacha20poly1305_ietf_KEYBYTES, "key size");

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(Lane lane, const uint8_t *packet) {
    Nonce nonce = {{(uint8_t)lane}};
    memcpy(nonce.bytes + sizeof nonce.bytes - COUNTER_BYTES, packet, COUNTER_BYTES);
    return nonce;
}

void cipher_seal(Cipher *cipher, Lane lane, const uint8_t *plain, size_t size, uint8_t *packet) {
    cipher->sent[lane]++;
    const uint64_t counter = GUINT64_TO_LE(cipher->sent[lane]);
    memcpy(packet, &counter, COUNTER_BYTES);
    const Nonce nonce = nonce_of(lane, packet);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet + COUNTER_BYTES, NULL, plain, size, NULL, 0, NULL, nonce.bytes,
                                              cipher->send_key);
}

static bool is_fresh(const Cipher *cipher, Lane lane, uint64_t counter) {
    const uint64_t newest = cipher->newest[lane];
    if (lane == LANE_RELIABLE)
        return counter == newest + 1;
    return counter > newest || (newest - counter < REPLAY_WINDOW && ((cipher->seen >> (newest - counter)) & 1U) == 0);
}

static void remember(Cipher *cipher, Lane lane, uint64_t counter) {
    const uint64_t newest = MAX(cipher->newest[lane], counter);
    if (lane == LANE_UNRELIABLE) {
        const uint64_t advance = newest - cipher->newest[lane];
        cipher->seen = advance < REPLAY_WINDOW ? cipher->seen << advance : 0;
        cipher->seen |= UINT64_C(1) << (newest - counter);
    }
    cipher->newest[lane] = newest;
}

bool cipher_open(Cipher *cipher, Lane lane, const uint8_t *packet, size_t size, uint8_t *plain) {
    if (size < CIPHER_OVERHEAD_BYTES)
        return false;
    uint64_t counter = 0;
    memcpy(&counter, packet, COUNTER_BYTES);
    counter = GUINT64_FROM_LE(counter);
    const Nonce nonce = nonce_of(lane, packet);
    if (!is_fresh(cipher, lane, counter) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, packet + COUNTER_BYTES, size - COUNTER_BYTES, NULL,
                                                  0, nonce.bytes, cipher->receive_key) != 0)
        return false;
    remember(cipher, lane, counter);
    return true;
}
