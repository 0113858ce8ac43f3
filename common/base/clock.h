// What the process has used, for benchmarks and reports. No match may depend on it.
#pragma once

double clock_cpu_seconds(void);
double clock_thread_cpu_seconds(void);
double clock_peak_rss_mb(void);
