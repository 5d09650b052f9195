/*
 * The floor under the agent's cost: the reads that it makes in a sweep, and next to nothing else.
 *
 *   reader INTERVAL_MS
 *
 * It lists /proc and reads each stat, and each schedstat of the processes that ran, from descriptors that it keeps.
 * As often as the agent does, it reads the files that name a process's job. It sends nothing, and since its load is
 * fixed it does not cope with reused pids or new threads. After each sweep it prints how many processes were active.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PID = 1 << 16, MAX_THREADS = 64, RECHECK_ACTIVE_SWEEPS = 6, RECHECK_SETTLED_SWEEPS = 73 };

static struct process {
    int stat, threads, *schedstat;
    long ticks;
} processes[MAX_PID];

static char text[16 * 1024];

static int open_file(const char *format, int pid, int tid) {
    char path[64];
    snprintf(path, sizeof path, format, pid, tid);
    return open(path, O_RDONLY);
}

static int read_kept(int file) {
    ssize_t length = pread(file, text, sizeof text - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static void read_once(const char *format, int pid) {
    int file = open_file(format, pid, 0);
    read_kept(file);
    close(file);
}

static int has_run(struct process *process) {
    char *field = strrchr(text, ')') + 2;
    int runnable = *field == 'R';
    for (int i = 3; i < 14; i++) {
        field = strchr(field, ' ') + 1;
    }
    long before = process->ticks;
    process->ticks = strtol(field, &field, 10);
    process->ticks += strtol(field, NULL, 10);
    return runnable || process->ticks != before;
}

static void open_threads(int pid, struct process *process) {
    DIR *tasks = fdopendir(open_file("/proc/%d/task", pid, 0));
    process->schedstat = calloc(MAX_THREADS, sizeof(int));
    if (tasks == NULL) {
        return;
    }
    for (struct dirent *task; process->threads < MAX_THREADS && (task = readdir(tasks)) != NULL;) {
        if (atoi(task->d_name) > 0) {
            process->schedstat[process->threads++] = open_file("/proc/%d/task/%d/schedstat", pid, atoi(task->d_name));
        }
    }
    closedir(tasks);
}

static int visit(int pid, int sweep) {
    struct process *process = &processes[pid];
    if (process->stat <= 0) {
        process->stat = open_file("/proc/%d/stat", pid, 0);
    }
    if (!read_kept(process->stat)) {
        return 0;
    }
    int active = has_run(process);
    if (active && process->schedstat == NULL) {
        open_threads(pid, process);
    }
    for (int i = 0; active && i < process->threads; i++) {
        read_kept(process->schedstat[i]);
    }
    if ((sweep + pid) % (active ? RECHECK_ACTIVE_SWEEPS : RECHECK_SETTLED_SWEEPS) == 0) {
        read_once("/proc/%d/status", pid);
        read_once("/proc/%d/cgroup", pid);
        read_once("/proc/%d/environ", pid);
    }
    return active;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        errx(2, "usage: reader INTERVAL_MS");
    }
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long next = now.tv_sec * 1000000000LL + now.tv_nsec;
    for (int sweep = 0;; sweep++) {
        int active = 0;
        DIR *proc = opendir("/proc");
        for (struct dirent *entry; (entry = readdir(proc)) != NULL;) {
            int pid = atoi(entry->d_name);
            if (pid > 0 && pid < MAX_PID) {
                active += visit(pid, sweep);
            }
        }
        closedir(proc);
        read_once("/proc/uptime", 0);
        read_once("/proc/meminfo", 0);
        read_once("/sys/devices/system/cpu/online", 0);
        read_once("/sys/devices/system/cpu/present", 0);
        printf("%d\n", active);
        fflush(stdout);
        next += atoll(argv[1]) * 1000000;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){next / 1000000000, next % 1000000000}, NULL);
    }
}
