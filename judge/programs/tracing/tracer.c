/* Collects what -fsanitize-coverage reports, and writes it to standard error when the program ends.
 * engine/feedback.py documents the trace. The program may define any name that libc has, so nothing
 * here calls libc.
 */
#include <stdint.h>

enum { SLOTS = 1 << 12, MOST_SITES = SLOTS / 2, MOST_WORDS = 3000, MOST_PAIRS = 300 };
enum { WATCHED = 200, PAIRS_A_SITE = 24 }; /* of one comparison's first executions */
enum { FIRST_DISTANCE = 32 };

static struct site {
    uint32_t address, count, compares, pairs;
    uint64_t distances[2]; /* below and above, with a bit for each magnitude; bit 0 is equality */
} sites[SLOTS], overflow, *used[MOST_SITES];
static int64_t pairs[3 * MOST_PAIRS], trace[MOST_WORDS + 3 * MOST_PAIRS + 4], events;
static int site_count, pair_count;

#define CALLER ((uint32_t)(uintptr_t)__builtin_return_address(0))

static int magnitude(uint64_t value) { return value ? 64 - __builtin_clzll(value) : 0; }

static struct site *site_at(uint32_t address) {
    events++;
    for (uint32_t slot = address * 2654435761u >> 20;; slot = (slot + 1) % SLOTS) {
        if (sites[slot].address == address) return &sites[slot];
        if (sites[slot].address) continue;
        if (site_count == MOST_SITES) return &overflow;
        sites[slot].address = address;
        return used[site_count++] = &sites[slot];
    }
}

void __sanitizer_cov_trace_pc(void) { site_at(CALLER)->count++; }

static void compare(uint32_t address, int64_t a, int64_t b) {
    struct site *site = site_at(address);
    if (site->compares++ >= WATCHED && a != b) return;
    uint64_t distance = a < b ? (uint64_t)b - a : (uint64_t)a - b;
    site->distances[a > b] |= 1ULL << magnitude(distance >> 1 | (distance == 1));
    if (a == b || site->pairs == PAIRS_A_SITE || pair_count == MOST_PAIRS) return;
    site->pairs++;
    pairs[3 * pair_count] = address;
    pairs[3 * pair_count + 1] = a;
    pairs[3 * pair_count++ + 2] = b;
}

#define COMPARISON(size, type) \
    void __sanitizer_cov_trace_cmp##size(type a, type b) { compare(CALLER, a, b); } \
    void __sanitizer_cov_trace_const_cmp##size(type a, type b) { compare(CALLER, a, b); }
COMPARISON(1, int8_t)
COMPARISON(2, int16_t)
COMPARISON(4, int32_t)
COMPARISON(8, int64_t)

void __sanitizer_cov_trace_cmpf(void) {}
void __sanitizer_cov_trace_cmpd(void) {}

/* `cases` holds their number, their size, and then their values. */
void __sanitizer_cov_trace_switch(int64_t value, int64_t *cases) {
    for (int i = 0; i < cases[0]; i++) compare(CALLER, value, cases[2 + i]);
}

__attribute__((destructor(101))) static void write_trace(void) {
    static int is_written;
    if (is_written++) return;
    int size = 0;
    for (int i = 0; i < site_count; i++) {
        int64_t base = (int64_t)used[i]->address << 8;
        if (used[i]->count && size < MOST_WORDS) {
            uint32_t count = used[i]->count;
            trace[size++] = base + (count < 4 ? count : 1 + magnitude(count) % 30);
        }
    }
    for (int i = 0; i < site_count; i++) {
        for (int above = 0; above < 2; above++) {
            uint64_t seen = used[i]->distances[above];
            if (seen && size < MOST_WORDS) /* only the nearest counts */
                trace[size++] = ((int64_t)used[i]->address << 8) + FIRST_DISTANCE + 64 * above +
                                __builtin_ctzll(seen);
        }
    }
    int features = size;
    for (int i = 0; i < 3 * pair_count; i++) trace[size++] = pairs[i];
    trace[size++] = features;
    trace[size++] = pair_count;
    trace[size++] = events;
    trace[size++] = 0x6563617274; /* "trace" */
    long call = 1;
    __asm__ volatile("syscall" : "+a"(call) : "D"(2), "S"(trace), "d"(size * sizeof *trace)
                     : "rcx", "r11", "memory");
}

/* These two run no destructor, so the linker puts this in their place. */
void __wrap__exit(int status) {
    write_trace();
    __asm__ volatile("syscall" : : "a"(231), "D"(status)); /* exit_group */
}
void __wrap__Exit(int status) { __wrap__exit(status); }
