package io.corewarden.agent.measure;

import io.corewarden.agent.attribution.Owner;
import io.corewarden.agent.attribution.UserNames;
import io.corewarden.agent.attribution.Verdict;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One claim in the making: the sum of one owner's processes over one interval. */
final class Tally {

    /** Less than this share of a claim's CPU, or of one CPU, is too little for its waiting to matter. */
    private static final double UNSAMPLED_SHARE = 0.1;

    private static final double UNSAMPLED_CPUS = 0.05;

    final Owner owner;
    final List<Tracked> active = new ArrayList<>();
    private @Nullable String user;
    private Evidence evidence = Evidence.EVIDENCE_NONE;
    private long usedMicros;
    private long waitMicros;
    private long unsampledMicros;
    private long residentPages;
    private int processes;
    private int threads;

    Tally(Owner owner) {
        this.owner = owner;
    }

    void add(Tracked process, UserNames names) {
        addUnread(process.pid, names);
        evidence = Verdict.stronger(evidence, process.verdict().evidence());
        usedMicros += process.usedMicros();
        waitMicros += process.waitMicros;
        unsampledMicros += process.unsampledMicros();
        residentPages += process.stat.residentPages();
        threads += process.stat.threads();
        if (process.usedMicros() + process.waitMicros > 0) {
            active.add(process);
        }
    }

    void addUnread(int pid, UserNames names) {
        processes++;
        if (user == null && owner.uid() != Owner.NO_UID) {
            user = names.find(owner.uid(), pid);
        }
    }

    void absorb(Tally other) {
        active.addAll(other.active);
        usedMicros += other.usedMicros;
        waitMicros += other.waitMicros;
        residentPages += other.residentPages;
        processes += other.processes;
        threads += other.threads;
    }

    /** Whether schedstat missed so much that demand must come from the runnable count. */
    boolean isPoorlySampled(long elapsedMicros) {
        // A starved claim uses next to nothing, and then the waiting that was seen shows that there is more.
        return unsampledMicros > 0
                && unsampledMicros >= UNSAMPLED_SHARE * usedMicros
                && unsampledMicros + waitMicros >= UNSAMPLED_CPUS * elapsedMicros;
    }

    /** Raises demand to an estimate, and shows the rise on the processes whose waiting was missed. */
    void raiseDemandTo(long estimateMicros) {
        long missed = estimateMicros - demandMicros();
        if (missed > 0) {
            waitMicros += missed;
            for (Tracked process : active) {
                process.waitMicros += (long) ((double) missed * process.unsampledMicros() / unsampledMicros);
            }
        }
    }

    long demandMicros() {
        return usedMicros + waitMicros;
    }

    boolean isNamedByScheduler() {
        return owner.hasJob() && evidence != Evidence.EVIDENCE_ENVIRONMENT;
    }

    Claim toClaim(long pageKib) {
        return Claim.newBuilder()
                .setJob(owner.job())
                .setUid(owner.uid())
                .setUser(user == null ? Integer.toUnsignedString(owner.uid()) : user)
                .setEvidence(evidence)
                .setObscure(owner.obscure())
                .setUsedMicros(usedMicros)
                .setDemandMicros(demandMicros())
                .setResidentKib(residentPages * pageKib)
                .setProcesses(processes)
                .setThreads(threads)
                .build();
    }
}
