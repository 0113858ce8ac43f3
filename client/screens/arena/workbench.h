// One machine being worked on: its hardware, its logic, that logic as code, and how it fights. Each change is saved.
#pragma once

#include "client/screens/app.h"
#include "client/screens/arena/model/hangar.h"
#include "client/screens/arena/portrait.h"

typedef struct Workbench Workbench;

// What is given must outlive it, but for the berth. A stock machine becomes a copy among the player's own at its first
// change. A lesson's hardware is fixed.
Workbench *workbench_open(App *app, Hangar *hangar, Wardrobe *wardrobe, const Berth *berth, bool at_hardware);
Workbench *workbench_open_lesson(App *app, Hangar *hangar, Wardrobe *wardrobe, const Lesson *lesson);
void workbench_close(Workbench *bench);

typedef enum { BENCH_STAY, BENCH_LEAVE, BENCH_NEXT_LESSON } BenchWish;

void workbench_update(Workbench *bench, float elapsed_s);
// Fills the window.
BenchWish workbench_build(Workbench *bench);
void workbench_draw(const Workbench *bench);
