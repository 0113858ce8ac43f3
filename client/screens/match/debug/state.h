// What the files of Debug mode share. All that they show comes from the server's latest report.
#pragma once

#include "client/editor/code_view.h"
#include "client/editor/editor.h"
#include "client/screens/match/debug/debug_mode.h"
#include "protocol/codec/envelope.h"

// Points.
enum { TIME_PANEL_HEIGHT = 104, SECTION_HEADING_HEIGHT = 30, LIST_ROW_HEIGHT = 24, PANEL_PADDING = 14 };

enum { NO_SEEK = -1 };

typedef struct {
    char *file; // as reports name it
    uint32_t line;
    bool is_for_one;
    uint32_t level, id; // of that one
    bool is_off;
    uint32_t hits;
} BreakLine;

// The colony's source: as the match runs it, and as the player's files have it.
typedef struct {
    Bundle *running;
    Bundle *pinned; // the editor's files when it last counted their lines
    Stock *stock;
    uint32_t colony;
    char *folder; // NULL while the colony has none
    Editor *editor;
    CodeView *viewer;       // for running code that the files no longer hold
    char *viewed_file;      // in it, as reports name it
    bool has_changes;       // the editor's text is not what is running
    bool is_out_of_step;    // nor was it when it was pinned, so the match's lines are not the editor's
    bool prefers_editor;    // even so
    uint32_t change_number; // of the request that last brought new code
} Sources;

typedef enum { SHOW_EVENTS, SHOW_CALLS, SHOW_PRINTS, LOG_GROUP_COUNT } LogGroup;

struct DebugMode {
    Hud *hud;
    Ui *ui;
    Session *session;
    bool is_open;
    const M44__DebugReport *report; // NULL until one has come since it was opened
    uint32_t opening_number;        // of the request that opened it
    uint32_t last_number;

    Sources sources;
    GArray *breakpoints; // of BreakLine
    uint32_t breakpoints_number;
    bool stops_at_faults;
    GHashTable *flipped; // the paths of open variables, and of closed sections
    bool hides[LOG_GROUP_COUNT];
    bool shows_palettes;

    uint32_t known_selection; // its revision
    char *known_place;        // what the code and the camera were last brought to
    int64_t wanted_tick;      // of a seek that waits for the one before; or NO_SEEK
    int64_t sought_tick;      // of the one that is under way; or NO_SEEK
    uint32_t seek_number;
    int32_t strip_end_tick; // at the right end of the time strip
};

// ---- asking.c

#define DEBUG_ASK(mode, KIND, ...) \
    debug_ask(mode,                \
              &(M44__DebugRequest){MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__##KIND, __VA_ARGS__})
uint32_t debug_ask(DebugMode *mode, const M44__DebugRequest *request);
void debug_ask_plainly(DebugMode *mode, M44__DebugRequest__Kind kind);
bool debug_is_answered(const DebugMode *mode, uint32_t number);

// With a negative frame, the one that is shown stays.
void debug_show(DebugMode *mode, int frame);
void debug_send_breakpoints(DebugMode *mode);
// Takes the server's, which has moved them to lines that run and counted their hits.
void debug_follow_breakpoints(DebugMode *mode);
void debug_toggle_breakpoint(DebugMode *mode, const char *file, uint32_t line, bool is_for_subject);
void break_line_clear(void *breakpoint);

void debug_seek(DebugMode *mode, int64_t tick);
// Sends a seek that has been waiting.
void debug_follow_seek(DebugMode *mode);
// Where the match is, or is on its way to.
int32_t debug_tick(const DebugMode *mode);

// The shown frame; or NULL.
const M44__DebugFrame *debug_frame(const DebugMode *mode);
// One line that is safe to show, and lasts for the pass.
const char *debug_text(const DebugMode *mode, ProtobufCBinaryData field);
// "miner:9"
const char *debug_place_text(Ui *ui, const char *file, uint32_t line);
// "14:07.25"
const char *debug_time_text(Ui *ui, int64_t tick);

// ---- sources.c

void sources_follow(DebugMode *mode);
void sources_clear(Sources *sources);
// After the editor's text has changed.
void sources_compare(Sources *sources);
// Saves the files, and has the match take them.
void sources_apply(DebugMode *mode);
void sources_reveal(DebugMode *mode, const char *file, uint32_t line);
// The result points into `name`.
CodeFile sources_file(const Sources *sources, const char *name);
// Of a file that is running; or "".
const char *sources_text(const Sources *sources, const char *name);
// Where that line begins; at the text's end if there is none.
const char *text_line_start(const char *text, uint32_t line);

// ---- The panels, each in the file of its name

void toolbar_build(DebugMode *mode);
bool toolbar_take_key(DebugMode *mode, const SDL_Keysym *key);
// Gives a function key that was pressed in the editor; its scancode is 0 if none was.
SDL_Keysym code_panel_build(DebugMode *mode);
void side_panel_build(DebugMode *mode, float width);
void log_panel_build(DebugMode *mode, float height);
void time_panel_build(DebugMode *mode);
void map_marks_draw(DebugMode *mode);
void map_marks_list(DebugMode *mode);
