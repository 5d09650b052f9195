package io.corewarden.engine.finding;

import io.corewarden.api.JobRun;
import io.corewarden.api.Proposal;
import io.corewarden.api.WaitingJob;
import io.corewarden.bus.decision.Subject;
import java.time.Duration;
import java.util.List;

/** A proposal being built. */
final class LoanDraft implements Proposal {

    private final Draft draft;
    private Duration startTimeout = Duration.ofSeconds(90);
    private long memoryBytes;
    private boolean decided;

    LoanDraft(WaitingJob borrower, String node, List<JobRun> victims, String code, LoanDesk desk) {
        List<Subject> runs = victims.stream()
                .map(victim -> new Subject(victim.id(), victim.run(), victim.user(), node))
                .toList();
        this.draft = new Draft(
                new Subject(borrower.id(), null, borrower.user(), node),
                null,
                code,
                report -> decided = desk.lend(new LoanDesk.Terms(report, node, runs, startTimeout, memoryBytes)));
    }

    @Override
    public Proposal because(String format, Object... arguments) {
        draft.because(format, arguments);
        return this;
    }

    @Override
    public Proposal evidence(String name, Object value) {
        draft.evidence(name, value);
        return this;
    }

    @Override
    public Proposal startingWithin(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException("a borrower gets up to an hour to start, unlike " + timeout);
        }
        startTimeout = timeout;
        return this;
    }

    @Override
    public Proposal expectingMemory(long bytes) {
        memoryBytes = Math.max(0, bytes);
        return this;
    }

    @Override
    public boolean propose() {
        draft.report();
        return decided;
    }
}
