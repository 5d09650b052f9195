package io.corewarden.server.access;

import io.corewarden.bus.Message;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the services would have written of one node, where alice overuses and her job has lent its place to bob's. */
final class SmallCluster {

    static final String ALICES_JOB = "7[1].head";
    static final String BOBS_JOB = "8";
    static final String NODE = "n1";
    static final String LOAN = "loan1";
    static final String DECISION = "d0";
    /** More than an export reads at once. */
    static final int NOTICES = 600;

    private static final String CLUSTER = "default";
    private static final String GENERATION = "g";
    private static final Subject ALICE = new Subject(ALICES_JOB, "r", "alice", NODE);
    private static final Subject BOB = new Subject(BOBS_JOB, "r", "bob", NODE);
    private static final Loan TERMS = new Loan(LOAN, NODE, List.of(ALICE));

    private SmallCluster() {}

    static Message[] records(Instant now) {
        List<Message> records = new ArrayList<>();
        List.of(
                        new StateChange.NodeListed(GENERATION, new Node(NODE, 2, true, List.of("main"))),
                        new StateChange.JobListed(GENERATION, job(ALICE, JobState.SUSPENDED, now)),
                        new StateChange.JobListed(GENERATION, job(BOB, JobState.RUNNING, now)),
                        new StateChange.LoanListed(GENERATION, new OpenLoan(TERMS, BOB, now, OpenLoan.Phase.RUNNING)),
                        new StateChange.Polled(GENERATION, now, now.plusSeconds(600), 2, 1, null))
                .forEach(change -> records.add(change.toMessage()));
        for (int i = 0; i < NOTICES; i++) {
            records.add(decision("d" + i, now.minusSeconds(NOTICES - i), Action.NOTIFY, ALICE, null));
        }
        records.add(decision(LOAN, now, Action.LEND, BOB, TERMS));
        records.add(
                new Outcome(DECISION, now, Action.NOTIFY, ALICE, Outcome.Status.APPLIED, "Told.").toMessage(CLUSTER));
        return records.toArray(Message[]::new);
    }

    private static Job job(Subject whose, JobState state, Instant now) {
        Instant started = now.minusSeconds(3_600);
        return new Job(
                whose.job(),
                "work",
                whose.user(),
                null,
                null,
                null,
                "main",
                state,
                1,
                started,
                new Job.Run(whose.run(), whose.job(), started, List.of(new Job.Placement(NODE, 1))),
                null,
                List.of());
    }

    static NodeUsage usage(Instant now) {
        List<NodeUsage.Program> top = List.of(new NodeUsage.Program("solver", 100, 1, 1, 1, 2));
        return new NodeUsage(
                NODE,
                now.minusSeconds(15),
                now,
                1,
                new NodeUsage.Hardware(2, 2, 2, 1, 1 << 30, 1 << 29, 2),
                List.of(ALICE, BOB).stream()
                        .map(whose -> new NodeUsage.Run(whose.job(), "r", whose.user(), 1, 1, 2, 15, 1 << 20, 1, top))
                        .toList(),
                0,
                1,
                List.of(new NodeUsage.Stray("alice", 1000, 1, 1, top)));
    }

    private static Message decision(String id, Instant time, Action action, Subject subject, Loan loan) {
        return new Decision(
                        id,
                        time,
                        time.plusSeconds(60),
                        loan == null ? "overuse" : "fair-share",
                        action,
                        Mode.ENFORCE,
                        subject,
                        "some-code",
                        "It is about " + subject.describe() + ".",
                        Map.of("used", 1.5),
                        null,
                        null,
                        null,
                        loan)
                .toMessage(CLUSTER);
    }
}
