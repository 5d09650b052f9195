package io.corewarden.console.model;

import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Plural;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.Status;
import io.corewarden.console.answer.Status.Stage;
import io.corewarden.console.live.Listing;
import io.corewarden.console.live.Present;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How each stage is, judged by what it last wrote: the roles may run on other machines. */
record Stages(Present present, Link link, Status.NodeCounts nodes, Instant now) {
    static final Duration ENGINE_SILENCE = EngineStatus.EVERY.multipliedBy(6);
    private static final Duration SILENCE = Duration.ofMinutes(1);

    List<Stage> all() {
        return List.of(bus(), agents(), aggregator(), engine(), executor(), scheduler());
    }

    private Stage bus() {
        Optional<String> trouble = link.trouble();
        if (trouble.isPresent()) {
            return new Stage(Stage.BUS, Health.DOWN, null, trouble.get());
        }
        Optional<String> full = present.limitsReached()
                .map(limits -> ("Some of the cluster is left out: this heap holds %d jobs, %d nodes and %d findings or"
                                + " reasons. Raise -Xmx in COREWARDEN_JAVA_OPTS.")
                        .formatted(limits.jobs(), limits.nodes(), limits.others()));
        if (full.isPresent()) {
            return new Stage(Stage.BUS, Health.WARNING, now, full.get());
        }
        String state = link.knowsPresent() && link.knowsPast() ? "It answers." : "It answers, and is still being read.";
        long unreadable = link.unreadable();
        return new Stage(
                Stage.BUS,
                Health.OK,
                now,
                unreadable == 0
                        ? state
                        : state + " Passed over as unreadable: " + Plural.count(unreadable, "record") + ".");
    }

    private Stage agents() {
        Instant heard = link.survey().lastSample();
        if (nodes.reporting() > 0) {
            return nodes.silent() == 0
                    ? new Stage(
                            "agents", Health.OK, heard, "Measuring " + Plural.count(nodes.reporting(), "node") + ".")
                    : new Stage(
                            "agents",
                            Health.WARNING,
                            heard,
                            "Silent: %d of %s. Check their agents."
                                    .formatted(nodes.silent(), Plural.count(nodes.total(), "node")));
        }
        if (heard == null) {
            return new Stage(
                    "agents",
                    Health.WARNING,
                    null,
                    "None has reported, so nothing is measured. Run 'corewarden agent' on each node.");
        }
        if (isOlder(heard, SILENCE)) {
            return new Stage(
                    "agents",
                    Health.DOWN,
                    heard,
                    "None has reported for " + age(heard) + ". Check that they run and can reach the bus.");
        }
        return new Stage("agents", Health.OK, heard, "Samples arrive.");
    }

    private Stage aggregator() {
        Instant sample = link.survey().lastSample();
        Instant heard = link.survey().lastUsage();
        if (nodes.reporting() > 0) {
            return new Stage("aggregator", Health.OK, heard, "Usage is current.");
        }
        if (sample == null || isOlder(sample, SILENCE)) {
            return new Stage("aggregator", Health.WARNING, heard, "It gets no samples, so nothing is known of it.");
        }
        if (heard == null) {
            return new Stage(
                    "aggregator",
                    Health.WARNING,
                    null,
                    "It has written no usage yet. If that lasts a minute, check that the role aggregator runs.");
        }
        return isOlder(heard, SILENCE)
                ? new Stage(
                        "aggregator",
                        Health.DOWN,
                        heard,
                        "Samples arrive, but it has written no usage for " + age(heard) + ". " + check("aggregator"))
                : new Stage("aggregator", Health.WARNING, heard, "It is catching up: its latest usage is old.");
    }

    private Stage engine() {
        EngineStatus status = present.engine().status().orElse(null);
        Instant heard = present.engine().heard();
        if (status == null || isOlder(heard, ENGINE_SILENCE)) {
            return silent("engine", status == null ? null : heard, "nothing is decided");
        }
        if (status.standingDown() != null) {
            return new Stage("engine", Health.WARNING, heard, "It stands down: " + sentence(status.standingDown()));
        }
        for (EngineStatus.PolicyStatus policy : status.policies()) {
            String problem = policy.disabled() != null ? policy.disabled() : policy.standingDown();
            if (problem != null) {
                String how = policy.disabled() != null ? " is disabled: " : " stands down: ";
                return new Stage("engine", Health.WARNING, heard, "Policy " + policy.name() + how + sentence(problem));
            }
        }
        return new Stage("engine", Health.OK, heard, "Its policies run.");
    }

    private Stage executor() {
        Instant heard = present.listing().lastPollHeard();
        return currentPoll().isPresent()
                ? new Stage("executor", Health.OK, heard, "It polls the scheduler.")
                : silent("executor", present.listing().lastPoll().isEmpty() ? null : heard, "nothing is carried out");
    }

    private Stage scheduler() {
        Listing listing = present.listing();
        StateChange.Polled poll = currentPoll().orElse(null);
        if (poll == null) {
            return new Stage("scheduler", Health.WARNING, null, "Without the executor, nothing new is known of it.");
        }
        Instant heard = listing.lastPollHeard();
        if (poll.failure() != null) {
            return new Stage(
                    "scheduler",
                    Health.DOWN,
                    heard,
                    "The last poll failed: " + sentence(poll.failure()) + " Run 'corewarden doctor'.");
        }
        return new Stage(
                "scheduler",
                Health.OK,
                heard,
                "It lists " + Plural.count(poll.jobs(), "job") + " and " + Plural.count(poll.nodes(), "node") + ".");
    }

    /** Polls slow down on a large scheduler, so each says when the next is due. */
    private Optional<StateChange.Polled> currentPoll() {
        return present.listing()
                .lastPoll()
                .filter(poll -> !isOlder(
                        present.listing().lastPollHeard(),
                        Duration.between(poll.began(), poll.due()).plus(SILENCE)));
    }

    private Stage silent(String role, @Nullable Instant heard, String cost) {
        String silence = heard == null ? "It has not been heard from" : "It has been silent for " + age(heard);
        return new Stage(role, Health.DOWN, heard, silence + ", so " + cost + ". " + check(role));
    }

    private boolean isOlder(Instant time, Duration age) {
        return Duration.between(time, now).compareTo(age) > 0;
    }

    private String age(Instant time) {
        return Durations.roughly(Duration.between(time, now));
    }

    private static String check(String role) {
        return "Check that the role " + role + " runs, and read its log.";
    }

    static String sentence(String words) {
        return words.endsWith(".") || words.endsWith("?") ? words : words + ".";
    }
}
