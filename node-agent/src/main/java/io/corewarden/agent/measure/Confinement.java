package io.corewarden.agent.measure;

import io.corewarden.agent.proc.Fields;
import io.corewarden.agent.proc.Host;
import io.corewarden.agent.proc.ProcFs;
import java.time.Duration;
import java.util.BitSet;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many CPUs a cpuset or an affinity leaves to the scheduler's daemon, and so to the jobs that it starts. */
final class Confinement {

    private static final String SLURMD = "slurmd";
    private static final Set<String> DAEMONS = Set.of("pbs_mom", "sge_execd", SLURMD);
    private static final Pattern ALLOWED = Pattern.compile("\nCpus_allowed_list:\\s*([\\d,-]+)");
    private static final long KEPT_NANOS = Duration.ofMinutes(1).toNanos();

    private final ProcFs proc;
    private final ProcessTable table;
    private final LongSupplier nanos;
    private BitSet surveyed = new BitSet();
    private long surveyedAtNanos;
    private int allowed;

    Confinement(ProcFs proc, ProcessTable table, LongSupplier nanos) {
        this.proc = proc;
        this.table = table;
        this.nanos = nanos;
    }

    /** Zero where no daemon runs. */
    int allowedAmong(BitSet online) {
        long now = nanos.getAsLong();
        if (!online.equals(surveyed) || now - surveyedAtNanos >= KEPT_NANOS) {
            surveyed = online;
            surveyedAtNanos = now;
            BitSet cpus = ofDaemons();
            cpus.and(online);
            allowed = cpus.cardinality();
        }
        return allowed;
    }

    private BitSet ofDaemons() {
        BitSet cpus = new BitSet();
        for (Tracked process : table.parentsFirst()) {
            String name = process.stat.name();
            String status = DAEMONS.contains(name) ? status(process.pid) : "";
            if (Fields.numberAfter(status, "\nUid:", -1) == 0) {
                cpus.or(allowedIn(status));
                if (name.equals(SLURMD)) {
                    // slurmd can keep itself to a few cores on purpose, while its jobs get the rest.
                    cpus.or(allowedIn(status(1)));
                }
            }
        }
        return cpus;
    }

    private String status(int pid) {
        return proc.textOrEmpty(proc.resolve(pid + "/status"));
    }

    private static BitSet allowedIn(String status) {
        Matcher list = ALLOWED.matcher(status);
        return Host.cpuList(list.find() ? list.group(1) : "");
    }
}
