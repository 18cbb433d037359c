/* The system calls of a run. A seccomp filter lets through those that change nothing but memory,
 * and traps the rest: `imitate` makes a few of them undoable, and gives up on any other.
 */
#pragma once
#include "messages.h"

static struct range *mapping_around(long start, long size) {
    for (struct range *m = self->mappings + self->mapping_count; m-- > self->mappings;)
        if (m->start <= (char *)start && (char *)start + size <= m->end) return m;
    return NULL;
}

static long change_mappings(long number, const long *args) {
    struct range *known = mapping_around(args[0], args[1]);
    int is_new = number == SYS_mmap && !(args[3] & MAP_FIXED);
    if (!is_new && !known) self->spoiled = 1;
    long result = call(number, args[0], args[1], args[2], args[3], args[4], args[5]);
    if (result < 0) return result;
    int gone = number == SYS_munmap || number == SYS_mremap;
    if (gone && known && page_up(known->start + args[1]) == known->end) {
        struct range *last = &self->mappings[--self->mapping_count];
        known->start = last->start;
        known->end = last->end;
    }
    if (self->mapping_count == MAX_MAPPINGS) {
        self->spoiled = 1;
    } else if (is_new || number == SYS_mremap) {
        struct range *mapping = &self->mappings[self->mapping_count++];
        mapping->start = (char *)result;
        mapping->end = page_up(mapping->start + (is_new ? args[1] : args[2]));
    }
    return result;
}

/* The real end of the heap never moves back, which spares the next run its page faults. */
static char *move_break(char *wanted) {
    struct region *heap = self->heap;
    if (!wanted) return self->program_break;
    if (wanted > heap->end) {
        if ((char *)call(SYS_brk, wanted) != wanted) return self->program_break;
        heap->end = page_up(wanted);
        if (heap->end > heap->start + HEAP_ROOM) self->spoiled = 1;
    }
    char *kept = page_up(wanted), *old = page_up(self->program_break);
    if (kept < old) clear(kept, old - kept); /* malloc counts on zeros when it grows again */
    return self->program_break = wanted;
}

/* Returns the seconds. The result's second word, if it has one, counts in units of `unit` ns. */
static long give_seeded_time(long *result, long unit) {
    long now = read_seeded_clock(&self->clock, call(SYS_time, NULL));
    if (result) result[0] = now / 1000000;
    if (result && unit) result[1] = now % 1000000 * 1000 / unit;
    return now / 1000000;
}

static long read_clock(long clock, struct timespec *time) {
    for (int i = 0; has_seeded_clock && i < ALL_CLOCKS; i++)
        if (clock == CLOCK_IDS[i]) return give_seeded_time((long *)time, 1), 0;
    long result = call(SYS_clock_gettime, clock, time);
    if (!result && (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID)) {
        long ns = time->tv_sec * 1000000000 + time->tv_nsec - self->cpu_us * 1000;
        time->tv_sec = ns / 1000000000;
        time->tv_nsec = ns % 1000000000;
    }
    return result;
}

/* Runtimes handle these without being asked to. Unhandled, one ends the process, and the test is
 * then run cold. */
static int is_runtime_signal(long number) {
    return number == SIGPIPE || number == SIGSEGV || number == SIGBUS || number == SIGABRT ||
           number == 32 || number == 33;
}

