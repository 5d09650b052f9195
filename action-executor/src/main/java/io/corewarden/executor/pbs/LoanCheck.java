package io.corewarden.executor.pbs;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.pbs.Mark.Stopped;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** All that the scheduler would check before it started the borrower, since {@code qrun -H} checks none of it. */
record LoanCheck(Cluster cluster, Groups groups) {
    /** Before anything is touched: the borrower would fit once the victims are suspended, and they could go on after. */
    void beforeFencing(Deal deal, Host host) throws SchedulerException {
        Rules rules = cluster.rules();
        require(
                rules.releasesOnSuspension("ncpus"),
                "restrict_res_to_release_on_suspend lacks ncpus, so suspending a job frees no CPUs.");
        require(
                host.marks().all(Stopped.class).stream().allMatch(stop -> stop.loan() != null),
                host.name() + " is fenced for a timed suspension.");
        List<String> ids = deal.loan().victims().stream()
                .map(victim -> Objects.requireNonNull(victim.job()))
                .toList();
        Map<String, PbsJob> found = cluster.jobs(ids);
        List<PbsJob> victims = new ArrayList<>();
        for (Subject named : deal.loan().victims()) {
            PbsJob victim = found.get(named.job());
            if (victim == null
                    || victim.state() != JobState.RUNNING
                    || !victim.run().equals(named.run())) {
                throw new RefusedException("Job " + named.job() + " stopped running before it was needed.");
            }
            require(!victim.behindItsArray(), Suspensions.behindItsArray(victim));
            require(!victim.reserved(), "Job " + victim.id() + " runs in a reservation.");
            require(
                    victim.seats().stream()
                            .allMatch(seat -> host.vnode(seat.vnode()).isPresent()),
                    "Job " + victim.id() + " also runs on other nodes, where its CPUs could not be kept for it.");
            Optional<String> closed = rules.whyClosed(victim.queue());
            require(closed.isEmpty(), "PBS would not resume job " + victim.id() + ", since " + closed.orElse("") + ".");
            victims.add(victim);
        }
        seats(deal, host, rules, vnode -> Room.on(vnode, victims, rules.releasesOnSuspension("mem")));
    }

    /** Where the borrower goes now, as {@code qrun -H} takes it. */
    String seats(Deal deal, Host host) throws SchedulerException {
        return seats(deal, host, cluster.rules(), Room::on);
    }

    private String seats(Deal deal, Host host, Rules rules, Function<Vnode, Room> room) throws SchedulerException {
        Fences.requireInService(host);
        for (Vnode vnode : host.withCpus()) {
            require(!vnode.reserved(), vnode.name() + " has a reservation, which the borrower could run into.");
            require(!vnode.limits(), vnode.name() + " has its own limit on running jobs.");
            require(
                    !vnode.sharing().matches("(force|default)_excl.*"),
                    vnode.name() + " gives itself to one job at a time.");
        }
        PbsJob borrower = waiting(deal);
        boolean limited = Limits.existFor(borrower.queue(), rules);
        Limits limits = new Limits(rules, limited ? cluster.allJobs().jobs() : List.of(), groups::of);
        // That may have taken long, and qrun would start a job that has been held meanwhile.
        borrower = limited ? waiting(deal) : borrower;
        Request needs = new Requests(rules, limits, new Hosts(host.vnodes())).of(borrower);
        require(needs.obstacle() == null, "The borrower cannot be started: " + needs.obstacle() + ".");
        require(needs.nodes() == 1, "The borrower needs more than one node.");
        require(
                rules.queuesOf(host).contains(borrower.queue()),
                host.name() + " does not serve the queue " + borrower.queue() + ".");
        require(
                host.features().containsAll(needs.features())
                        && needs.onlyNodes().stream().allMatch(host.name()::equals),
                host.name() + " is not the kind of node that the borrower asks for.");
        return Seating.of(Requests.chunksOf(borrower, rules), host, room)
                .orElseThrow(
                        () -> new RefusedException("The borrower's CPUs or memory do not fit on " + host.name() + "."));
    }

    private PbsJob waiting(Deal deal) throws SchedulerException {
        return cluster.job(deal.borrower())
                .filter(job -> job.state() == JobState.QUEUED)
                .orElseThrow(() -> new RefusedException("The borrower is no longer waiting to start."));
    }

    private static void require(boolean holds, String otherwise) throws RefusedException {
        if (!holds) {
            throw new RefusedException(otherwise);
        }
    }
}
