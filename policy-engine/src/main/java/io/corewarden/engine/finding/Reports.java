package io.corewarden.engine.finding;

import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.JobRun;
import io.corewarden.api.Loan;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.Proposal;
import io.corewarden.api.RunLoad;
import io.corewarden.api.Standings;
import io.corewarden.api.StrayLoad;
import io.corewarden.api.WaitingJob;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.text.Text;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one policy reported in one tick: the weightiest finding about each subject. */
public final class Reports implements Findings {

    private static final Pattern GROUP = Pattern.compile("[a-z0-9][a-z0-9/-]{0,99}");
    private static final int MAX_USER_LENGTH = 255;

    private final Map<String, Report> bySubject = new LinkedHashMap<>();
    private final Set<String> unknown = new HashSet<>();
    private final Map<String, String> groupByNode = new LinkedHashMap<>();
    private final Map<String, Resize> resizes = new LinkedHashMap<>();
    private final Map<String, StandingsDraft> pools = new LinkedHashMap<>();
    private final LoanDesk desk;
    private final Runnable onDraft;
    private @Nullable Instant sharesAskedAt;

    public Reports(LoanDesk desk) {
        this(desk, () -> {});
    }

    /** {@code onDraft} is run whenever the policy begins a finding of any kind, and may throw to stop a flood. */
    public Reports(LoanDesk desk, Runnable onDraft) {
        this.desk = desk;
        this.onDraft = onDraft;
    }

    @Override
    public Finding about(RunLoad load, String code) {
        JobRun run = load.run();
        return measured(new Subject(run.id(), run.run(), run.user(), load.node().name()), load.node(), code);
    }

    @Override
    public Finding about(JobRun run, String code) {
        List<String> nodes = run.nodes();
        return about(new Subject(run.id(), run.run(), run.user(), nodes.size() == 1 ? nodes.get(0) : null), code);
    }

    @Override
    public Finding about(StrayLoad stray, String code) {
        return measured(new Subject(null, null, stray.user(), stray.node().name()), stray.node(), code);
    }

    @Override
    public Finding about(Node node, String code) {
        return about(ofNode(node.name()), code);
    }

    @Override
    public Finding about(Node node, NodeLoad load, String code) {
        return breach(ofNode(node.name()), Span.of(load), code, this::add);
    }

    @Override
    public Finding about(String group, List<Node> nodes, String code) {
        if (!GROUP.matcher(group).matches() || nodes.isEmpty()) {
            throw new IllegalArgumentException(
                    "a group has nodes, and a name of up to 100 lower-case letters, digits, hyphens and slashes, unlike '"
                            + Text.printable(group, 120) + "'");
        }
        List<String> names = nodes.stream().map(Node::name).toList();
        Subject subject = new Subject(null, null, null, names.size() == 1 ? names.get(0) : null, group);
        return breach(subject, null, code, report -> {
            add(report);
            if (!report.declined()) {
                names.forEach(name -> groupByNode.putIfAbsent(name, group));
            }
        });
    }

    /** About any subject, by the clock. */
    public Finding about(Subject subject, String code) {
        return breach(subject, null, code, this::add);
    }

    @Override
    public Finding aboutUser(String user, String code) {
        if (user.isEmpty() || user.length() > MAX_USER_LENGTH) {
            throw new IllegalArgumentException("a user's name has 1 to " + MAX_USER_LENGTH + " characters, unlike '"
                    + Text.printable(user, 120) + "'");
        }
        return about(new Subject(null, null, user, null), code);
    }

    @Override
    public Finding setCpus(Node node, int cpus, String code) {
        if (cpus < 1) {
            throw new IllegalArgumentException("a node has at least 1 CPU, unlike " + cpus);
        }
        String name = node.name();
        Decision.Cpus change = new Decision.Cpus(node.cpus(), cpus);
        return errand(ofNode(name), null, code, report -> {
            if (!report.declined() && change.from() != change.to()) {
                resizes.putIfAbsent(name, new Resize(report, name, change));
            }
        });
    }

    @Override
    public Proposal lend(WaitingJob borrower, Node node, List<JobRun> victims, String code) {
        onDraft.run();
        return new LoanDraft(borrower, node.name(), victims, code, desk);
    }

    @Override
    public boolean mayLendTo(WaitingJob borrower) {
        return desk.mayLendTo(new Subject(borrower.id(), null, borrower.user(), null));
    }

    @Override
    public void noLoan(WaitingJob job, String code, String format, Object... arguments) {
        onDraft.run();
        Draft.requireCode(code);
        desk.noLoan(new Subject(job.id(), null, job.user(), null), code, () -> Draft.sentence(format, arguments));
    }

    @Override
    public Finding remind(Loan loan, String code) {
        return errand(ofNode(loan.node()), null, code, report -> desk.remind(loan.id(), report));
    }

    @Override
    public Finding recall(Loan loan, String code) {
        return errand(ofNode(loan.node()), null, code, report -> desk.recall(loan.id(), report));
    }

    @Override
    public Finding stopAgain(Loan loan, RunLoad victim, String code) {
        JobRun run = victim.run();
        return errand(
                new Subject(run.id(), run.run(), run.user(), victim.node().name()),
                Span.of(victim.node().load().orElseThrow()),
                code,
                report -> desk.stopAgain(loan.id(), report));
    }

    @Override
    public boolean wantsStandings() {
        return sharesAskedAt != null;
    }

    @Override
    public Standings standings(String pool, long cpus) {
        onDraft.run();
        StandingsDraft draft = new StandingsDraft(pool, cpus, onDraft);
        pools.put(pool, draft);
        return draft;
    }

    private Finding measured(Subject subject, Node node, String code) {
        return breach(subject, Span.of(node.load().orElseThrow()), code, this::add);
    }

    /** A finding that climbs a ladder. */
    private Finding breach(Subject subject, @Nullable Span window, String code, Consumer<Report> destination) {
        onDraft.run();
        return new Draft(subject, window, code, destination, this::unknown);
    }

    /** One that does not. */
    private Finding errand(Subject subject, @Nullable Span window, String code, Consumer<Report> destination) {
        onDraft.run();
        return new Draft(subject, window, code, destination);
    }

    private static Subject ofNode(String name) {
        return new Subject(null, null, null, name);
    }

    private void add(Report report) {
        bySubject.merge(Report.key(report.subject()), report, (first, later) -> later.outweighs(first) ? later : first);
    }

    /** Nothing can be said of the subject, so this tick does not count as its good behaviour. */
    public void unknown(Subject subject) {
        unknown.add(Report.key(subject));
    }

    /** Call before the policy is, in a tick whose {@link #shares} are wanted. */
    public void askForShares(Instant now) {
        sharesAskedAt = now;
    }

    public List<PoolShares> shares() {
        Instant time = sharesAskedAt;
        return time == null
                ? List.of()
                : pools.values().stream().map(pool -> pool.at(time)).toList();
    }

    public Collection<Report> all() {
        return bySubject.values();
    }

    public boolean mentions(Subject subject) {
        String key = Report.key(subject);
        return bySubject.containsKey(key) || unknown.contains(key);
    }

    /** The group that each node was reported in. */
    public Map<String, String> groupByNode() {
        return Collections.unmodifiableMap(groupByNode);
    }

    public Collection<Resize> resizes() {
        return resizes.values();
    }
}
