package io.corewarden.simulator.replay;

import io.corewarden.bus.state.Node;
import java.util.List;

/** One of the model's like hosts. */
final class Host {

    final String name;
    final int cpus;

    /** Neither granted to a job, running or suspended, nor behind a fence. */
    int free;

    Host(String name, int cpus) {
        this.name = name;
        this.cpus = cpus;
        this.free = cpus;
    }

    Node listed() {
        return new Node(name, cpus, true, List.of(ModelJob.QUEUE));
    }
}
