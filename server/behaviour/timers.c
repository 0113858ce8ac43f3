#include "server/behaviour/timers.h"

void timers_add(GArray *timers, Timer timer) {
    guint hole = timers->len;
    g_array_append_val(timers, timer);
    Timer *heap = &g_array_index(timers, Timer, 0);
    while (hole > 0 && heap[(hole - 1) / 2].tick > timer.tick) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = timer;
}

bool timers_take_due(GArray *timers, int64_t now, Timer *due) {
    if (timers->len == 0 || g_array_index(timers, Timer, 0).tick > now)
        return false;
    Timer *heap = &g_array_index(timers, Timer, 0);
    *due = heap[0];
    const guint count = timers->len - 1;
    const Timer last = heap[count];
    guint hole = 0;
    for (guint child = 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count && heap[child + 1].tick < heap[child].tick)
            child++;
        if (heap[child].tick >= last.tick)
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    timers->len = count; // a call to shorten it would cost more than all the rest
    return true;
}
