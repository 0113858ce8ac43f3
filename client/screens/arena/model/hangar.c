#include "client/screens/arena/model/hangar.h"

#include "client/screens/workshop/store/names.h"
#include "common/base/compare.h"
#include "common/base/file.h"

#include <errno.h>
#include <glib/gstdio.h>

#define DISCARDED_FOLDER "deleted"

static void free_berth(void *data) {
    Berth *berth = data;
    g_free(berth->path);
    g_free(berth->problem);
    g_free(berth);
}

bool hangar_read(const Hangar *hangar, const char *path, Machine *machine, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, MAX_SOURCE_BYTES, error);
    return bytes != NULL && machine_parse_draft(machine, hangar->parts, path, g_bytes_get_data(bytes, NULL),
                                                g_bytes_get_size(bytes), error);
}

bool hangar_write(const Hangar *hangar, const char *path, const Machine *machine, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = machine_format(machine, hangar->parts);
    return file_make_folder(folder, error) && file_write(path, text, strlen(text), error);
}

static Berth *read_berth(const Hangar *hangar, const char *file) {
    Berth *berth = g_new0(Berth, 1);
    g_autoptr(GError) error = NULL;
    berth->path = g_build_filename(hangar->folder, file, NULL);
    if (!hangar_read(hangar, berth->path, &berth->machine, &error)) {
        g_autofree char *shown = g_filename_display_name(file);
        berth->problem = g_strdup(error->message);
        berth->machine = machine_new("", hangar->parts);
        g_utf8_strncpy(berth->machine.name, shown, MAX_NAME_CHARACTERS);
    }
    return berth;
}

