/*
 * One job's share of a crowded node: PROCESSES children, of which ACTIVE work in every interval.
 *
 *   crowd NAME PROCESSES ACTIVE IDLE_THREADS INTERVAL_MS REPLACE_MS
 *
 * An active process has 4 threads, which burn just enough to move its CPU time by a tick. They run at the lowest
 * priority, so where the CPUs cannot give that much they stay runnable, and are active all the same. Unless REPLACE_MS
 * is 0, that often a child is killed and another takes its place. It prints "ready", and ends when its input does.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ACTIVE_THREADS = 4, BURSTS = 5, STACK_BYTES = 128 * 1024 };

/* Four bursts of the five make a tick, so it does not matter where a sweep falls. */
static const long long BURST_NANOS = 2700000 / ACTIVE_THREADS;

static long long burst_period;

static long long nanos(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void *work(void *unused) {
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    long long due = 0;
    for (long long next = nanos(CLOCK_MONOTONIC);; next += burst_period) {
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){next / 1000000000, next % 1000000000}, NULL);
        for (due += BURST_NANOS; nanos(CLOCK_THREAD_CPUTIME_ID) < due;) {
            for (volatile int spin = 0; spin < 20000; spin++) {
            }
        }
    }
    return unused;
}

static void *rest(void *unused) {
    for (;;) {
        pause();
    }
    return unused;
}

/* The child closes its copy of the descriptor `started` once it has all its threads. */
static pid_t spawn(int active, int idle_threads, int started) {
    pid_t child = fork();
    if (child < 0) {
        err(1, "fork");
    }
    if (child > 0) {
        return child;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    void *(*life)(void *) = active ? work : rest;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK_BYTES);
    for (int i = 1; i < (active ? ACTIVE_THREADS : idle_threads); i++) {
        pthread_t thread;
        if (pthread_create(&thread, &small, life, NULL) != 0) {
            errx(1, "no more threads may be started");
        }
    }
    close(started);
    life(NULL);
    return 0;
}

/* Where Linux shares CPUs by session first, a thread's own priority counts only inside its session. */
static void set_session_nice(const char *nice) {
    int file = open("/proc/self/autogroup", O_WRONLY);
    if (file >= 0) {
        /* An ordinary user may do this ten times a second. */
        for (int tries = 0; tries < 20 && write(file, nice, strlen(nice)) < 0; tries++) {
            usleep(110000);
        }
        close(file);
    }
}

int main(int argc, char **argv) {
    if (argc != 7) {
        errx(2, "usage: crowd NAME PROCESSES ACTIVE IDLE_THREADS INTERVAL_MS REPLACE_MS");
    }
    int processes = atoi(argv[2]), active = atoi(argv[3]), idle_threads = atoi(argv[4]), replace_ms = atoi(argv[6]);
    burst_period = atoll(argv[5]) * 1000000 / BURSTS;
    pid_t *children = calloc(processes, sizeof *children);
    int started[2];
    if (children == NULL || pipe(started) < 0) {
        err(1, "start");
    }
    prctl(PR_SET_NAME, argv[1]);
    setsid();
    for (int i = processes - 1; i >= 0; i--) {
        children[i] = spawn(i < active, idle_threads, started[1]);
    }
    close(started[1]);
    if (read(started[0], &(char){0}, 1) != 0 || waitpid(-1, NULL, WNOHANG) != 0) {
        errx(1, "a child did not start");
    }
    set_session_nice("19");
    puts("ready");
    fflush(stdout);

    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    for (int turn = 0; poll(&input, 1, replace_ms > 0 ? replace_ms : -1) == 0; turn = (turn + 1) % processes) {
        pid_t old = children[turn];
        children[turn] = spawn(turn < active, idle_threads, -1);
        kill(old, SIGKILL);
        while (waitpid(-1, NULL, WNOHANG) > 0) {
        }
    }

    set_session_nice("0");
    for (int i = 0; i < processes; i++) {
        kill(children[i], SIGKILL);
    }
    while (wait(NULL) > 0) {
    }
    return 0;
}
