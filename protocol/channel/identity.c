#include "protocol/channel/identity.h"

#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/base/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

enum { KEY_FILE_VERSION = 1, MAX_KEY_FILE_BYTES = 4096, SEED_BYTES = crypto_sign_SEEDBYTES };

_Static_assert(PUBLIC_KEY_BYTES == crypto_sign_PUBLICKEYBYTES && SECRET_KEY_BYTES == crypto_sign_SECRETKEYBYTES,
               "Ed25519's sizes");

// Nothing here can be used without an identity, so making one is what starts the library.
static void start_sodium(void) {
    if (sodium_init() < 0)
        g_error("libsodium cannot start");
}

Identity identity_generate(void) {
    start_sodium();
    Identity identity;
    crypto_sign_keypair(identity.public_key.bytes, identity.secret_key);
    return identity;
}

static bool read_hex(const char *text, uint8_t *bytes, size_t size) {
    return strlen(text) == 2 * size && sodium_hex2bin(bytes, size, text, 2 * size, NULL, NULL, NULL) == 0;
}

bool identity_load(Identity *identity, const char *path, GError **error) {
    start_sodium();
    g_autofree char *text = file_read_text(path, MAX_KEY_FILE_BYTES, error);
    if (!text)
        return false;
    g_autoptr(IniFile) file = ini_file_parse(path, text);
    if (!ini_file_check_version(file, ini_file_require(file, "key", "version"), KEY_FILE_VERSION, "this key file is",
                                error))
        return false;
    const IniEntry *secret = ini_file_require(file, "key", "secret");
    uint8_t seed[SEED_BYTES] = {0};
    if (secret && !read_hex(secret->value, seed, sizeof seed))
        ini_file_fail(file, secret, "the secret must be %d hexadecimal digits; restore the file from a copy",
                      2 * SEED_BYTES);
    crypto_sign_seed_keypair(identity->public_key.bytes, identity->secret_key, seed);
    sodium_memzero(seed, sizeof seed);
    return ini_file_finish(file, error);
}

static char *new_key_text(void) {
    start_sodium();
    uint8_t seed[SEED_BYTES];
    randombytes_buf(seed, sizeof seed);
    char hex[2 * SEED_BYTES + 1];
    return g_strdup_printf("; Whoever has this file is you. Keep it private, and keep a copy.\n"
                           "[key]\nversion = %d\nsecret = %s\n",
                           KEY_FILE_VERSION, sodium_bin2hex(hex, sizeof hex, seed, sizeof seed));
}

// Two programs may start at once. A link cannot replace a file, so the loser uses the winner's key.
static bool create_key_file(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return error_at(error, folder, 0, 0, "%s", g_strerror(errno));
    g_autofree char *text = new_key_text();
    g_autofree char *draft = g_strdup_printf("%s.%d", path, getpid());
    if (!g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                  error))
        return false;
    const bool created =
        link(draft, path) == 0 || errno == EEXIST || error_at(error, path, 0, 0, "%s", g_strerror(errno));
    g_unlink(draft);
    return created;
}

bool identity_load_or_create(Identity *identity, const char *path, GError **error) {
    return (g_file_test(path, G_FILE_TEST_EXISTS) || create_key_file(path, error)) &&
           identity_load(identity, path, error);
}

Fingerprint fingerprint_of(const PublicKey *key) {
    uint8_t hash[FINGERPRINT_DIGITS / 2];
    crypto_generichash(hash, sizeof hash, key->bytes, sizeof key->bytes, NULL, 0);
    Fingerprint fingerprint;
    sodium_bin2hex(fingerprint.text, sizeof fingerprint.text, hash, sizeof hash);
    return fingerprint;
}

bool fingerprint_parse(Fingerprint *fingerprint, const char *text, GError **error) {
    uint8_t hash[FINGERPRINT_DIGITS / 2];
    if (!read_hex(text, hash, sizeof hash)) {
        g_autofree char *shown = text_printable(text, false);
        return error_set(error, "'%s' is not a fingerprint, which is %d hexadecimal digits", shown, FINGERPRINT_DIGITS);
    }
    sodium_bin2hex(fingerprint->text, sizeof fingerprint->text, hash, sizeof hash);
    return true;
}
