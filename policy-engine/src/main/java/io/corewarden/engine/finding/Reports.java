package io.corewarden.engine.finding;

import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.JobRun;
import io.corewarden.api.Loan;
import io.corewarden.api.Node;
import io.corewarden.api.Proposal;
import io.corewarden.api.RunLoad;
import io.corewarden.api.StrayLoad;
import io.corewarden.api.WaitingJob;
import io.corewarden.bus.decision.Subject;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one policy reported in one tick: the weightiest finding about each subject. */
public final class Reports implements Findings {

    private final Map<String, Report> bySubject = new LinkedHashMap<>();
    private final LoanDesk desk;

    public Reports(LoanDesk desk) {
        this.desk = desk;
    }

    @Override
    public Finding about(RunLoad load, String code) {
        JobRun run = load.run();
        return measured(new Subject(run.id(), run.run(), run.user(), load.node().name()), load.node(), code);
    }

    @Override
    public Finding about(JobRun run, String code) {
        List<String> nodes = run.nodes();
        Subject subject = new Subject(run.id(), run.run(), run.user(), nodes.size() == 1 ? nodes.get(0) : null);
        return new Draft(subject, null, code, this::add);
    }

    @Override
    public Finding about(StrayLoad stray, String code) {
        return measured(new Subject(null, null, stray.user(), stray.node().name()), stray.node(), code);
    }

    @Override
    public Finding about(Node node, String code) {
        return new Draft(new Subject(null, null, null, node.name()), null, code, this::add);
    }

    @Override
    public Proposal lend(WaitingJob borrower, Node node, List<JobRun> victims, String code) {
        return new LoanDraft(borrower, node.name(), victims, code, desk);
    }

    @Override
    public void noLoan(WaitingJob job, String code, String format, Object... arguments) {
        desk.noLoan(new Subject(job.id(), null, job.user(), null), code, () -> Draft.sentence(format, arguments));
    }

    @Override
    public Finding remind(Loan loan, String code) {
        return new Draft(
                new Subject(null, null, null, loan.node()), null, code, report -> desk.remind(loan.id(), report));
    }

    @Override
    public Finding recall(Loan loan, String code) {
        return new Draft(
                new Subject(null, null, null, loan.node()), null, code, report -> desk.recall(loan.id(), report));
    }

    @Override
    public Finding stopAgain(Loan loan, RunLoad victim, String code) {
        JobRun run = victim.run();
        return new Draft(
                new Subject(run.id(), run.run(), run.user(), victim.node().name()),
                Span.of(victim.node().load().orElseThrow()),
                code,
                report -> desk.stopAgain(loan.id(), report));
    }

    private Finding measured(Subject subject, Node node, String code) {
        return new Draft(subject, Span.of(node.load().orElseThrow()), code, this::add);
    }

    private void add(Report report) {
        bySubject.merge(Report.key(report.subject()), report, (first, later) -> later.outweighs(first) ? later : first);
    }

    public Collection<Report> all() {
        return bySubject.values();
    }

    public boolean mentions(Subject subject) {
        return bySubject.containsKey(Report.key(subject));
    }
}
