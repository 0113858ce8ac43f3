// What a debugger keeps of the recent past: its subject's log and fuel, and what the colony's scripts have drawn.
#pragma once

#include "common/base/geometry.h"
#include "common/base/units.h"

#include <glib.h>

enum { DIARY_ENTRY_LIMIT = 300 };

// A tick's lines are counted from 1, through the whole colony, beginning with those that the orders before it run.
// A match repeats itself exactly, so this names one instant of it.
typedef struct {
    int64_t tick;
    uint32_t line_count;
} Moment;

// In the order of DebugEntry.Kind in the schema.
typedef enum { LOG_EVENT = 1, LOG_START, LOG_END, LOG_CALL, LOG_WAIT, LOG_RETURN, LOG_PRINT, LOG_FAULT } LogKind;

// It owns its texts.
typedef struct {
    LogKind kind;
    Moment moment;
    char *name;
    char *detail;
    char *file;
    uint32_t line;
} LogEntry;

// In the order of DebugMark.Shape.
typedef enum { SHAPE_LINE = 1, SHAPE_CIRCLE, SHAPE_TEXT } MarkShape;

typedef struct {
    MarkShape shape;
    uint32_t ink;
    Point from, to; // a circle's radius is to.x
    char *text;     // owned; or NULL
    Moment moment;  // when it was drawn
    int64_t last_tick;
} MapMark;

typedef struct {
    GQueue entries;       // of LogEntry, oldest first
    GHashTable *drawings; // by who drew it with which call
    size_t mark_count;
    int64_t fuel[TICKS_PER_SECOND]; // by tick, round and round
} Diary;

void diary_init(Diary *diary);
void diary_clear(Diary *diary);
void log_entry_free(void *item);

// Forgets marks that have run out, and the fuel of a second ago.
void diary_begin_tick(Diary *diary, int64_t tick);
// These two take the texts. A mark replaces those that the same `pen` drew in earlier ticks.
void diary_add_entry(Diary *diary, LogEntry entry);
void diary_add_mark(Diary *diary, int64_t pen, MapMark mark);

// Adds a pointer to each MapMark that shows at the tick.
void diary_list_marks(const Diary *diary, int64_t tick, GPtrArray *marks);
// The most in one tick.
int64_t diary_peak_fuel(const Diary *diary);
