package io.corewarden.console.pages.view;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.Status;
import io.corewarden.console.answer.UserSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sentence at the top of a page, which answers its question. */
public record Answer(Tone tone, String text) {

    private static final int HEADLINE_LENGTH = 110;

    /** As many whole sentences as make a headline, and at least one. */
    public String lead() {
        if (text.length() <= HEADLINE_LENGTH) {
            return text;
        }
        int stop = text.lastIndexOf(". ", HEADLINE_LENGTH);
        stop = stop < 0 ? text.indexOf(". ") : stop;
        return stop < 0 ? text : text.substring(0, stop + 1);
    }

    public String sequel() {
        return text.substring(lead().length()).strip();
    }

    /** Is all well? */
    public static Answer overview(Status status) {
        if (status.loading()) {
            return new Answer(Tone.PLAIN, "Not known yet: the console is still reading the bus.");
        }
        List<String> grave = new ArrayList<>(stages(status, Health.DOWN, "is down", "are down"));
        if (status.standingDown() != null) {
            grave.add("Corewarden is standing down");
        }
        if (!grave.isEmpty()) {
            return new Answer(Tone.BAD, "No: " + Say.all(grave) + ".");
        }
        List<String> concerns = concerns(status);
        if (!concerns.isEmpty()) {
            return new Answer(Tone.WARN, "Not quite: " + Say.all(concerns) + ".");
        }
        return new Answer(Tone.GOOD, "Yes: every stage works, no node is silent and no finding is open.");
    }

    private static List<String> concerns(Status status) {
        List<String> concerns = new ArrayList<>();
        if (status.openFindings() > 0) {
            concerns.add(are(status.openFindings(), "finding", "open"));
        }
        if (status.nodes().silent() > 0) {
            concerns.add(are(status.nodes().silent(), "node", "silent"));
        }
        concerns.addAll(stages(status, Health.WARNING, "needs a look", "need a look"));
        if (status.nodes().silent() > 0) {
            concerns.remove("the agents need a look");
        }
        status.policies().stream()
                .filter(policy -> policy.problem() != null)
                .forEach(policy -> concerns.add("the policy " + policy.name() + " does not work"));
        if (status.paused() != null) {
            concerns.add("all policies are paused");
        }
        return concerns;
    }

    private static List<String> stages(Status status, Health health, String singular, String plural) {
        List<String> names = status.stages().stream()
                .filter(stage -> stage.health() == health)
                .map(Status.Stage::name)
                .toList();
        if (names.isEmpty()) {
            return List.of();
        }
        boolean many = names.size() > 1 || names.contains("agents");
        return List.of("the " + Say.all(names) + " " + (many ? plural : singular));
    }

    /** Who has the cluster? {@code largest} begins with whoever runs most. */
    public static Answer shares(Frame frame, List<UserSummary> largest) {
        Status status = frame.status();
        if (!frame.listed()) {
            return new Answer(Tone.PLAIN, "Not known yet: the scheduler has not been listed.");
        }
        String capacity = Say.count(status.cpus().capacity(), "CPU");
        long most = largest.isEmpty() ? 0 : largest.get(0).runningCpus();
        if (!frame.seesAll()) {
            return new Answer(
                    Tone.PLAIN, "Your jobs hold %s of the cluster's %s.".formatted(Say.number(most), capacity));
        }
        String holder = most == 0
                ? "Nobody: no job is running."
                : "%s holds the most, %s of %s.".formatted(largest.get(0).user(), Say.number(most), capacity);
        return new Answer(
                Tone.PLAIN,
                "%s %s, and %s."
                        .formatted(
                                holder,
                                Say.capital(are(status.jobs().waiting(), "job", "waiting")),
                                are(status.openLoans(), "loan", "open")));
    }

    public static Answer user(String name, List<UserSummary> found) {
        if (found.isEmpty()) {
            return new Answer(Tone.PLAIN, "The scheduler lists no job of " + name + ".");
        }
        UserSummary user = found.get(0);
        List<String> parts = new ArrayList<>();
        parts.add(
                user.running() == 0
                        ? "no running job"
                        : Say.count(user.running(), "job") + " running on " + Say.count(user.runningCpus(), "CPU"));
        if (user.suspended() > 0) {
            parts.add(Say.number(user.suspended()) + " suspended");
        }
        if (user.waiting() > 0) {
            parts.add(Say.number(user.waiting()) + " waiting");
        }
        return new Answer(user.findings() > 0 ? Tone.WARN : Tone.PLAIN, name + " has " + Say.all(parts) + ".");
    }

    /** What happened to this job? */
    public static Answer job(JobDetail detail) {
        boolean troubled = !detail.findings().isEmpty() || detail.job().state() == JobPhase.SUSPENDED;
        return new Answer(troubled ? Tone.WARN : Tone.PLAIN, detail.verdict());
    }

