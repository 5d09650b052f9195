package io.corewarden.executor.poll;

import io.corewarden.bus.Message;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.state.StateChange.JobGone;
import io.corewarden.bus.state.StateChange.JobListed;
import io.corewarden.bus.state.StateChange.LoanGone;
import io.corewarden.bus.state.StateChange.LoanListed;
import io.corewarden.bus.state.StateChange.NodeGone;
import io.corewarden.bus.state.StateChange.NodeListed;
import io.corewarden.bus.state.StateChange.Polled;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.poll.Allocations.Granted;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.time.SteadyClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Gives the records for each poll: the allocations and state that changed, then the marker. Call it as soon as the
 * poll ends, from one thread, and send the records in order.
 */
public final class PollPublisher {

    private static final Duration GENERATION_LIFE = Duration.ofHours(1);
    private static final Duration ALLOCATION_REPEAT = Duration.ofMinutes(1);

    /** Its commands have deadlines, so a poll that seems to have taken longer saw the clock being set. */
    private static final Duration LONGEST_POLL = Duration.ofMinutes(30);

    private record Written(Granted granted, Instant at) {}

    /** What readers hold. */
    private record View(
            Map<String, Job> jobs,
            Map<String, Node> nodes,
            Map<String, OpenLoan> loans,
            Map<String, Written> allocations) {}

    private final Clock clock;
    private final Duration interval;
    private View view = new View(Map.of(), Map.of(), Map.of(), Map.of());
    private View viewBeforeLastPoll = view;
    private List<String> problems = List.of();
    private int generations;
    private String generation;
    private Instant generationEnds = Instant.MIN;

    public PollPublisher(Clock clock, Duration pollInterval) {
        this.clock = clock;
        this.interval = pollInterval;
        this.generation = nextGeneration();
    }

    public List<Message> polled(Listing listing, Instant began) {
        Instant now = clock.instant();
        boolean everything =
                !now.isBefore(generationEnds) || SteadyClock.wasSetBack(generationEnds, now.plus(GENERATION_LIFE));
        if (everything) {
            generation = nextGeneration();
            generationEnds = now.plus(GENERATION_LIFE);
        }
        Allocations allocations = Allocations.of(listing);
        Map<String, Job> jobs = byKey(listing.jobs(), Job::id);
        Map<String, Node> nodes = byKey(listing.nodes(), Node::name);
        Map<String, OpenLoan> loans =
                byKey(listing.loans(), loan -> loan.terms().id());

        List<Message> out = new ArrayList<>();
        Map<String, Written> written = allocations(allocations.nodes(), everything, began, out);
        changes(view.nodes(), nodes, everything, node -> new NodeListed(generation, node), NodeGone::new, out);
        changes(view.jobs(), jobs, everything, job -> new JobListed(generation, job), JobGone::new, out);
        changes(view.loans(), loans, everything, loan -> new LoanListed(generation, loan), LoanGone::new, out);
        out.add(new Polled(generation, began, paceSince(began).due(now), jobs.size(), nodes.size(), null).toMessage());

        viewBeforeLastPoll = view;
        view = new View(jobs, nodes, loans, written);
        problems = new ArrayList<>(listing.problems());
        problems.addAll(allocations.problems());
        return out;
    }

    /** Only a marker, so readers keep their last view. */
    public List<Message> failed(String why, Instant began) {
        viewBeforeLastPoll = view;
        Instant due = paceSince(began).due(clock.instant());
        return List.of(new Polled(
                        generation, began, due, view.jobs().size(), view.nodes().size(), Text.printable(why, 600))
                .toMessage());
    }

    /** Says that the last records may not all have reached the bus, so that the next poll writes everything. */
    public void writeFailed() {
        view = viewBeforeLastPoll;
        beginGeneration();
    }

    /** The next poll writes everything. */
    public void beginGeneration() {
        generationEnds = Instant.MIN;
    }

    /** What the last good poll could not read or publish. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** The pace that follows from a poll which began then and has just ended. */
    public Pace paceSince(Instant began) {
        return new Pace(interval, age(began));
    }

    private Map<String, Written> allocations(
            Map<String, Granted> current, boolean everything, Instant began, List<Message> out) {
        Instant now = clock.instant();
        long age = age(began).toMillis();
        Map<String, Written> written = new HashMap<>();
        current.forEach((key, granted) -> {
            Written last = view.allocations().get(key);
            if (everything
                    || last == null
                    || !last.granted().equals(granted)
                    || !now.isBefore(last.at().plus(ALLOCATION_REPEAT))) {
                out.add(new Allocation(granted.node(), granted.cpus(), age, granted.grants()).toMessage());
                written.put(key, new Written(granted, now));
            } else {
                written.put(key, last);
            }
        });
        view.allocations().forEach((key, last) -> {
            if (!current.containsKey(key)) {
                out.add(new Allocation(last.granted().node(), 0, age, List.of()).toMessage());
            }
        });
        return written;
    }

    private static <T> void changes(
            Map<String, T> before,
            Map<String, T> after,
            boolean everything,
            Function<T, StateChange> listed,
            Function<String, StateChange> gone,
            List<Message> out) {
        after.forEach((key, value) -> {
            if (everything || !value.equals(before.get(key))) {
                out.add(listed.apply(value).toMessage());
            }
        });
        before.keySet().stream()
                .filter(key -> !after.containsKey(key))
                .forEach(key -> out.add(gone.apply(key).toMessage()));
    }

    private static <T> Map<String, T> byKey(List<T> items, Function<T, String> key) {
        Map<String, T> map = new LinkedHashMap<>();
        items.forEach(item -> map.put(key.apply(item), item));
        return map;
    }

    private Duration age(Instant began) {
        Duration age = Duration.between(began, clock.instant());
        return age.isNegative() || age.compareTo(LONGEST_POLL) > 0 ? Duration.ZERO : age;
    }

    private String nextGeneration() {
        return clock.millis() + "-" + generations++;
    }
}
