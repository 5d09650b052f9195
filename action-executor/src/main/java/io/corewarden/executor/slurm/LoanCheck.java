package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.Collections;
import java.util.List;

/** Refuses a loan that cannot work. Slurm itself would take every step of it, and leave the borrower waiting. */
record LoanCheck(Client client, Configuration configuration, Waiting waiting) {

    NodeCores node(Deal deal) throws SchedulerException {
        return NodeCores.find(client, deal.loan().node(), configuration.booksMemory());
    }

    /** The borrower, if nothing but CPUs keeps it from the node. */
    SlurmJob borrower(Deal deal, Node node) throws SchedulerException {
        if (!node.available()) {
            throw new RefusedException(node.name() + " takes no jobs.");
        }
        SlurmJob borrower = client.job(deal.borrower())
                .filter(job -> job.job().state() == JobState.QUEUED)
                .orElseThrow(() -> new RefusedException("Job " + deal.borrower() + " is no longer queued."));
        requireFree(deal, borrower);
        Job job = waiting.complete(List.of(borrower.job()), List.of(borrower)).get(0);
        Request request = job.request();
        if (request == null || request.obstacle() != null) {
            throw new RefusedException("Free CPUs would not start job " + job.id()
                    + (request == null ? "." : ": " + request.obstacle() + "."));
        }
        if (!suits(node, request)) {
            throw new RefusedException("Job " + job.id() + " cannot run on " + node.name() + " alone.");
        }
        Long unbooked = node.unbookedMemoryBytes();
        if (unbooked != null && request.memoryBytes() != null && request.memoryBytes() > unbooked) {
            throw new RefusedException("Job " + job.id() + " asks for more memory than " + node.name()
                    + " has unbooked, and suspended jobs keep theirs.");
        }
        return borrower;
    }

    void victim(Deal deal, SlurmJob victim) throws RefusedException {
        requireFree(deal, victim);
        if (!victim.nodes().equals(List.of(deal.loan().node()))
                || victim.job().hazards().contains(Hazard.UNSTOPPABLE)) {
            throw new RefusedException("Job " + victim.id() + " cannot be suspended for a loan on "
                    + deal.loan().node() + ".");
        }
        if (victim.job().state() == JobState.SUSPENDED
                && !victim.marks().isOfLoan(deal.loan().id())) {
            throw new RefusedException("Job " + victim.id() + " is already suspended.");
        }
    }

    private static boolean suits(Node node, Request request) {
        return request.nodes() == 1
                && !Collections.disjoint(request.queues(), node.queues())
                && node.features().containsAll(request.features())
                && (request.onlyNodes().isEmpty() || request.onlyNodes().contains(node.name()))
                && !request.exceptNodes().contains(node.name());
    }

    private static void requireFree(Deal deal, SlurmJob job) throws RefusedException {
        if (job.marks().loan() != null && !job.marks().isOfLoan(deal.loan().id())) {
            throw new RefusedException("Job " + job.id() + " is part of another loan.");
        }
    }
}
