// An instance's call stack and variables at one moment, as text that outlasts the match.
#pragma once

#include "common/base/arena.h"
#include "server/behaviour/behaviour.h"

#define ANY_FRAME UINT32_MAX

typedef struct {
    Addressee subject;
    const char *origin; // of the colony's files
    uint32_t frame;     // ANY_FRAME for the one that is running, or else the innermost in the colony's own code
    // The paths of the variables to open, and of the sections to close. A path is the names from the section down,
    // with '/' between.
    GHashTable *flipped;
} PictureRequest;

typedef struct {
    const char *call; // "Mine(at)"
    const char *file;
    uint32_t line;
    bool is_set_aside;
    const char *task; // the full name of its task's outermost function
    uint32_t depth;   // in that task, from 1
} PictureFrame;

typedef struct {
    uint32_t depth;
    const char *path;
    const char *name;
    const char *value;
    bool has_parts;
    bool has_point;
    Point point;
} PictureRow;

// Zeroed, it is empty and ready.
typedef struct {
    Arena arena;
    const char *title;  // "Miner 7"
    const char *module; // NULL if there is no such instance
    int64_t fuel_share;
    GArray *frames; // of PictureFrame, innermost first
    uint32_t frame;
    GArray *rows; // of PictureRow
} Picture;

// Between ticks, or from a trace's `stopped`. It replaces what the picture held.
void behaviour_picture(const Behaviour *behaviour, size_t colony, const PictureRequest *request, Picture *picture);
void picture_clear(Picture *picture);
