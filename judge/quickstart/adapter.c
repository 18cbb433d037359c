/* Runs a program many times in one process, by putting its memory back after each run.
 *
 * Linked into a C, C++ or Rust program, it takes over before the first constructor if JUDGE_RERUN
 * is set. Built as a library, it does the same for an interpreter that calls `judge_rerun`.
 * The program may define any name that libc has, so nothing here calls libc. The parts are headers,
 * so that their names stay out of the program's way too.
 */
#include "calls.h"
#include "snapshot.h"

static long cpu_us(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 + usage->ru_utime.tv_usec +
           usage->ru_stime.tv_usec;
}

static void begin_run(void) {
    struct rusage usage;
    receive_request();
    start_clock(&self->clock, self->words);
    needed(call(CLOSE_RANGE, 3, STREAMS - 1));
    for (int i = 0; i < 3; i++) needed(call(SYS_dup2, STREAMS + i, i));
    call(SYS_getrusage, RUSAGE_SELF, &usage);
    self->faults = usage.ru_minflt + usage.ru_majflt;
    self->cpu_us = cpu_us(&usage);
}

static void end_run(int status) {
    struct rusage usage;
    call(SYS_getrusage, RUSAGE_SELF, &usage);
    /* The first write to a page is a fault. */
    if (!self->runs++ || usage.ru_minflt + usage.ru_majflt != self->faults) find_dirty_pages();
    struct reply reply = {.ending = self->spoiled ? LAST : GOES_ON, .status = status & 255,
                          .cpu_us = cpu_us(&usage) - self->cpu_us, .peak_kib = usage.ru_maxrss};
    send_reply(&reply);
    if (self->spoiled) call(SYS_exit_group, 0);
    restore();
}

/* The first exit is our own, and marks where every run begins. */
static void on_call(int signal, siginfo_t *info, void *data) {
    ucontext_t *context = data;
    greg_t *r = context->uc_mcontext.gregs;
    const long args[] = {r[REG_RDI], r[REG_RSI], r[REG_RDX], r[REG_R10], r[REG_R8], r[REG_R9]};
    if (info->si_syscall != SYS_exit_group) {
        r[REG_RAX] = imitate(info->si_syscall, args);
        return;
    }
    if (self->begun) {
        end_run(args[0]);
        copy(r, self->registers, sizeof self->registers);
        context->uc_mcontext.fpregs = NULL; /* the kernel then resets the rounding mode too */
    } else {
        self->begun = 1;
        copy(self->registers, r, sizeof self->registers);
        take_snapshot((char *)r[REG_RSP]);
        struct reply greeting = {.ending = GOES_ON};
        send_reply(&greeting);
    }
    begin_run();
}

/* Returns at the start of each run, with its arguments; the array ends with NULL. */
char **judge_rerun(void) {
    enum { HAS_RESTORER = 0x04000000 };
    call(SYS_dup2, 0, REQUESTS);
    if (call(SYS_dup2, 1, REPLIES) < 0) call(SYS_exit_group, 0);
    self = allocate(sizeof *self, MAP_SHARED);
    for (int i = 0; i < 3; i++)
        needed(call(SYS_dup2, needed(call(SYS_memfd_create, "judge", 0)), STREAMS + i));
    needed(call(SYS_dup2, needed(call(SYS_open, "/proc/self/pagemap", O_RDONLY)), PAGEMAP));
    call(SYS_prctl, PR_SET_THP_DISABLE, 1); /* or one write would dirty 512 pages */
    stack_t stack = {.ss_sp = self->handler_stack, .ss_size = sizeof self->handler_stack};
    long action[] = {(long)on_call, SA_SIGINFO | SA_ONSTACK | HAS_RESTORER, (long)handler_return, 0};
    needed(call(SYS_sigaltstack, &stack));
    needed(call(SYS_rt_sigaction, SIGSYS, action, NULL, 8));
    install_filter();
    long number = SYS_exit_group; /* no vector register lives across this, so none is restored */
    __asm__ volatile("syscall" : "+a"(number) : : "rcx", "r11", "memory");
    return self->words;
}

/* A new process has its heap at a random address, and programs seed themselves from that. This is
 * the one call of libc, by a name that no program may define. The shift is kept to a few pages, as
 * each page that any run has written is compared after every later one. */
static void shift_heap(void) {
    extern void *__libc_malloc(size_t) __attribute__((weak));
    if (__libc_malloc) __libc_malloc(16 * (1 + self->runs * 1237 % 4096));
}

/* The judge puts JUDGE_RERUN last in the environment, and the program is not to see it.
 * process/clock.c changes its value to 2. */
static void before_constructors(int argc, char **argv) {
    static const volatile char mark[] = "JUDGE_RERUN=1";
    extern char **__environ;
    char **environment = __environ;
    if (!environment || !*environment) return;
    while (environment[1]) environment++;
    for (size_t at = 0; at < sizeof mark - 2; at++)
        if ((*environment)[at] != mark[at]) return;
    has_seeded_clock = (*environment)[sizeof mark - 2] == '2';
    *environment = NULL;
    char **words = judge_rerun();
    if (self->word_count >= argc) give_up("its number of arguments changes");
    copy(argv + argc - self->word_count, words, self->word_count * sizeof *words);
    shift_heap();
}

__attribute__((section(".init_array.00001"), used))
static void (*entry)(int, char **) = before_constructors;
