#include "common/base/file.h"
#include "tests/support/test.h"

#include <sys/stat.h>
#include <unistd.h>

TEST(writing_keeps_a_link_and_the_permissions) {
    g_autofree char *target = test_write("kept/a.ini", "old");
    g_autofree char *link = test_path("a.ini");
    ck_assert(symlink("kept/a.ini", link) == 0 && chmod(target, 0660) == 0);
    ck_assert(file_write(link, "new", 3, NULL));
    g_autofree char *text = file_read_text(target, 3, NULL);
    ck_assert_str_eq(text, "new");
    struct stat status;
    ck_assert_int_eq(stat(target, &status), 0);
    ck_assert_uint_eq(status.st_mode & ACCESSPERMS, 0660);
}

TEST(a_pipe_or_device_is_neither_read_nor_replaced) {
    g_autofree char *path = test_path("pipe");
    ck_assert_int_eq(mkfifo(path, 0600), 0);
    GError *error = NULL;
    ck_assert(!file_write(path, "a", 1, &error));
    ASSERT_ERROR(error, "pipe: this is not a plain file");
    ck_assert_ptr_null(file_read(path, 1, &error));
    ASSERT_ERROR(error, "pipe: this is not a plain file");
}
