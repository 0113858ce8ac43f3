// Seals and opens the packets of one link. A packet is an 8-byte counter, the ciphertext and a 16-byte tag; its nonce
// is the lane and that counter. Each direction has its own key, so no nonce is ever used twice.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CIPHER_KEY_BYTES = 32, CIPHER_OVERHEAD_BYTES = 24, REPLAY_WINDOW = 64 };

typedef enum { LANE_RELIABLE, LANE_UNRELIABLE, LANE_COUNT } Lane;

typedef struct {
    uint8_t send_key[CIPHER_KEY_BYTES];
    uint8_t receive_key[CIPHER_KEY_BYTES];
    uint64_t sent[LANE_COUNT];   // the last counter used; the first is 1
    uint64_t newest[LANE_COUNT]; // the greatest counter opened
    uint64_t seen;               // unreliable lane: bit N is set if `newest - N` was opened
} Cipher;

// Writes size + CIPHER_OVERHEAD_BYTES to `packet`.
void cipher_seal(Cipher *cipher, Lane lane, const uint8_t *plain, size_t size, uint8_t *packet);

// Writes size - CIPHER_OVERHEAD_BYTES to `plain`. A forged, garbled or replayed packet fails and changes no state.
bool cipher_open(Cipher *cipher, Lane lane, const uint8_t *packet, size_t size, uint8_t *plain);
