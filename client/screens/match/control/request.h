// Asks the player for an algorithm's arguments, one at a time and each by its type, and then gives the order.
// `queued` is Shift: the order follows earlier ones, and a button that takes a click stays pressed for the next.
#pragma once

#include "client/screens/match/control/control.h"

typedef enum {
    QUESTION_NONE,
    QUESTION_TARGET, // a click on the ground or on a unit
    QUESTION_OPTION, // one of request_options, which take the palette's place
    QUESTION_FIELD,  // something typed
} Question;

typedef struct {
    const char *name;     // of the design or the case; "true" or "false"
    int32_t value;        // the design's number, the case's index, or the truth
    const Design *design; // or NULL
    bool is_tech;         // the value is a Tech
} Option;

// `choice` is one of the button's, or NULL for its default.
void request_begin(Controls *control, const Button *button, bool for_army, const ViewAlgorithm *choice, bool queued);

// A selection of factories, or of laboratories, opens straight onto what they can make.
void request_open_menu(Controls *control);

Question request_question(const Controls *control);
const ViewParameter *request_parameter(const Controls *control); // the one being asked for
const Button *request_button(const Controls *control);           // NULL if there is no request

// Whether the order takes just two points, which one drag can give.
bool request_takes_line(const Controls *control);

// Of Option. The caller frees it.
GArray *request_options(const Controls *control);

void request_give_target(Controls *control, Target target, bool queued);
// With `several`, a design is queued five times.
void request_give_option(Controls *control, const Option *option, bool several);
// False, with a refusal, if it is no value of the type.
bool request_give_text(Controls *control, const char *text);

// The palette's page, of buttons or of options; and the army's.
size_t request_page_count(const Controls *control);
void request_turn_page(Controls *control);
void request_press_slot(Controls *control, size_t slot, bool queued);
void request_press_army_slot(Controls *control, size_t slot, bool queued);
