package io.corewarden.console.model;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.index.MemoryShelf;
import io.corewarden.console.index.Past;
import io.corewarden.console.index.Shelf;
import io.corewarden.console.live.Limits;
import io.corewarden.console.live.Present;
import io.corewarden.console.live.Survey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model on a fake clock, fed the records that the services would write. */
final class Scene implements Link {
    static final Instant START = Instant.parse("2026-01-05T10:00:00Z");
    static final Duration WINDOW = Duration.ofSeconds(15);

    final Past past;
    final Present present;
    Instant now = START;
    Survey survey = Survey.NOTHING;
    String generation = "g1";
    private long offset;

    Scene() {
        this(new MemoryShelf(), new Limits(1_000, 100, 100));
    }

    Scene(Shelf shelf, Limits limits) {
        past = new Past(shelf);
        present = new Present(limits, past.listings());
    }

    Questions staff() {
        return model().questions(new Asker("admin", Asker.Role.VIEWER));
    }

    Questions seenBy(String user) {
        return model().questions(new Asker(user, Asker.Role.USER));
    }

    Steering steeredBy(String name, Asker.Role role) {
        return model().steering(new Asker(name, role));
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    void node(String name, int cpus) {
        send(new StateChange.NodeListed(generation, new Node(name, cpus, true, List.of("main"))).toMessage());
    }

    Subject job(String id, String user, JobState state, int cpus, String... nodes) {
        Job.Run run = nodes.length == 0
                ? null
                : new Job.Run(
                        "r1",
                        id,
                        START,
                        Stream.of(nodes)
                                .map(node -> new Job.Placement(node, cpus / nodes.length))
                                .toList());
        Job job = new Job(id, user + "s-job", user, null, null, null, "main", state, cpus, START, run)
                .with(run == null ? Request.ANY_NODE : null, List.of());
        send(new StateChange.JobListed(generation, job).toMessage());
        return new Subject(id, run == null ? null : "r1", user, run == null ? null : nodes[0]);
    }

    void gone(String job) {
        send(new StateChange.JobGone(job).toMessage());
    }

    void polled(@Nullable String failure) {
        send(new StateChange.Polled(generation, now, now.plusSeconds(10), 0, 0, failure).toMessage());
    }

    /** A run that was granted two CPUs, and whose program is named after its owner. */
    static NodeUsage.Run run(String job, String user, double used, double demand) {
        NodeUsage.Program program = new NodeUsage.Program(user + "s-program", 7, 4, 1, used, demand);
        return new NodeUsage.Run(job, "r1", user, 2, used, demand, 15 * used, 1 << 20, 1, List.of(program));
    }

    /** The window that ends now. */
    NodeUsage measure(String node, NodeUsage.Run... runs) {
        NodeUsage usage = new NodeUsage(
                node,
                now.minus(WINDOW),
                now,
                1,
                new NodeUsage.Hardware(4, 4, 2, 1, 8L << 30, 4L << 30),
                List.of(runs),
                0,
                0.1,
                List.of());
        send(usage.toMessage());
        survey = new Survey(now, now);
        return usage;
    }

    void engineReports() {
        List<EngineStatus.PolicyStatus> policies = Stream.of("overuse", "fair-share")
                .map(name -> new EngineStatus.PolicyStatus(
                        name, EngineStatus.Kind.BUILT_IN, Mode.OBSERVE, "notify", null, null, 0, 0))
                .toList();
        send(new EngineStatus(now, null, null, 0, policies, false, List.of()).toMessage());
    }

    void find(Subject subject, String reason) {
        send(Json.message(
                Topic.ENGINE_STATE,
                OpenFinding.TABLE + "/" + subject.describe(),
                new OpenFinding(
                        now,
                        "overuse",
                        Mode.OBSERVE,
                        subject,
                        "code",
                        reason,
                        now,
                        0,
                        false,
                        List.of(),
                        0,
                        null,
                        null,
                        false,
                        null)));
    }

    void noLoan(Subject subject, String reason) {
        send(Json.message(
                Topic.ENGINE_STATE,
                Refusal.TABLE + "/" + subject.job(),
                new Refusal(now, "fair-share", subject, Refusal.Rail.DECLINED, reason, "over-share")));
    }

    Decision decide(String id, Action action, Mode mode, Subject subject, @Nullable Loan loan) {
        Decision decision = new Decision(
                id,
                now,
                now.plusSeconds(60),
                loan == null ? "overuse" : "fair-share",
                action,
                mode,
                subject,
                "code",
                loan == null ? "It is greedy." : subject.describe() + " borrows from " + loan.victims(),
                loan == null
                        ? Map.of("topProcesses", subject.user() + "s-program")
                        : Map.of("borrower", subject.describe(), "lenders", loan.toString()),
                null,
                null,
                null,
                loan);
        send(decision.toMessage("lab"));
        return decision;
    }

    void outcome(String id, Action action, Subject subject, Outcome.Status status) {
        send(new Outcome(id, now, action, subject, status, "Done for " + subject.describe()).toMessage("lab"));
    }

    /** Alice's job 1 is suspended, so that Bob's job 2 runs. */
    void lend() {
        Subject victim = job("1", "alice", JobState.SUSPENDED, 2, "n1");
        Subject borrower = job("2", "bob", JobState.RUNNING, 2, "n1");
        Loan loan = new Loan("l1", "n1", List.of(victim));
        decide("lend", Action.LEND, Mode.ENFORCE, borrower, loan);
        outcome("lend", Action.LEND, borrower, Outcome.Status.APPLIED);
        send(new StateChange.LoanListed(generation, new OpenLoan(loan, borrower, now, OpenLoan.Phase.RUNNING))
                .toMessage());
    }

    void send(Message message) {
        try {
            present.accept(message, now);
            past.accept(message, now, offset++);
        } catch (UnreadableRecordException e) {
            throw new AssertionError(e);
        }
    }

    private Model model() {
        return new Model("lab", present, past, this, Clock.fixed(now, ZoneOffset.UTC));
    }

    @Override
    public boolean knowsPresent() {
        return true;
    }

    @Override
    public boolean knowsPast() {
        return true;
    }

    @Override
    public Optional<String> trouble() {
        return Optional.empty();
    }

    @Override
    public long unreadable() {
        return 0;
    }

    @Override
    public Survey survey() {
        return survey;
    }

    @Override
    public void write(List<Message> messages) {
        messages.forEach(this::send);
    }
}
