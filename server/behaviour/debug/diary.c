#include "server/behaviour/debug/diary.h"

#include "common/base/limits.h"

typedef struct {
    int64_t pen; // the key
    int64_t drawn_tick;
    int64_t last_tick;
    GArray *marks;
} Drawing;

static void drawing_free(void *item) {
    Drawing *drawing = item;
    g_array_unref(drawing->marks);
    g_free(drawing);
}

static void mark_clear(void *mark) {
    g_free(((MapMark *)mark)->text);
}

void log_entry_free(void *item) {
    LogEntry *entry = item;
    g_free(entry->name);
    g_free(entry->detail);
    g_free(entry->file);
    g_free(entry);
}

void diary_init(Diary *diary) {
    *diary = (Diary){.drawings = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, drawing_free)};
}

void diary_clear(Diary *diary) {
    g_queue_clear_full(&diary->entries, log_entry_free);
    g_hash_table_unref(diary->drawings);
}

void diary_begin_tick(Diary *diary, int64_t tick) {
    diary->fuel[tick % TICKS_PER_SECOND] = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, diary->drawings);
    for (void *value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const Drawing *drawing = value;
        // The tick before is the one on show until this one has run.
        if (drawing->last_tick < tick - 1) {
            diary->mark_count -= drawing->marks->len;
            g_hash_table_iter_remove(&iterator);
        }
    }
}

void diary_add_entry(Diary *diary, LogEntry entry) {
    g_queue_push_tail(&diary->entries, g_memdup2(&entry, sizeof entry));
    if (diary->entries.length > DIARY_ENTRY_LIMIT)
        log_entry_free(g_queue_pop_head(&diary->entries));
}

void diary_add_mark(Diary *diary, int64_t pen, MapMark mark) {
    const int64_t tick = mark.moment.tick;
    Drawing *drawing = g_hash_table_lookup(diary->drawings, &pen);
    if (drawing && drawing->drawn_tick != tick) {
        diary->mark_count -= drawing->marks->len;
        g_hash_table_remove(diary->drawings, &pen);
        drawing = NULL;
    }
    if (diary->mark_count == MAX_DRAWN_MARKS) {
        mark_clear(&mark);
        return;
    }
    if (!drawing) {
        drawing = g_new(Drawing, 1);
        *drawing = (Drawing){pen, tick, tick, g_array_new(false, false, sizeof(MapMark))};
        g_array_set_clear_func(drawing->marks, mark_clear);
        g_hash_table_insert(diary->drawings, &drawing->pen, drawing);
    }
    drawing->last_tick = MAX(drawing->last_tick, mark.last_tick);
    g_array_append_val(drawing->marks, mark);
    diary->mark_count++;
}

void diary_list_marks(const Diary *diary, int64_t tick, GPtrArray *marks) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, diary->drawings);
    for (void *value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const GArray *drawn = ((const Drawing *)value)->marks;
        for (guint i = 0; i < drawn->len; i++)
            if (g_array_index(drawn, MapMark, i).last_tick >= tick)
                g_ptr_array_add(marks, &g_array_index(drawn, MapMark, i));
    }
}

int64_t diary_peak_fuel(const Diary *diary) {
    int64_t peak = 0;
    for (size_t i = 0; i < TICKS_PER_SECOND; i++)
        peak = MAX(peak, diary->fuel[i]);
    return peak;
}