static int64_t changed_ns(const Berth *berth) {
    GStatBuf status = {0};
    g_stat(berth->path, &status);
    return status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

static int latest_first(const void *first, const void *second) {
    const int64_t first_ns = changed_ns(*(const Berth *const *)first);
    const int64_t second_ns = changed_ns(*(const Berth *const *)second);
    return COMPARE(second_ns, first_ns);
}

void hangar_reload(Hangar *hangar) {
    g_ptr_array_set_size(hangar->own, 0);
    g_autoptr(GPtrArray) files = file_list_folder(hangar->folder, NULL);
    for (unsigned i = 0; files != NULL && i < files->len; i++) {
        if (file_has_extension(files->pdata[i], MACHINE_EXTENSION)) {
            g_ptr_array_add(hangar->own, read_berth(hangar, files->pdata[i]));
        }
    }
    g_ptr_array_sort(hangar->own, latest_first);
}

Hangar *hangar_new(const char *home, GError **error) {
    Stock *stock = stock_load(error);
    if (stock == NULL) {
        return NULL;
    }
    g_autoptr(Hangar) hangar = g_new(Hangar, 1);
    *hangar = (Hangar){stock, stock->parts, g_build_filename(home, "machines", NULL),
                       g_ptr_array_new_with_free_func(free_berth), g_ptr_array_new_with_free_func(free_berth)};
    g_auto(GStrv) names = garage_stock_names();
    for (char **name = names; *name != NULL; name++) {
        Berth *berth = g_new0(Berth, 1);
        g_ptr_array_add(hangar->stock_machines, berth);
        if (!garage_read(&berth->machine, hangar->parts, *name, error)) {
            return NULL;
        }
    }
    if (hangar->stock_machines->len == 0) {
        error_set(error, "the game's data holds no machines");
        return NULL;
    }
    hangar_reload(hangar);
    return g_steal_pointer(&hangar);
}

void hangar_free(Hangar *hangar) {
    g_ptr_array_unref(hangar->stock_machines);
    g_ptr_array_unref(hangar->own);
    g_free(hangar->folder);
    stock_unref(hangar->stock);
    g_free(hangar);
}

static gboolean has_name(const void *berth, const void *name) {
    g_autofree char *own = g_utf8_casefold(((const Berth *)berth)->machine.name, -1);
    g_autofree char *sought = g_utf8_casefold(name, -1);
    return g_str_equal(own, sought);
}

const Berth *hangar_find(const Hangar *hangar, const char *name) {
    unsigned index = 0;
    if (g_ptr_array_find_with_equal_func(hangar->own, name, has_name, &index)) {
        return hangar->own->pdata[index];
    }
    return g_ptr_array_find_with_equal_func(hangar->stock_machines, name, has_name, &index)
               ? hangar->stock_machines->pdata[index]
               : NULL;
}

bool hangar_can_fight(const Hangar *hangar, const Berth *berth) {
    return berth->problem == NULL && hardware_check(&berth->machine.hardware, hangar->parts) == HARDWARE_SOUND;
}

const Machine *hangar_favourite(const Hangar *hangar) {
    for (unsigned i = 0; i < hangar->own->len; i++) {
        const Berth *berth = hangar->own->pdata[i];
        if (hangar_can_fight(hangar, berth)) {
            return &berth->machine;
        }
    }
    return &((const Berth *)hangar->stock_machines->pdata[0])->machine;
}

// One that no file has.
static char *free_path(const char *folder, const char *name) {
    g_autofree char *stem = name_as_stem(name);
    g_autofree char *file = name_of_new_file(folder, stem, MACHINE_EXTENSION);
    return g_build_filename(folder, file, NULL);
}

static bool is_taken(const void *hangar, const char *name) {
    return hangar_find(hangar, name) != NULL;
}

const Berth *hangar_add(Hangar *hangar, const Machine *machine, GError **error) {
    Machine copy = *machine;
    g_autofree char *name = name_made_unique(machine->name, is_taken, hangar);
    g_strlcpy(copy.name, name, sizeof copy.name);
    g_autofree char *path = free_path(hangar->folder, name);
    if (!hangar_write(hangar, path, &copy, error)) {
        return NULL;
    }
    hangar_reload(hangar);
    return hangar_find(hangar, name);
}

const Berth *hangar_import(Hangar *hangar, const char *path, GError **error) {
    Machine machine;
    return hangar_read(hangar, path, &machine, error) ? hangar_add(hangar, &machine, error) : NULL;
}

static bool move_file(const char *from, const char *to, GError **error) {
    return g_rename(from, to) == 0 || error_at(error, from, 0, 0, "%s", g_strerror(errno));
}

const Berth *hangar_rename(Hangar *hangar, const char *path, const Machine *renamed, GError **error) {
    g_autofree char *new_path = free_path(hangar->folder, renamed->name);
    const bool is_done = hangar_write(hangar, path, renamed, error) && move_file(path, new_path, error);
    hangar_reload(hangar);
    return is_done ? hangar_find(hangar, renamed->name) : NULL;
}

// Gives the file's new path. It keeps its name, if that is free.
static char *move_into(Hangar *hangar, const char *path, const char *folder, GError **error) {
    g_autofree char *stem = g_path_get_basename(path);
    stem[strlen(stem) - strlen(MACHINE_EXTENSION)] = '\0';
    g_autofree char *file = name_of_new_file(folder, stem, MACHINE_EXTENSION);
    g_autofree char *moved = g_build_filename(folder, file, NULL);
    if (!file_make_folder(folder, error) || !move_file(path, moved, error)) {
        return NULL;
    }
    hangar_reload(hangar);
    return g_steal_pointer(&moved);
}

char *hangar_discard(Hangar *hangar, const Berth *berth, GError **error) {
    g_autofree char *folder = g_build_filename(hangar->folder, DISCARDED_FOLDER, NULL);
    return move_into(hangar, berth->path, folder, error);
}

// A machine whose name has been taken meanwhile comes back as a copy.
bool hangar_restore(Hangar *hangar, const char *discarded, GError **error) {
    Machine machine;
    if (hangar_read(hangar, discarded, &machine, NULL) && is_taken(hangar, machine.name)) {
        return hangar_add(hangar, &machine, error) != NULL;
    }
    g_autofree char *path = move_into(hangar, discarded, hangar->folder, error);
    return path != NULL;
}

char *hangar_lesson_path(const Hangar *hangar, const Lesson *lesson, bool passed) {
    return g_strconcat(hangar->folder, passed ? "/lessons/passed/" : "/lessons/", lesson->name, MACHINE_EXTENSION,
                       NULL);
}

bool machines_are_alike(const Machine *one, const Machine *other) {
    return memcmp(&one->hardware, &other->hardware, sizeof one->hardware) == 0 &&
           memcmp(&one->grid, &other->grid, sizeof one->grid) == 0;
}
