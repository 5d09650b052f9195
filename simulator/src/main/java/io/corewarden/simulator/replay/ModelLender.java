package io.corewarden.simulator.replay;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Loans in the model. As on Slurm, a victim goes on only on its own CPUs, however many others fall idle. */
final class ModelLender implements Lender {

    private final UsageQueue queue;
    private final Map<Deal, Fence> fences = new LinkedHashMap<>();

    ModelLender(UsageQueue queue) {
        this.queue = queue;
    }

    @Override
    public boolean fence(Deal deal) throws RefusedException {
        if (fences.containsKey(deal)) {
            return true;
        }
        Host host = queue.hosts.named(deal.loan().node()).orElseThrow(() -> new RefusedException("no such host"));
        ModelJob borrower = inState(deal.borrower(), JobState.QUEUED)
                .orElseThrow(() -> new RefusedException("the borrower no longer waits"));
        List<ModelJob> victims = new ArrayList<>();
        for (Subject victim : deal.loan().victims()) {
            Optional.ofNullable(victim.job()).flatMap(queue::job).ifPresent(victims::add);
        }
        if (victims.stream().anyMatch(victim -> victim.fence != null)) {
            throw new RefusedException("a victim is part of another loan");
        }
        int freed = victims.stream().mapToInt(victim -> victim.cpusOn(host)).sum();
        int fromIdle = Math.max(0, borrower.cpus() - freed);
        if (fromIdle > host.free) {
            throw new RefusedException("the borrower no longer fits");
        }
        Fence fence = new Fence(host, freed + fromIdle, victims);
        host.free -= fromIdle;
        victims.forEach(victim -> victim.fence = fence);
        fences.put(deal, fence);
        return true;
    }

    @Override
    public void stop(Deal deal, String job) {
        inState(job, JobState.RUNNING).ifPresent(queue::suspend);
    }

    @Override
    public void admit(Deal deal) {
        Fence fence = fences.get(deal);
        ModelJob borrower = inState(deal.borrower(), JobState.QUEUED).orElse(null);
        if (fence != null && borrower != null && borrower.cpus() <= fence.idleCpus()) {
            borrower.placements.put(fence.host, borrower.cpus());
            borrower.fence = fence;
            fence.jobs.add(borrower);
            queue.start(borrower);
        }
    }

    /** Admission takes no time here, so there is no way in left to shut. */
    @Override
    public void shut(Deal deal) {}

    @Override
    public boolean hasRoomFor(Deal deal, String job) {
        Fence fence = fences.get(deal);
        return fence == null
                || inState(job, JobState.SUSPENDED)
                        .map(stopped -> stopped.cpusOn(fence.host) <= fence.idleCpus())
                        .orElse(true);
    }

    @Override
    public void resume(Deal deal, String job) {
        if (!hasRoomFor(deal, job)) {
            throw new IllegalStateException("job " + job + " was resumed on CPUs that are in use");
        }
        inState(job, JobState.SUSPENDED).ifPresent(queue::resume);
    }

    @Override
    public void clear(Deal deal) {
        Fence fence = fences.remove(deal);
        if (fence != null) {
            fence.host.free += fence.idleCpus();
            fence.jobs.forEach(job -> job.fence = null);
        }
    }

    @Override
    public List<Deal> marked() {
        return List.copyOf(fences.keySet());
    }

    private Optional<ModelJob> inState(String id, JobState state) {
        return queue.job(id).filter(job -> job.state == state);
    }
}
