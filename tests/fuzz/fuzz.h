// A fuzzer is a file NAME_fuzz.c that defines fuzz_begin and fuzz_one, and asserts with GLib's g_assert_*.
// SOURCE_DIR is the root of the checkout. The inputs in findings/NAME/ join its seeds.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Fuzzer Fuzzer; // each fuzzer's own state

// Called once. It gives the seeds, by fuzz_seed, and returns what every input shares.
Fuzzer *fuzz_begin(void);

// Tries one input, and leaves nothing behind that could change what the next one does.
void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size);

void fuzz_seed(const void *bytes, size_t size);

// Seeds every file that matches a shell pattern from the root, such as "data/designs/*.design". One must.
void fuzz_seed_files(const char *pattern);

// The same, each after the byte `choice`: for a fuzzer that picks among parsers by its input's first byte.
void fuzz_seed_files_after(uint8_t choice, const char *pattern);

// From fuzz_begin: one of libFuzzer's flags, which the command line can override.
void fuzz_add_flag(const char *flag);

// The path of `name` in a scratch folder that is removed at the end.
char *fuzz_path(const char *name);

// Writes the bytes to fuzz_path(name), making its folders, and returns that path.
char *fuzz_write(const char *name, const void *bytes, size_t size);

// Asserts that there is an error just where the input was not accepted, and that it says something, in UTF-8. Clears
// it.
void fuzz_check_outcome(gboolean accepted, GError **error);
