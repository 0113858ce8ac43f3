// A dialog for choosing a machine: one of the player's, a stock one, or one stored on the server.
#pragma once

#include "client/screens/app.h"
#include "client/screens/arena/model/hangar.h"
#include "client/screens/arena/portrait.h"

typedef struct MachinePicker MachinePicker;

typedef enum { OFFER_OWN, OFFER_OWN_AND_STOCK, OFFER_STORED_TOO } MachineOffer;

typedef struct {
    const Machine *machine; // the hangar's; or NULL
    uint64_t stored_id;     // or 0
} MachinePick;

// The hangar and the title must outlive it.
MachinePicker *machine_picker_new(App *app, const Hangar *hangar, MachineOffer offer, const char *title);
void machine_picker_free(MachinePicker *picker);

// Frees the picker, and clears the pointer to it, once the player has chosen or cancelled.
MachinePick machine_picker_build(MachinePicker **open_picker);

// "Hare · Laser + Claw". It lasts for the pass.
const char *describe_hardware(Ui *ui, const Hardware *hardware, const Parts *parts);

// A machine's portrait, name and weapons, for the inside of a row.
void machine_summary_build(Ui *ui, Wardrobe *wardrobe, const Hangar *hangar, const Berth *berth, float portrait_side);
