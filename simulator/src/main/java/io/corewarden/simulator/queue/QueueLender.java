package io.corewarden.simulator.queue;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.queue.Runner.Change;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Lends as Grid Engine does. Victims keep their CPUs in the queue's books, so no queued job can take them, and a
 * fenced node starts nothing but its borrower. A node has one fence at a time.
 */
final class QueueLender implements Lender {

    private final SmallQueue queue;
    private final Map<String, Deal> marks = new LinkedHashMap<>();
    private final Map<String, Deal> fencesByNode = new HashMap<>();
    private final Set<Deal> admitted = new HashSet<>();
    boolean leaking;

    /** All of its state is guarded by the queue's lock. */
    QueueLender(SmallQueue queue) {
        this.queue = queue;
    }

    /** Whether the fences let a waiting job start on a node, and it has room there. */
    boolean letsStart(QueuedJob job, Node node, int taken) {
        Deal fence = fencesByNode.get(node.name());
        if (fence == null) {
            return taken + job.cpus <= node.cpus()
                    && fencesByNode.values().stream()
                            .noneMatch(deal -> deal.borrower().equals(job.id));
        }
        return (leaking || (admitted.contains(fence) && fence.borrower().equals(job.id)))
                && queue.running(node) + job.cpus <= node.cpus();
    }

    @Override
    public boolean fence(Deal deal) throws SchedulerException {
        synchronized (queue) {
            Node node = nodeOf(deal);
            Deal present = fencesByNode.get(node.name());
            if (present != null) {
                return present.equals(deal);
            }
            QueuedJob borrower = queue.job(deal.borrower())
                    .filter(job -> job.isWaiting() && job.canRunOn(node))
                    .orElseThrow(() ->
                            new RefusedException("job " + deal.borrower() + " could not start on " + node.name()));
            int freed = 0;
            for (Subject victim : deal.loan().victims()) {
                freed += queue.job(Objects.requireNonNull(victim.job()))
                        .map(job -> job.runningOn(node.name()))
                        .orElse(0);
            }
            if (queue.running(node) - freed + borrower.cpus > node.cpus()) {
                throw new RefusedException("the victims do not make room for job " + deal.borrower());
            }
            fencesByNode.put(node.name(), deal);
            marks.put(deal.loan().id(), deal);
            return true;
        }
    }

    @Override
    public void stop(Deal deal, String job) throws SchedulerException {
        synchronized (queue) {
            Optional<QueuedJob> found = queue.job(job).filter(QueuedJob::hasStarted);
            if (found.isPresent()) {
                queue.change(found.get().listed(), Change.SUSPENDED).suspended = true;
            }
        }
    }

    @Override
    public void admit(Deal deal) throws SchedulerException {
        synchronized (queue) {
            if (deal.equals(fencesByNode.get(nodeOf(deal).name()))) {
                admitted.add(deal);
                queue.dispatch();
            }
        }
    }

    @Override
    public void shut(Deal deal) throws SchedulerException {
        synchronized (queue) {
            fencesByNode.remove(nodeOf(deal).name(), deal);
            admitted.remove(deal);
        }
    }

    /** Behind a fence, the room that shows is the borrower's. */
    @Override
    public boolean hasRoomFor(Deal deal, String job) throws SchedulerException {
        synchronized (queue) {
            Node node = nodeOf(deal);
            int cpus = queue.job(job)
                    .filter(found -> found.suspended)
                    .map(found -> found.cpus)
                    .orElse(0);
            return cpus == 0 || (!fencesByNode.containsKey(node.name()) && queue.running(node) + cpus <= node.cpus());
        }
    }

    @Override
    public void resume(Deal deal, String job) throws SchedulerException {
        synchronized (queue) {
            Optional<QueuedJob> found = queue.job(job).filter(stopped -> stopped.suspended);
            if (found.isPresent()) {
                queue.resume(found.get().listed());
            }
        }
    }

    @Override
    public void clear(Deal deal) throws SchedulerException {
        synchronized (queue) {
            shut(deal);
            marks.remove(deal.loan().id());
        }
    }

    @Override
    public List<Deal> marked() throws SchedulerException {
        synchronized (queue) {
            queue.requireUp();
            return List.copyOf(marks.values());
        }
    }

    private Node nodeOf(Deal deal) throws SchedulerException {
        return queue.findNode(deal.loan().node())
                .orElseThrow(() ->
                        new RefusedException("there is no node " + deal.loan().node()));
    }
}
