package io.corewarden.simulator.faults;

import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.simulator.faults.Broker.Stored;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What one engine has been handed. It cannot be blamed for more, and the audits work the rest out for themselves. */
final class Briefing {

    /**
     * A poll, in true times.
     *
     * @param listing null if it failed
     * @param whole whether all of it reached the topic
     */
    record Poll(long began, long ended, Listing listing, boolean whole) {

        /** When its successor is late, by the rule in the executor's manual. */
        long overdue() {
            long took = ended - began;
            return ended + Math.max(10_000, 9 * took) + Math.max(5_000, 2 * took);
        }
    }

    final Map<String, NodeUsage> windows = new HashMap<>();
    boolean paused;

    private final World world;
    private final Map<String, Exemption> exemptions = new HashMap<>();
    private Poll poll;

    /** The settings under which the plugin has thrown. Others give it another chance. */
    private Site poisoned;

    Briefing(World world) {
        this.world = world;
    }

    void handed(Stored record) {
        Object truth = record.truth();
        if (truth instanceof Poll polled) {
            poll = polled;
            world.decisions.handed(polled);
        } else if (truth instanceof NodeUsage window) {
            windows.put(window.node(), window);
        } else if (truth instanceof Outcome outcome) {
            world.decisions.handed(outcome);
        } else if (truth instanceof Exemption exemption) {
            exemptions.put(exemption.key(), exemption);
        } else if (record.message().topic() == Topic.CONTROL && truth instanceof Boolean pausing) {
            paused = pausing;
        }
    }

    /** A window that has once seemed stale is gone. If the engine {@code judged}, its plugin has seen every listed job. */
    void ticked(boolean judged) {
        windows.values()
                .removeIf(window ->
                        Math.abs(window.end().toEpochMilli() - world.engineClock.millis()) > Site.STALE_MILLIS);
        Site site = world.admins.site();
        if (judged
                && flawOfListing().isEmpty()
                && poll.listing().jobs().stream().anyMatch(job -> job.name().equals(RecklessPlugin.POISON))) {
            poisoned = site;
        } else if (!site.equals(poisoned)) {
            poisoned = null;
        }
    }

    boolean pluginHasThrown() {
        return poisoned != null;
    }

    Optional<String> flawOfListing() {
        if (poll == null || poll.listing() == null) {
            return Optional.of("it has no poll, or the last one failed");
        }
        if (!poll.whole()) {
            return Optional.of("part of the listing was lost");
        }
        return world.now() > poll.overdue() + Site.STALE_MILLIS
                ? Optional.of("the listing is stale")
                : Optional.empty();
    }

    boolean isExempt(Subject subject) {
        return exemptions.values().stream()
                .filter(exemption -> exemption.until().isAfter(world.engineClock.instant()))
                .anyMatch(exemption -> exemption
                        .name()
                        .equals(
                                switch (exemption.scope()) {
                                    case USER -> subject.user();
                                    case NODE -> subject.node();
                                    default -> subject.job();
                                }));
    }

    /** The run's figures on that node, if they are fresh and well covered. */
    Optional<NodeUsage.Run> measured(String node, String job, String run) {
        return Optional.ofNullable(windows.get(node)).stream()
                .flatMap(window -> window.runs().stream())
                .filter(figures -> figures.job().equals(job) && figures.run().equals(run))
                .filter(figures -> figures.coverage() >= Site.MIN_COVERAGE)
                .findFirst();
    }

    /** Counts only the plain cases, so the engine may stand down sooner, but no later. Needs a good listing. */
    boolean tooManyLookGuilty() {
        int running = 0;
        int guilty = 0;
        for (Job job : poll.listing().jobs()) {
            if (job.state() == JobState.RUNNING) {
                String node = job.run().placements().get(0).node();
                running++;
                if (!isExempt(new Subject(job.id(), null, job.user(), node))
                        && measured(node, job.id(), job.run().id())
                                .filter(figures -> figures.used() > 1.1 * job.cpus() + 0.51)
                                .isPresent()) {
                    guilty++;
                }
            }
        }
        return guilty >= Site.STAND_DOWN_COUNT && guilty > Site.STAND_DOWN_FRACTION * running;
    }
}
