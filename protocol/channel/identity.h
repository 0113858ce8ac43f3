// Who somebody is: an Ed25519 key pair, used for signing only. Players and servers have one each.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { PUBLIC_KEY_BYTES = 32, SECRET_KEY_BYTES = 64, FINGERPRINT_DIGITS = 32 };

typedef struct {
    uint8_t bytes[PUBLIC_KEY_BYTES];
} PublicKey;

typedef struct {
    PublicKey public_key;
    uint8_t secret_key[SECRET_KEY_BYTES];
} Identity;

// How people name a key: 128 bits of its hash, in lower-case hexadecimal.
typedef struct {
    char text[FINGERPRINT_DIGITS + 1];
} Fingerprint;

Identity identity_generate(void);

bool identity_load(Identity *identity, const char *path, GError **error);

// Makes the file (and its folder), readable by its owner alone, if there is none. A damaged one is left untouched.
bool identity_load_or_create(Identity *identity, const char *path, GError **error);

Fingerprint fingerprint_of(const PublicKey *key);
bool fingerprint_parse(Fingerprint *fingerprint, const char *text, GError **error);
