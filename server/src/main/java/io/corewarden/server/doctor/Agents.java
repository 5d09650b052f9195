package io.corewarden.server.doctor;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Plural;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.scheduler.Listing;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Which nodes' agents are missing, and which are out of step: in name, in release, in time, or with a twin. */
final class Agents {

    private static final String CODE = "agents";
    private static final int MAX_NODES = 200_000;

    private final Instant now;
    private final Map<String, Reports> byNode = new TreeMap<>();
    private final Set<String> refused = new TreeSet<>();

    Agents(Instant now) {
        this.now = now;
    }

    void add(Message message, Instant appended) {
        if (message.value() == null) {
            return; // An agent that has started asks the time.
        }
        if (byNode.size() + refused.size() >= MAX_NODES && !byNode.containsKey(message.key())) {
            return;
        }
        try {
            NodeSample sample = Samples.read(message);
            byNode.computeIfAbsent(message.key(), node -> new Reports(appended)).add(sample, appended);
        } catch (UnreadableRecordException e) {
            refused.add(Text.printable(message.key(), 80));
        }
    }

    boolean haveReportedFor(Duration length) {
        return byNode.values().stream().anyMatch(reports -> reports.span().compareTo(length) >= 0);
    }

    List<Check> checks(Optional<Listing> listing) {
        List<String> heard = nodes(reports -> !reports.isSilent(now));
        List<Check> checks = new ArrayList<>();
        if (listing.isPresent()) {
            compare(listing.get(), new TreeSet<>(heard), checks);
        } else {
            checks.add(Check.skipped(
                    CODE,
                    "Heard from " + Plural.count(heard.size(), "node") + ". Only the scheduler knows of the rest."));
        }
        problem(
                checks,
                "agent-release",
                refused,
                "The samples of %s cannot be read.",
                "Run the same release on the server and the agents, and upgrade the server first.");
        problem(
                checks,
                "agent-twice",
                nodes(Reports::hasTwin),
                "Several agents report as %s, or one keeps starting again.",
                "Run one agent on each node, and give each its own name with --node. If that is so, read its log.");
        problem(
                checks,
                "agent-late",
                nodes(Reports::isLate),
                "The samples of %s arrive over " + Reports.LATE.toSeconds() + "s late.",
                "Read the agent's log, and check its network. After an outage this passes by itself.");
        problem(
                checks,
                "agent-clock",
                nodes(reports -> reports.isSkewed() && !reports.hasTwin()),
                "The clock of %s has jumped, or does not keep pace with the broker's.",
                "Look for a virtual machine that was paused, or a bad clock source. If it is every node, the"
                        + " broker's clock was set.");
        wrongTimes().ifPresent(checks::add);
        return checks;
    }

    private Optional<Check> wrongTimes() {
        List<String> wrong = byNode.entrySet().stream()
                .filter(node -> node.getValue().hasWrongTime())
                .map(node -> node.getKey() + " (" + offset(node.getValue().ahead()) + ")")
                .toList();
        return wrong.isEmpty()
                ? Optional.empty()
                : Optional.of(Check.note(
                        "agent-time",
                        "The time of day differs from the broker's on " + Words.some(wrong)
                                + ". No measurement depends on it, but TLS and the scheduler's logins may.",
                        "Keep the nodes' clocks in step with NTP. If it is every node, look at the broker's."));
    }

    private static String offset(Duration ahead) {
        return Durations.format(ahead.abs().truncatedTo(ChronoUnit.SECONDS))
                + (ahead.isNegative() ? " behind" : " ahead");
    }

    private void compare(Listing listing, Set<String> heard, List<Check> checks) {
        Set<String> known = new TreeSet<>();
        Set<String> expected = new TreeSet<>();
        Set<String> away = new TreeSet<>();
        for (Node node : listing.nodes()) {
            known.add(NodeNames.canonical(node.name()));
            // An idle cloud node may not exist at present.
            if (node.available() && !node.elastic()) {
                expected.add(NodeNames.canonical(node.name()));
            }
            if (node.capacity() != null && node.capacity().shows(Capacity.Sign.OUT_OF_TOUCH)) {
                away.add(NodeNames.canonical(node.name()));
            }
        }
        for (Job job : listing.jobs()) {
            if (job.run() != null) {
                job.run().placements().forEach(on -> expected.add(NodeNames.canonical(on.node())));
            }
        }
        // Slurm gives jobs to a node that is powered down, and lists them there while it boots.
        expected.removeAll(away);
        List<String> missing = expected.stream()
                .filter(node -> !heard.contains(node) && !refused.contains(node))
                .toList();
        long reporting = expected.stream().filter(heard::contains).count();
        String tally = "Of " + Plural.count(expected.size(), "node") + " in service, " + reporting
                + (reporting == 1 ? " has" : " have") + " an agent that reports.";
        checks.add(
                missing.isEmpty()
                        ? Check.ok(CODE, tally)
                        : Check.problem(
                                CODE,
                                tally + " Missing: " + Words.some(missing) + ".",
                                "Make a credential with: corewarden enroll --out FILE. Then run on each: corewarden"
                                        + " agent --credential FILE. If it runs already, read its log."));
        List<String> unknown =
                heard.stream().filter(node -> !known.contains(node)).toList();
        if (!unknown.isEmpty()) {
            // A login node may have an agent on purpose.
            checks.add(Check.note(
                    "agent-name",
                    "The scheduler has no node by the name of " + Words.some(unknown) + ", so no job is found there.",
                    "Start the agent with --node and the scheduler's name for its node."));
        }
    }

    private List<String> nodes(Predicate<Reports> test) {
        return byNode.entrySet().stream()
                .filter(node -> test.test(node.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static void problem(List<Check> checks, String code, Collection<String> nodes, String detail, String cure) {
        if (!nodes.isEmpty()) {
            checks.add(Check.problem(code, detail.replace("%s", Words.some(nodes)), cure));
        }
    }
}
