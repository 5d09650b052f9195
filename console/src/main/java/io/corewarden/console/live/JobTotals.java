package io.corewarden.console.live;

import io.corewarden.bus.state.Job;

/** How many jobs are in each state, and their CPUs. Those that wait are queued or held. */
public final class JobTotals {
    private int running;
    private int suspended;
    private int waiting;
    private long runningCpus;
    private long suspendedCpus;
    private long waitingCpus;

    void count(Job job, int sign) {
        long cpus = (long) sign * job.cpus();
        switch (job.state()) {
            case RUNNING -> {
                running += sign;
                runningCpus += cpus;
            }
            case SUSPENDED -> {
                suspended += sign;
                suspendedCpus += cpus;
            }
            case QUEUED, HELD -> {
                waiting += sign;
                waitingCpus += cpus;
            }
            case OTHER -> {}
        }
    }

    public int running() {
        return running;
    }

    public int suspended() {
        return suspended;
    }

    public int waiting() {
        return waiting;
    }

    public long runningCpus() {
        return runningCpus;
    }

    public long suspendedCpus() {
        return suspendedCpus;
    }

    public long waitingCpus() {
        return waitingCpus;
    }
}
