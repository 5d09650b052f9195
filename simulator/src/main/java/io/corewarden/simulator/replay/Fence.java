package io.corewarden.simulator.replay;

import io.corewarden.bus.state.JobState;
import java.util.ArrayList;
import java.util.List;

/** CPUs of one host that only the jobs of one loan may use, until the loan is cleared. */
final class Fence {

    final Host host;
    final int cpus;

    /** The victims and, once it has started here, the borrower. */
    final List<ModelJob> jobs;

    Fence(Host host, int cpus, List<ModelJob> victims) {
        this.host = host;
        this.cpus = cpus;
        this.jobs = new ArrayList<>(victims);
    }

    int idleCpus() {
        int idle = cpus;
        for (ModelJob job : jobs) {
            if (job.state == JobState.RUNNING && !job.ended) {
                idle -= job.cpusOn(host);
            }
        }
        return idle;
    }
}
