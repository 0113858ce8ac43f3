// Tests that register themselves: TEST(name) { ck_assert(...); } is all that a *_test.c file needs.
// SOURCE_DIR is the root of the checkout, and PROGRAM_DIR holds the programs of this build.
#pragma once

#include <check.h>
#include <glib.h>
#include <string.h>

typedef struct {
    TTest test;
    int runs;
} TestEntry;

// Runs its body `runs` times, each in a process of its own, with `run` counting from 0.
#define TEST_LOOP(name, runs)                                                                                    \
    static void name(int run);                                                                                   \
    static const TestEntry name##_entry = {{#name, name, __FILE__, __LINE__}, runs};                             \
    static const TestEntry *const name##_listing __attribute__((used, section("test_entries"))) = &name##_entry; \
    static void name(int run G_GNUC_UNUSED)

#define TEST(name) TEST_LOOP(name, 1)

#define ASSERT_NO_ERROR(error) ck_assert_msg((error) == NULL, "%s", (error) ? (error)->message : "")

#define ASSERT_CONTAINS(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "\"%.1500s\" does not contain \"%s\"", text, part)

// Asserts that the GError is set and that its message contains `part`; then clears it.
#define ASSERT_ERROR(error, part)                                                    \
    do {                                                                             \
        ck_assert_msg((error) != NULL, "expected an error containing \"%s\"", part); \
        ASSERT_CONTAINS((error)->message, part);                                     \
        g_clear_error(&(error));                                                     \
    } while (0)

// The path of `name` in a folder that is this test's own, and is removed when the test program ends.
char *test_path(const char *name);

// Writes `text` to test_path(name), making its folders, and returns that path.
char *test_write(const char *name, const char *text);