static long imitate(long number, const long *args) {
    static const char signals[] = "it uses signals", files[] = "it writes a file";
    const char *objection = NULL;
    switch (number) {
    case SYS_mmap: case SYS_munmap: case SYS_mremap: case SYS_mprotect: case SYS_madvise:
        return change_mappings(number, args);
    case SYS_brk:
        return (long)move_break((char *)args[0]);
    case SYS_clock_gettime:
        return read_clock(args[0], (struct timespec *)args[1]);
    case SYS_time:
        if (has_seeded_clock) return give_seeded_time((long *)args[0], 0);
        break;
    case SYS_gettimeofday:
        if (has_seeded_clock) return give_seeded_time((long *)args[0], 1000), 0;
        break;
    case SYS_rt_sigaction:
        if (args[1] && !is_runtime_signal(args[0])) give_up(signals);
        return call(number, args[0], NULL, args[2], args[3]);
    case SYS_rt_sigprocmask:
        if (args[2]) clear((void *)args[2], args[3]);
        return 0;
    case SYS_tgkill:
        if (args[2] != SIGABRT) give_up(signals);
        return call(number, call(SYS_getpid), args[1], SIGABRT);
    case SYS_getpid: /* a seed for some; no real process has such an id */
        return (1 << 22) + (call(SYS_getpid) * 4099 + self->runs) % (1 << 30);
    case SYS_sigaltstack:
        if (args[0]) objection = signals;
        break;
    case SYS_open: case SYS_openat:
        if (args[number == SYS_open ? 1 : 2] & (O_ACCMODE | O_CREAT | O_TRUNC)) objection = files;
        break;
    case SYS_prlimit64:
        if (args[2]) objection = "it changes its limits";
        break;
    case SYS_fcntl:
        if (args[1] > F_GETFL && args[1] != F_DUPFD_CLOEXEC) objection = "it changes a stream";
        break;
    case SYS_clone: case CLONE3: case SYS_fork: case SYS_vfork: case SYS_execve:
        objection = "it starts a thread or a process";
        break;
    case SYS_kill: case SYS_alarm: case SYS_setitimer: case SYS_timer_create:
        objection = signals;
        break;
    default:
        objection = "it makes an unusual system call";
    }
    if (objection) give_up(objection);
    return call(number, args[0], args[1], args[2], args[3], args[4], args[5]);
}

static void add_step(struct sock_fprog *program, int code, uint32_t value, int yes, int no) {
    program->filter[program->len++] = (struct sock_filter){code, yes, no, value};
}

static void install_filter(void) {
    static const short harmless[] = {
        SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_lseek, SYS_close, SYS_dup,
        SYS_dup2, SYS_dup3, SYS_ioctl, SYS_poll, SYS_fstat, SYS_newfstatat, SYS_stat, SYS_lstat, STATX,
        SYS_access, SYS_faccessat, FACCESSAT2, SYS_readlink, SYS_readlinkat, SYS_getcwd,
        SYS_getdents64, SYS_getrandom, SYS_futex, SYS_nanosleep, SYS_clock_nanosleep,
        SYS_clock_getres, SYS_sched_yield, SYS_sched_getaffinity,
        SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrlimit,
        SYS_uname, SYS_sysinfo, SYS_rt_sigreturn};
    enum { LOAD = BPF_LD | BPF_W | BPF_ABS, IF_EQUAL = BPF_JMP | BPF_JEQ | BPF_K };
    uint64_t own = (uint64_t)own_call_return;
    int caller = offsetof(struct seccomp_data, instruction_pointer), count = COUNT(harmless);
    struct sock_fprog program = {0, (struct sock_filter *)self->buffer};
    add_step(&program, LOAD, offsetof(struct seccomp_data, arch), 0, 0);
    add_step(&program, IF_EQUAL, AUDIT_ARCH_X86_64, 1, 0);
    add_step(&program, BPF_RET, SECCOMP_RET_KILL, 0, 0);
    add_step(&program, LOAD, offsetof(struct seccomp_data, nr), 0, 0);
    for (int i = 0; i < count; i++) add_step(&program, IF_EQUAL, harmless[i], count - i + 3, 0);
    add_step(&program, LOAD, caller, 0, 0);
    add_step(&program, IF_EQUAL, own, 0, 3);
    add_step(&program, LOAD, caller + 4, 0, 0);
    add_step(&program, IF_EQUAL, own >> 32, 0, 1);
    add_step(&program, BPF_RET, SECCOMP_RET_ALLOW, 0, 0);
    add_step(&program, BPF_RET, SECCOMP_RET_TRAP, 0, 0);
    needed(call(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1));
    needed(call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program));
}
