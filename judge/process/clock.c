/* Runs a generator, in any language and however it is linked, with the clock of clock.h.
 *
 * usage: clock all|calendar COUNT COMMAND... ARGUMENT...    (COMMAND has COUNT words)
 *
 * Programs read the time from the vDSO, with no system call. So this hides the vDSO at each exec,
 * and answers the calls that they then make. Where it may not trace, the clock stays the real one.
 */
#define _GNU_SOURCE
#include <elf.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "clock.h"

static void trace_clock_calls(int clocks) {
    enum { LOAD = BPF_LD | BPF_W | BPF_ABS, IF_EQUAL = BPF_JMP | BPF_JEQ | BPF_K };
    struct sock_filter steps[9 + ALL_CLOCKS] = {
        {LOAD, 0, 0, offsetof(struct seccomp_data, arch)},
        {IF_EQUAL, 0, clocks + 5, AUDIT_ARCH_X86_64},
        {LOAD, 0, 0, offsetof(struct seccomp_data, nr)},
        {IF_EQUAL, clocks + 4, 0, SYS_time},
        {IF_EQUAL, clocks + 3, 0, SYS_gettimeofday},
        {IF_EQUAL, 0, clocks + 1, SYS_clock_gettime},
        {LOAD, 0, 0, offsetof(struct seccomp_data, args)}};
    struct sock_fprog program = {7, steps};
    for (int i = 0; i < clocks; i++)
        steps[program.len++] = (struct sock_filter){IF_EQUAL, clocks - i, 0, CLOCK_IDS[i]};
    steps[program.len++] = (struct sock_filter){BPF_RET, 0, 0, SECCOMP_RET_ALLOW};
    steps[program.len++] = (struct sock_filter){BPF_RET, 0, 0, SECCOMP_RET_TRACE};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

static long peek(pid_t pid, long *address) { return ptrace(PTRACE_PEEKDATA, pid, address, 0); }

/* A new stack holds argc, the arguments, the environment, and then the auxiliary vector. */
static void hide_vdso(pid_t pid) {
    enum { CODE_OF_64_BITS = 0x33 };
    struct user_regs_struct r;
    if (ptrace(PTRACE_GETREGS, pid, 0, &r) || r.cs != CODE_OF_64_BITS) return;
    long *at = (long *)r.rsp + peek(pid, (long *)r.rsp) + 2;
    while (peek(pid, at++) > 0) {}
    for (long kind; (kind = peek(pid, at)) > 0; at += 2)
        if (kind == AT_SYSINFO_EHDR) ptrace(PTRACE_POKEDATA, pid, at, (long)AT_IGNORE);
}

static void answer(pid_t pid, struct seeded_clock *clock) {
    struct user_regs_struct r;
    if (ptrace(PTRACE_GETREGS, pid, 0, &r)) return;
    long now = read_seeded_clock(clock, time(NULL)), call = r.orig_rax;
    long *result = (long *)(call == SYS_clock_gettime ? r.rsi : r.rdi);
    long fraction = now % 1000000 * (call == SYS_clock_gettime ? 1000 : 1);
    if (result) ptrace(PTRACE_POKEDATA, pid, result, now / 1000000);
    if (result && call != SYS_time) ptrace(PTRACE_POKEDATA, pid, result + 1, fraction);
    r.rax = call == SYS_time ? now / 1000000 : 0;
    r.orig_rax = -1; /* the kernel then skips the call */
    ptrace(PTRACE_SETREGS, pid, 0, &r);
}

int main(int argc, char **argv) {
    struct seeded_clock clock;
    start_clock(&clock, argv + 3 + atoi(argv[2]));
    char *rerun = getenv("JUDGE_RERUN"); /* then the adapter answers, as only it knows each seed */
    pid_t child = fork(), pid;
    if (child <= 0) {
        if (!child && !ptrace(PTRACE_TRACEME, 0, 0, 0)) {
            raise(SIGSTOP);
            if (rerun) *rerun = '2';
            else trace_clock_calls(strcmp(argv[1], "all") ? CALENDAR_CLOCKS : ALL_CLOCKS);
        }
        execv(argv[3], argv + 3);
        perror(argv[3]);
        return 127;
    }
    long options = PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACECLONE |
                   PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_EXITKILL;
    int status = 0;
    while ((pid = waitpid(-1, &status, __WALL)) > 0 && (pid != child || WIFSTOPPED(status))) {
        if (!WIFSTOPPED(status)) continue;
        long event = status >> 16, signal = event ? 0 : WSTOPSIG(status);
        if (signal == SIGSTOP) ptrace(PTRACE_SETOPTIONS, pid, 0, options);
        if (event == PTRACE_EVENT_EXEC) hide_vdso(pid);
        if (event == PTRACE_EVENT_SECCOMP) answer(pid, &clock);
        ptrace(rerun && event ? PTRACE_DETACH : PTRACE_CONT, pid, 0, signal == SIGSTOP ? 0 : signal);
    }
    if (WIFSIGNALED(status)) raise(WTERMSIG(status));
    return WEXITSTATUS(status);
}
