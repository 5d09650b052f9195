/*
 * A job whose demand is known: four lanes, each of which notes for how long it wanted a CPU.
 *
 *   known KIND SECONDS CGROUP_PROCS
 *
 *   steady   four processes that never rest
 *   bursty   four threads that work for up to 9 s, and rest for up to 14 s
 *   short    four lanes of processes that each burn 50 ms, like make -j4
 *   mixed    four lanes of processes that live from 5 ms to 10 s
 *
 * It joins the cgroup, and keeps to one CPU so that most of its demand is waiting. When the time is up it prints the
 * CPU-seconds that it wanted, and stays idle until its input ends, so that a last sweep finds all that it did.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LANES = 4 };

static const char *kind;
static double start, end;
static int reports[2];

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static double now(void) {
    return seconds(CLOCK_MONOTONIC);
}

static void burn_until(clockid_t clock, double until) {
    while (seconds(clock) < until && now() < end) {
        for (volatile int spin = 0; spin < 20000; spin++) {
        }
    }
}

static double chance(unsigned *seed) {
    return (double) rand_r(seed) / RAND_MAX;
}

/* All the lanes keep the same hours, as the threads of a solver do between its reads and writes. */
static double burst(void) {
    unsigned seed = 1;
    double wanted = 0;
    for (double from = start; from < end;) {
        struct timespec wake = {(time_t) from, (long) ((from - (time_t) from) * 1e9)};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
        double until = from + 0.2 + 8.8 * chance(&seed);
        burn_until(CLOCK_MONOTONIC, until);
        wanted += now() - from;
        from = until + 1 + 13 * chance(&seed);
    }
    return wanted;
}

static void run_children(unsigned seed) {
    while (now() < end) {
        double life = 0.005 * (1 << rand_r(&seed) % 12);
        pid_t child = fork();
        if (child < 0) {
            err(1, "fork");
        }
        if (child == 0) {
            if (strcmp(kind, "short") == 0) {
                burn_until(CLOCK_PROCESS_CPUTIME_ID, 0.05);
            } else {
                burn_until(CLOCK_MONOTONIC, now() + life);
            }
            _exit(0);
        }
        waitpid(child, NULL, 0);
    }
}

static void *lane(void *number) {
    double wanted;
    if (strcmp(kind, "bursty") == 0) {
        wanted = burst();
    } else {
        if (strcmp(kind, "steady") == 0) {
            burn_until(CLOCK_MONOTONIC, end);
        } else {
            run_children((size_t) number + 1);
        }
        wanted = now() - start;
    }
    if (write(reports[1], &wanted, sizeof wanted) < 0) {
        err(1, "report");
    }
    for (;;) {
        pause();
    }
    return NULL;
}

static void keep_to_one_cpu(void) {
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    for (int cpu = 0; CPU_COUNT(&cpus) > 1; cpu++) {
        CPU_CLR(cpu, &cpus);
    }
    sched_setaffinity(0, sizeof cpus, &cpus);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        errx(2, "usage: known KIND SECONDS CGROUP_PROCS");
    }
    if (write(open(argv[3], O_WRONLY), "0", 1) < 0 || pipe(reports) < 0) {
        err(1, "%s", argv[3]);
    }
    keep_to_one_cpu();
    kind = argv[1];
    start = now();
    end = start + atof(argv[2]);
    for (size_t i = 0; i < LANES; i++) {
        pthread_t thread;
        if (strcmp(kind, "bursty") == 0) {
            pthread_create(&thread, NULL, lane, NULL);
        } else if (fork() == 0) {
            lane((void *) i);
        }
    }
    double total = 0, wanted;
    for (int i = 0; i < LANES && read(reports[0], &wanted, sizeof wanted) > 0; i++) {
        total += wanted;
    }
    printf("%f\n", total);
    fflush(stdout);
    getchar();
    return 0;
}
