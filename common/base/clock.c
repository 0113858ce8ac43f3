#include "common/base/clock.h"

#include <sys/resource.h>
#include <time.h>

static double read_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_cpu_seconds(void) {
    return read_seconds(CLOCK_PROCESS_CPUTIME_ID);
}

double clock_thread_cpu_seconds(void) {
    return read_seconds(CLOCK_THREAD_CPUTIME_ID);
}

double clock_peak_rss_mb(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}