    /** What is wrong with this node? */
    public static Answer node(NodeDetail detail) {
        NodeSummary node = detail.node();
        List<String> faults = new ArrayList<>();
        if (node.cpus() == null) {
            faults.add("the scheduler does not list it");
        } else if (node.state() == NodeState.UNAVAILABLE) {
            faults.add("it takes no new jobs");
        }
        if (node.state() == NodeState.SILENT) {
            faults.add(node.lastHeard() == null ? "no agent has reported from it" : "its agent has gone silent");
        }
        if (misadvertised(detail)) {
            faults.add("it advertises %s but has %d"
                    .formatted(Say.count(Objects.requireNonNull(node.cpus()), "CPU"), node.threads()));
        }
        if (node.state() == NodeState.OVERLOADED) {
            faults.add("its processes want more CPUs than it has");
        }
        double stray = Objects.requireNonNullElse(node.stray(), 0.0);
        if (stray >= 0.5) {
            faults.add("processes outside any job use " + Say.count(stray, "CPU"));
        }
        if (!detail.findings().isEmpty()) {
            faults.add(are(detail.findings().size(), "finding", "open"));
        }
        return faults.isEmpty()
                ? new Answer(Tone.GOOD, "Nothing: its agent reports, and no finding is open.")
                : new Answer(Tone.WARN, faults.stream().map(Say::capital).collect(Collectors.joining(". ", "", ".")));
    }

    /** Many sites advertise cores on purpose, so that is a fault only when a policy finds it one. */
    private static boolean misadvertised(NodeDetail detail) {
        Integer advertised = detail.node().cpus();
        Integer threads = detail.node().threads();
        NodeUsage.Hardware hardware = detail.hardware();
        if (advertised == null || threads == null || advertised.equals(threads)) {
            return false;
        }
        return hardware == null
                || hardware.cores() != advertised
                || detail.findings().stream()
                        .anyMatch(finding -> finding.policy().equals("capacity"));
    }

    /** What did it do, or would it have done? {@code newest} is the start of the list. */
    public static Answer decisions(Frame frame, List<DecisionSummary> newest, boolean searchedAll) {
        if (newest.isEmpty()) {
            String none = frame.here().filtered() ? "No decision matches these filters." : "Nothing so far.";
            return new Answer(Tone.PLAIN, searchedAll ? none : "No recent decision matches. Older ones may.");
        }
        DecisionSummary last = newest.get(0);
        return new Answer(
                Tone.PLAIN, "Most recently, %s ago, it %s.".formatted(frame.distance(last.time()), Deed.of(last)));
    }

    public static Answer decision(DecisionSummary decision) {
        Tone tone = Badge.badge(decision.result()).tone() == Tone.BAD ? Tone.BAD : Tone.PLAIN;
        return new Answer(tone, "It " + Deed.of(decision) + ".");
    }

    /** Is anything holding it back? */
    public static Answer controls(Status status) {
        String exemptions = are(status.exemptions(), "exemption", "in force");
        if (status.paused() != null) {
            return new Answer(Tone.WARN, "Yes: all policies are paused, and " + exemptions + ".");
        }
        String observing = status.mode() == Mode.OBSERVE ? " Every policy only observes." : "";
        return new Answer(Tone.PLAIN, "Policies are not paused, and " + exemptions + "." + observing);
    }

    public static Answer search(String text, @Nullable JobSummary exact, Page<?> jobs, Page<?> users, Page<?> nodes) {
        if (exact != null) {
            return new Answer(Tone.PLAIN, "%s is a job of %s.".formatted(exact.id(), exact.user()));
        }
        List<String> found = new ArrayList<>();
        addCount(found, users, "user");
        addCount(found, nodes, "node");
        addCount(found, jobs, "job");
        return new Answer(
                Tone.PLAIN, found.isEmpty() ? "Nothing matches “" + text + "”." : "Found " + Say.all(found) + ".");
    }

    private static void addCount(List<String> counts, Page<?> page, String thing) {
        if (page.total() != null && page.total() > 0) {
            counts.add(Say.count(page.total(), thing));
        }
    }

    /** The top of a list. */
    public static Answer listing(Frame frame, int total, String thing) {
        if (!frame.listed()) {
            return new Answer(Tone.PLAIN, "Not known yet: the scheduler has not been listed.");
        }
        return new Answer(
                Tone.PLAIN, Say.capital(are(total, thing, frame.here().filtered() ? "found" : "listed")) + ".");
    }

    /** {@code no loan is open}, {@code 2 loans are open}. */
    private static String are(int count, String thing, String state) {
        return (count == 0 ? "no " + thing : Say.count(count, thing)) + (count > 1 ? " are " : " is ") + state;
    }
}
