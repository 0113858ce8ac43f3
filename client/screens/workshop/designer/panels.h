// The designer's state, and its four panels.
#pragma once

#include "client/screens/workshop/controls.h"
#include "client/screens/workshop/designer/designer.h"
#include "common/rules/figures.h"

// A part of a design is one of these, or the index of a block.
enum { HULL_CHASSIS = FAULT_IN_HULL, HULL_ENGINE = -2, HULL_ARMOUR = -3, NO_PART = -4 };

struct Designer {
    Workshop *workshop;
    Ui *ui;
    const Rules *rules;
    GString *search, *name;
    GString *typed;    // in the number's field that has the keyboard
    char *typed_field; // which that is; or NULL
    int pointed_part;  // whose card is under the pointer
    bool is_edited;    // since the last commit
    bool has_new_block;

    // For one pass.
    Design *design;
    Figures figures;
    GArray *faults; // of DesignFault
};

// Each is a panel of the page's row; the last two lie one above the other.
void catalogue_panel_build(Designer *designer);
void parts_panel_build(Designer *designer);
void picture_panel_build(Designer *designer);
void figures_panel_build(Designer *designer);
