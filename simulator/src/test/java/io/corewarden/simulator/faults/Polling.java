package io.corewarden.simulator.faults;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.state.StateChange;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.poll.Pace;
import io.corewarden.executor.poll.PollPublisher;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The executor's polling thread. It sleeps by true time, as the real one does. */
final class Polling {

    private final World world;
    private final Set<String> keysWritten = new HashSet<>();
    private Executor executor;
    private Life life;
    private PollPublisher publisher;
    private String failure;
    private boolean busy;
    private long soonest;
    private long next;

    Polling(World world) {
        this.world = world;
    }

    void start(Executor started, Life itsLife, Duration interval) {
        executor = started;
        life = itsLife;
        publisher = new PollPublisher(world.executorClock, interval);
        failure = null;
        next = 0;
    }

    void stop() {
        executor = null;
    }

    /** Null unless the last poll failed. */
    String failure() {
        return failure;
    }

    void soon() {
        next = Math.min(next, soonest);
    }

    void step() {
        if (executor != null && !busy && world.now() >= next) {
            busy = true;
            try {
                poll(life, publisher);
            } finally {
                busy = false;
            }
        }
    }

    private void poll(Life polling, PollPublisher publishing) {
        long trueBegin = world.now();
        Instant began = world.executorClock.instant();
        Listing listing = null;
        List<Message> messages;
        try {
            listing = executor.poll();
            messages = publishing.polled(listing, began);
            failure = null;
        } catch (SchedulerException e) {
            failure = e.getMessage();
            messages = publishing.failed(failure, began);
        }
        Pace pace = publishing.paceSince(began);
        soonest = world.now() + pace.pauseAfterAction().toMillis();
        next = world.now() + pace.pause().toMillis();
        if (!write(messages, listing, trueBegin, polling)) {
            publishing.writeFailed();
        }
    }

    private boolean write(List<Message> messages, Listing listing, long began, Life polling) {
        int written = world.broker.isAway() ? 0 : messages.size();
        boolean cut = written > 0 && world.weather.strikes(Fault.WRITE_IS_CUT_SHORT, "of a poll");
        for (Message message : messages.subList(0, cut ? world.between(0, written) : written)) {
            polling.mayEnd("while publishing a poll");
            String key = message.key();
            if (key.equals(StateChange.POLL)) {
                boolean whole = listing != null
                        && listing.jobs().stream().allMatch(job -> keysWritten.contains(StateChange.JOB + job.id()));
                world.broker.write(message, new Briefing.Poll(began, world.now(), listing, whole));
            } else if (!isLost(message)) {
                keysWritten.add(key);
                world.broker.write(message);
                if (message.topic() == Topic.ALLOCATIONS && listing != null) {
                    world.usage.granted(key, listing);
                }
            }
        }
        return written > 0 && !cut;
    }

    /** As when retention takes a record before the engine has read it. */
    private boolean isLost(Message message) {
        return message.key().startsWith(StateChange.JOB)
                && !keysWritten.contains(message.key())
                && world.weather.strikes(Fault.LISTED_JOB_IS_LOST, message.key());
    }
}
