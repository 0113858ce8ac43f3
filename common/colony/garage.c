#include "common/colony/garage.h"

#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/colony/packing.h"

#define MACHINE_FILE "machine" MACHINE_EXTENSION
#define LESSON_PREFIX "lesson-"
#define FIRST_OPPONENT "trainer"

// A stock machine's file is named by its rank and its name: "01-trainer.mech".
static GPtrArray *list_stock_files(void) {
    g_autofree char *folder = data_path("arena/machines");
    GPtrArray *files = file_list_folder(folder, NULL);
    return files ? files : g_ptr_array_new();
}

static char *name_of_stock_file(const char *file) {
    const char *dash = strchr(file, '-');
    const char *name = dash ? dash + 1 : file;
    return g_strndup(name, strcspn(name, "."));
}

char **garage_stock_names(void) {
    g_autoptr(GPtrArray) files = list_stock_files();
    char **names = g_new0(char *, files->len + 1);
    for (guint i = 0; i < files->len; i++)
        names[i] = name_of_stock_file(g_ptr_array_index(files, i));
    return names;
}

// The path of a stock machine or a lesson's, or NULL.
static char *find_own(const char *name) {
    g_autoptr(GPtrArray) files = list_stock_files();
    g_autofree char *folder = data_path("arena");
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *candidate = name_of_stock_file(g_ptr_array_index(files, i));
        if (g_ascii_strcasecmp(candidate, name) == 0)
            return g_build_filename(folder, "machines", g_ptr_array_index(files, i), NULL);
    }
    g_autofree char *lesson = g_strconcat(folder, "/lessons/", name, MACHINE_EXTENSION, NULL);
    const bool is_lesson =
        g_str_has_prefix(name, LESSON_PREFIX) && !strchr(name, '/') && g_file_test(lesson, G_FILE_TEST_EXISTS);
    return is_lesson ? g_steal_pointer(&lesson) : NULL;
}

bool garage_names_machine(const char *name_or_path) {
    g_autofree char *own = find_own(name_or_path);
    return own || file_has_extension(name_or_path, MACHINE_EXTENSION);
}

bool garage_read(Machine *machine, const Parts *parts, const char *name_or_path, GError **error) {
    g_autofree char *own = find_own(name_or_path);
    const char *path = own ? own : name_or_path;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_auto(GStrv) names = garage_stock_names();
        g_autofree char *listing = g_strjoinv(", ", names);
        return error_at(error, path, 0, 0, "there is no such file, and the stock machines are %s", listing);
    }
    g_autoptr(GBytes) bytes = file_read(path, MAX_SOURCE_BYTES, error);
    return bytes && machine_parse(machine, parts, path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

Bundle *garage_bundle(const Machine *machine, const Parts *parts) {
    static const char MANIFEST[] = "[colony]\nmachine = " MACHINE_FILE "\n";
    g_autofree char *text = machine_format(machine, parts);
    Bundle *files = bundle_new("");
    const bool added = bundle_add(files, COLONY_MANIFEST, MANIFEST, strlen(MANIFEST), NULL) &&
                       bundle_add(files, MACHINE_FILE, text, strlen(text), NULL);
    g_assert(added);
    return files;
}

Colony *garage_compile(Stock *stock, const Machine *machine, GError **error) {
    g_autoptr(Bundle) files = garage_bundle(machine, stock->parts);
    return colony_compile(stock, files, error);
}

Colony *garage_load(Stock *stock, const char *name_or_path, GError **error) {
    const bool is_colony =
        g_file_test(name_or_path, G_FILE_TEST_IS_DIR) || packing_is_archive(&COLONY_PACKING, name_or_path);
    if (!is_colony || garage_names_machine(name_or_path)) {
        Machine machine;
        return garage_read(&machine, stock->parts, name_or_path, error) ? garage_compile(stock, &machine, error) : NULL;
    }
    g_autoptr(Colony) colony = colony_load(stock, name_or_path, error);
    if (!colony || colony->machine)
        return g_steal_pointer(&colony);
    error_at(error, name_or_path, 0, 0,
             "this colony is not a machine; its " COLONY_MANIFEST " needs machine = FILE.mech");
    return NULL;
}

static void free_lesson(void *item) {
    Lesson *lesson = item;
    g_free(lesson->name);
    g_free(lesson->title);
    g_free(lesson->idea);
    g_free(lesson->task);
    g_free(lesson);
}

static char *read_phrase(IniFile *texts, const char *lesson, const char *key, const char *language) {
    g_autofree char *translated_key = g_strconcat(key, ".", language, NULL);
    const IniEntry *entry = ini_file_find(texts, lesson, translated_key);
    if (!entry)
        entry = ini_file_find(texts, lesson, key);
    return g_strdup(entry ? entry->value : "");
}

GPtrArray *garage_lessons(const Parts *parts, const char *language, GError **error) {
    g_autofree char *path = data_path("arena/lessons/texts.ini");
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, error);
    Machine opponent;
    if (!text || !garage_read(&opponent, parts, FIRST_OPPONENT, error))
        return NULL;
    g_autoptr(IniFile) texts = ini_file_parse(path, text);
    g_autoptr(GPtrArray) lessons = g_ptr_array_new_with_free_func(free_lesson);
    for (;;) {
        g_autofree char *name = g_strdup_printf(LESSON_PREFIX "%u", lessons->len + 1);
        if (!ini_file_find(texts, name, "title"))
            return g_steal_pointer(&lessons);
        Lesson *lesson = g_new0(Lesson, 1);
        g_ptr_array_add(lessons, lesson);
        lesson->name = g_strdup(name);
        lesson->title = read_phrase(texts, name, "title", language);
        lesson->idea = read_phrase(texts, name, "idea", language);
        lesson->task = read_phrase(texts, name, "task", language);
        if (!garage_read(&lesson->solution, parts, name, error))
            return NULL;
        lesson->opponent = opponent;
        lesson->opponent.hardware = lesson->solution.hardware;
        opponent = lesson->solution;
    }
}
