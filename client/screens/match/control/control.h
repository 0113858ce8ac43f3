// The player's side of a match, apart from any drawing: what is selected, and what is being asked for.
#pragma once

#include "client/audio/audio.h"
#include "client/screens/match/control/commands.h"
#include "client/screens/match/control/palette.h"

enum { GROUP_COUNT = 10 };

// An order whose button has been pressed, and whose arguments are still being asked for.
typedef struct {
    const ViewAlgorithm *algorithm; // NULL while there is no request
    char *button;
    bool is_for_army;
    bool is_explicit;  // the player chose this very algorithm, so no other of its button stands in for it
    GArray *arguments; // of Argument: those given so far
    GStringChunk *texts;
} Request;

// Answers a click on the spot, before the server has.
typedef struct {
    Target target;
    ButtonKind kind;
    float age_s;
} OrderMark;

#define ORDER_MARK_SECONDS 0.7F
#define REFUSAL_SECONDS 3.5F

typedef struct {
    const View *view;
    CommandSink sink;
    Audio *audio; // may be NULL

    Selection selection;
    Selection groups[GROUP_COUNT];
    uint32_t known_revision; // of the selection, when the palette was last made
    Palette palette, army_palette;
    size_t page, army_page;

    Request request;
    GHashTable *preferences; // a button's name to that of the algorithm last chosen in its drop-down

    GArray *marks; // of OrderMark
    char *refusal; // why the last thing asked for could not be done; NULL once it has been shown for long enough
    float refusal_age_s;
    uint32_t given[BUTTON_KIND_COUNT]; // how many orders of each kind
} Controls;

void control_init(Controls *control, const View *view, CommandSink sink, Audio *audio);
void control_clear(Controls *control);

// Call whenever the view has changed, before anything else: selections may name objects that are gone.
void control_follow_view(Controls *control, float elapsed_s);

// Call after the selection may have been changed. True if it was; then any request is dropped.
bool control_follow_selection(Controls *control);

void control_end_request(Controls *control);
void control_refuse(Controls *control, const char *reason);
void control_mark(Controls *control, Target target, ButtonKind kind);

// With `adding`, the group keeps what it has.
void control_store_group(Controls *control, size_t group, bool adding);
void control_recall_group(Controls *control, size_t group, bool adding);
