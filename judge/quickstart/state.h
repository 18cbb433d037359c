/* What the adapter remembers between runs, and its stand-ins for libc. */
#pragma once
#define _GNU_SOURCE
#include <emmintrin.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>

#include "../process/clock.h"

#ifndef __x86_64__
#error "only x86-64 is known"
#endif

enum { PAGE = 4096, STACK_ROOM = 1 << 20, HEAP_ROOM = 16 << 20 };
enum { MAX_REGIONS = 512, MAX_MAPPINGS = 1024, MAX_WORDS = 64 };
enum { WORTH_A_NEW_PROCESS = 50000, USUAL_WASTE = 20 }; /* pages compared in vain; for each run */
enum { STREAMS = 500, REQUESTS = STREAMS + 3, REPLIES, PAGEMAP }; /* our own descriptors */
enum { GOES_ON, LAST, UNUSUAL };
enum { CLOSE_RANGE = 436, CLONE3 = 435, FACCESSAT2 = 439, STATX = 332 };

#define PRESENT (1ULL << 63)
#define SWAPPED (1ULL << 62)
#define OF_A_FILE (1ULL << 61)
#define EXCLUSIVE (1ULL << 56)
#define COUNT(array) (sizeof array / sizeof *array)

struct request { int32_t words_size, input_size; };
struct reply { int32_t ending, status, cpu_us, peak_kib, output_size, error_size; };
struct range { char *start, *end; };
struct region { char *start, *end, *saved; int of_a_file; };
struct page { char *live, *saved; };

/* In a shared mapping, which the snapshot leaves out. */
static struct state {
    char handler_stack[1 << 17], buffer[1 << 18], text[1 << 15];
    char *words[MAX_WORDS + 1];
    int word_count, begun, spoiled; /* spoiled: the process ends with this run */
    gregset_t registers;
    struct region regions[MAX_REGIONS], *heap;
    struct range mappings[MAX_MAPPINGS]; /* made by this run */
    struct page *dirty;
    long region_count, mapping_count, dirty_count, runs, wasted;
    char *stack_bottom, *first_break, *program_break;
    long faults, cpu_us; /* when this run began */
    struct seeded_clock clock;
} *self;
static int has_seeded_clock; /* it is a generator, and process/clock.c has hidden its vDSO */

/* The filter knows our own system calls by the address `own_call_return`. */
__asm__(".pushsection .text\n"
        "own_call: mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx\n"
        "    mov %r8, %r10; mov %r9, %r8; mov 8(%rsp), %r9; syscall\n"
        "own_call_return: ret\n"
        "handler_return: mov $15, %eax; syscall\n"
        ".popsection");
#pragma GCC visibility push(hidden)
long own_call(long number, long, long, long, long, long, long);
void own_call_return(void), handler_return(void);
#pragma GCC visibility pop
#define SEVEN(n, a, b, c, d, e, f, ...) n, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f)
#define call(...) own_call(SEVEN(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0))

static void copy(void *to, const void *from, long size) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
}

static void clear(void *to, long size) {
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(size) : "a"(0) : "memory");
}

static char *page_up(char *address) { return (char *)(((long)address + PAGE - 1) & -PAGE); }
