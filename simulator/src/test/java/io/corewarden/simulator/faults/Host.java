package io.corewarden.simulator.faults;

import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.Lender.Deal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A node, with what Corewarden has put on it. Only a fence keeps other jobs off the CPUs that we free. */
final class Host {

    static final int CPUS = 4;
    static final long MEMORY_BYTES = 16L << 30;

    /** A loan's mark. It outlives a fence that an admin has lifted. */
    static final class Lent {
        final Deal deal;
        boolean fenced = true;
        boolean opening = true;
        boolean admitted;

        Lent(Deal deal) {
            this.deal = deal;
        }
    }

    final String name;
    final Map<String, Lent> loans = new LinkedHashMap<>();
    int advertised = CPUS;
    boolean fenced;
    boolean drained;
    boolean vanished;

    Host(String name) {
        this.name = name;
    }

    boolean isFenced() {
        return fenced || loans.values().stream().anyMatch(loan -> loan.fenced);
    }

    boolean admits(TrueJob job) {
        return loans.values().stream()
                .anyMatch(loan -> loan.admitted && loan.deal.borrower().equals(job.id));
    }

    Node listed() {
        return new Node(name, advertised, !drained, List.of("batch"))
                .with(new Capacity(Capacity.GRID_ENGINE, CPUS, CPUS, MEMORY_BYTES, List.of()));
    }
}
