package io.corewarden.simulator.scenario;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.text.Durations;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.simulator.Setup;
import io.corewarden.simulator.SimulatedCluster;
import io.corewarden.simulator.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Plays one scenario under a site's settings. */
public final class Rehearsal {

    private static final int MAX_REFUSALS = 20;

    private record Cue(Duration at, Runnable action) {}

    private final Scenario scenario;
    private final SimulatedCluster cluster;
    private final List<Cue> cues = new ArrayList<>();
    private final Map<String, String> jobNames = new HashMap<>();

    private Rehearsal(Scenario scenario, SimulatedCluster cluster) {
        this.scenario = scenario;
        this.cluster = cluster;
    }

    public static Verdict of(
            Scenario scenario, EngineSettings engine, AggregatorSettings usage, ExecutorSettings executor) {
        Setup setup = new Setup(scenario.start(), usage, executor, false);
        return new Rehearsal(scenario, new SimulatedCluster(engine, setup)).play();
    }

    private Verdict play() {
        scenario.nodes().forEach(this::add);
        scenario.jobs().forEach(this::add);
        cues.sort(Comparator.comparing(Cue::at));
        for (Cue cue : cues) {
            advanceTo(cue.at());
            cue.action().run();
        }
        advanceTo(scenario.length());
        List<Event> timeline = Pairing.of(
                scenario.expected(),
                cluster.decisions().stream().map(this::event).toList());
        List<String> failures = cluster.services().policyFailures();
        boolean passed = failures.isEmpty() && timeline.stream().allMatch(event -> event.kind() == Event.Kind.EXPECTED);
        return new Verdict(scenario.name(), passed, timeline, failures, refusals());
    }

    private void add(Scenario.Node node) {
        cluster.withNode(node.name(), node.cpus(), 1, node.memoryBytes());
        for (Scenario.Silence silence : node.silences()) {
            cues.add(new Cue(silence.from(), () -> cluster.setSilent(node.name(), true)));
            cues.add(new Cue(silence.to(), () -> cluster.setSilent(node.name(), false)));
        }
    }

    private void add(Scenario.Job job) {
        List<String> ids = new ArrayList<>();
        cues.add(new Cue(job.submit(), () -> {
            Workload first =
                    Objects.requireNonNull(job.usage().floorEntry(job.submit())).getValue();
            for (int copy = 0; copy < job.count(); copy++) {
                String id = cluster.submit(job.user(), job.name(), job.cpus(), first);
                cluster.queue().file(id, job.queue(), job.group(), job.account());
                jobNames.put(id, job.name());
                ids.add(id);
            }
        }));
        job.usage()
                .forEach((from, workload) ->
                        cues.add(new Cue(from, () -> ids.forEach(id -> cluster.change(id, workload)))));
        if (job.end() != null) {
            cues.add(new Cue(job.end(), () -> ids.forEach(cluster.queue()::finish)));
        }
    }

    private void advanceTo(Duration time) {
        cluster.advance(time.minus(since(cluster.now())));
    }

    private Duration since(Instant time) {
        return Duration.between(scenario.start(), time);
    }

    private Event event(Decision decision) {
        Subject subject = named(decision.subject());
        return new Event(
                Event.Kind.UNEXPECTED,
                since(decision.time()).toSeconds(),
                decision.policy(),
                decision.action(),
                subject.job(),
                subject.user(),
                subject.node(),
                decision.reason());
    }

    private Subject named(Subject subject) {
        return new Subject(jobNames.get(subject.job()), null, subject.user(), subject.node());
    }

    /** The first of each rail for each policy and subject. */
    private List<String> refusals() {
        Set<List<Object>> seen = new HashSet<>();
        List<String> sentences = new ArrayList<>();
        for (Refusal refusal : cluster.refusals()) {
            Subject subject = named(refusal.subject());
            if (sentences.size() < MAX_REFUSALS && seen.add(List.of(refusal.policy(), subject, refusal.rail()))) {
                sentences.add("At %s, %s did not act on %s: %s"
                        .formatted(
                                Durations.format(since(refusal.time())),
                                refusal.policy(),
                                subject.describe(),
                                refusal.reason()));
            }
        }
        return sentences;
    }
}
