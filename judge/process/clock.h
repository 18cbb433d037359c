/* A generator's clock, which follows from its arguments and so from its seed. clock.c gives it to a
 * new process, and the adapters of quickstart/ to a rerun. Nothing here calls libc.
 */
#pragma once
#include <stdint.h>

struct seeded_clock { uint64_t seed; long readings, first_second; };

static void start_clock(struct seeded_clock *clock, char **args) {
    uint64_t hash = 14695981039346656037u; /* FNV-1a, with each argument's NUL */
    for (; *args; args++) {
        const char *at = *args;
        do hash = (hash ^ (unsigned char)*at) * 1099511628211u; while (*at++);
    }
    clock->seed = hash >> 1;
    clock->readings = 0;
}

/* In microseconds; each reading is one later. It lies in the past, so that no wait for a deadline
 * lasts years. Real seconds count only once the program seems to be waiting for them. */
static long read_seeded_clock(struct seeded_clock *clock, long real_second) {
    if (!clock->readings++) clock->first_second = real_second;
    long waited = real_second - clock->first_second;
    if (clock->readings < 1000 && waited < 5) waited = 0;
    long milliseconds = 1000000000000 + clock->seed % 700000000000;
    return milliseconds * 1000 + waited * 1000000 + clock->readings;
}

/* CLOCK_REALTIME and its coarse form; then MONOTONIC, its raw and coarse forms, and BOOTTIME. */
static const int CLOCK_IDS[] = {0, 5, 1, 4, 6, 7};
enum { CALENDAR_CLOCKS = 2, ALL_CLOCKS = 6 };
