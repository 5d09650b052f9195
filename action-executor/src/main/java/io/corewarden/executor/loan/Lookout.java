package io.corewarden.executor.loan;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.scheduler.Listing;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Watches the open loans through the polls that are made anyway, and wakes those on whose node something changed. A
 * listing may be stale, so it is only ever a reason to look.
 */
final class Lookout {

    private static final Duration WITH_POLLS = Machine.RENEWAL;
    private static final Duration WITHOUT_POLLS = Duration.ofSeconds(15);

    /** A job's CPUs on one node. */
    private record Tenant(Job job, Job.Run run, int cpus) {}

    private final Book book;
    private final Clock clock;
    private Instant lastListing = Instant.MIN;

    Lookout(Book book, Clock clock) {
        this.book = book;
        this.clock = clock;
    }

    /** How long a loan that waits for nothing is left alone. */
    Duration routinePause() {
        return clock.instant().minus(WITH_POLLS).isBefore(lastListing) ? WITH_POLLS : WITHOUT_POLLS;
    }

    void read(Listing listing) {
        lastListing = clock.instant();
        List<Account> loans = book.all();
        Map<String, List<Tenant>> tenants = new HashMap<>();
        loans.forEach(loan -> tenants.put(loan.node(), new ArrayList<>()));
        for (Job job : listing.jobs()) {
            Job.Run run = job.run();
            if (run != null) {
                for (Job.Placement placement : run.placements()) {
                    List<Tenant> here = tenants.get(NodeNames.canonical(placement.node()));
                    if (here != null) {
                        here.add(new Tenant(job, run, placement.cpus()));
                    }
                }
            }
        }
        for (Account loan : loans) {
            List<Tenant> here = tenants.getOrDefault(loan.node(), List.of());
            Set<String> seen = new HashSet<>();
            here.forEach(tenant -> seen.add(tenant.job().id() + " "
                    + tenant.run().id() + " " + tenant.job().state()));
            if (!seen.equals(loan.lastSeen) || !showsItsBorrower(loan, here)) {
                loan.lastSeen = seen;
                loan.wake();
            }
            if (loan.stage() == Stage.WAITING) {
                loan.intruder = intruder(loan, here, listing).orElse(null);
            }
        }
    }

    /** A borrower can come and go between two polls, and leave the node looking as it did. */
    private static boolean showsItsBorrower(Account loan, List<Tenant> here) {
        return loan.stage() != Stage.RUNNING
                || here.stream().anyMatch(tenant -> tenant.job().id().equals(loan.borrower()));
    }

    /** On a wide node others rightly start beside a loan. One intrudes only if the borrower no longer fits. */
    private Optional<String> intruder(Account loan, List<Tenant> here, Listing listing) {
        List<Tenant> running = here.stream()
                .filter(tenant -> tenant.job().state() == JobState.RUNNING)
                .toList();
        if (running.stream().anyMatch(tenant -> loan.involves(tenant.job().id()))) {
            return Optional.empty();
        }
        int wanted = listing.jobs().stream()
                .filter(job -> job.id().equals(loan.borrower()) && job.state() == JobState.QUEUED)
                .mapToInt(Job::cpus)
                .sum();
        int capacity = listing.nodes().stream()
                .filter(node -> NodeNames.canonical(node.name()).equals(loan.node()))
                .mapToInt(Node::cpus)
                .max()
                .orElse(Integer.MAX_VALUE);
        if (wanted == 0 || running.stream().mapToInt(Tenant::cpus).sum() + wanted <= capacity) {
            return Optional.empty();
        }
        Instant opened = loan.state.opened().truncatedTo(ChronoUnit.SECONDS);
        return running.stream()
                .filter(tenant -> !tenant.run().started().isBefore(opened))
                .map(tenant -> tenant.job().id())
                .filter(job -> book.involving(job).isEmpty())
                .findFirst();
    }
}
