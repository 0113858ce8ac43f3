// The arena's front page: the lessons, the player's machines, the stock ones, and the ways into a fight.
#pragma once

#include "client/screens/app.h"
#include "client/screens/arena/model/hangar.h"
#include "client/screens/arena/portrait.h"

typedef struct Hall Hall;

// What the player wants to work on: a berth, a lesson or neither.
typedef struct {
    const Berth *berth;
    bool is_new; // that berth has just been made, with no logic yet
    const Lesson *lesson;
} HallChoice;

// All of these must outlive it. `lessons` is of Lesson.
Hall *hall_new(App *app, Hangar *hangar, Wardrobe *wardrobe, const GPtrArray *lessons);
void hall_free(Hall *hall);

void hall_update(Hall *hall);
// Fills the page.
HallChoice hall_build(Hall *hall);
