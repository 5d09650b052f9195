package io.corewarden.agent.measure;

import io.corewarden.agent.attribution.Attribution;
import io.corewarden.agent.attribution.UserNames;
import io.corewarden.agent.proc.Host;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.Topology;
import io.corewarden.bus.sample.Samples;
import java.io.IOException;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sweeps {@code /proc}, and makes a sample of what changed since the sweep before. Use it from one thread. */
public final class Sampler implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Sampler.class);

    /** As many as fit the launcher's heap. The waiting of any more is not measured. */
    private static final int MAX_THREADS = 32_768;

    /** A process gets its start time a moment before it is listed. */
    private static final long BIRTH_SLACK_MILLIS = 100;

    private static final long MIN_STALL_MICROS = 2_000_000;

    private final String node;
    private final ProcFs proc;
    private final Host host;
    private final Attribution attribution;
    private final LongSupplier nanos;
    private final String bootId;
    private final long pageKib;
    private final UserNames names;
    private final ProcessTable table;
    private final RunnableCounts runnable;
    private final Confinement confinement;
    private final Departures departures = new Departures();

    private boolean hasBaseline;
    private long sweptAtNanos;
    private long uptimeMillis;
    private long earlierElapsedMicros;
    private long sequence;

    public Sampler(String node, ProcFs proc, Host host, Attribution attribution, LongSupplier nanos) {
        this.node = node;
        this.proc = proc;
        this.host = host;
        this.attribution = attribution;
        this.nanos = nanos;
        this.bootId = host.bootId();
        this.pageKib = host.pageKib();
        this.names = new UserNames(proc, nanos);
        this.table = new ProcessTable(proc);
        this.runnable = new RunnableCounts(proc, table);
        this.confinement = new Confinement(proc, table, nanos);
    }

    /** Reads every total afresh and reports nothing. The next sample starts here. */
    public void baseline() throws IOException {
        hasBaseline = false;
        // A file that is read twice is kept open, and most of these threads are idle.
        table.parentsFirst().forEach(Tracked::skipThreads);
        sweptAtNanos = nanos.getAsLong();
        uptimeMillis = Math.max(uptimeMillis, host.uptimeMillis());
        read(Long.MAX_VALUE, 0, true);
        for (Tracked process : table.parentsFirst()) {
            // Nothing is known yet of who will need counting, except by their past.
            if (process.waitUnknown || process.stat.reapedTicks() > 0) {
                runnable.watch(process.owner());
            }
        }
        runnable.startInterval();
        hasBaseline = true;
    }

    /** The sample since the last sweep; empty if that interval cannot be trusted and a baseline was taken instead. */
    public Optional<NodeSample> sweep() throws IOException {
        long startNanos = nanos.getAsLong();
        long elapsedMicros = (startNanos - sweptAtNanos) / 1000;
        if (!hasBaseline || elapsedMicros < 1000) {
            baseline();
            return Optional.empty();
        }
        if (elapsedMicros > Samples.MAX_ELAPSED_MILLIS * 1000L) {
            return startOver(elapsedMicros);
        }
        hasBaseline = false; // Stays so if this sweep fails halfway.
        long sinceTicks = (uptimeMillis - BIRTH_SLACK_MILLIS) * 1000 / ProcFs.TICK_MICROS;
        sweptAtNanos = startNanos;
        uptimeMillis = Math.max(uptimeMillis + 1, host.uptimeMillis());
        long readingMicros = (read(sinceTicks, elapsedMicros, false) - startNanos) / 1000;
        if (readingMicros > Math.max(MIN_STALL_MICROS, elapsedMicros)) {
            // The processes read last would be charged for far longer than the sample says.
            return startOver(readingMicros);
        }
        NodeSample sample = assemble(elapsedMicros);
        earlierElapsedMicros = elapsedMicros;
        hasBaseline = true;
        return Optional.of(sample);
    }

    /** Whether {@link #countRunnable} has anything to do in this interval. */
    public boolean wantsRunnableCounts() {
        return runnable.isWatching();
    }

    /** Call it several times between sweeps, at irregular moments. */
    public void countRunnable() throws IOException {
        runnable.count();
    }

    private Optional<NodeSample> startOver(long stalledMicros) throws IOException {
        LOG.warn("The agent was held up for {} s. That interval is left out.", stalledMicros / 1_000_000);
        baseline();
        return Optional.empty();
    }

    /** Returns when the last CPU time was read. */
    private long read(long sinceTicks, long elapsedMicros, boolean allThreads) throws IOException {
        attribution.beginSweep();
        table.refresh(sinceTicks, departures);
        long readAtNanos = nanos.getAsLong();
        int threadsLeft = MAX_THREADS;
        for (Tracked process : table.parentsFirst()) {
            if ((allThreads || process.watchThreads()) && process.stat.threads() <= threadsLeft) {
                threadsLeft -= process.stat.threads();
                process.readThreads(proc, elapsedMicros);
            } else {
                process.skipThreads();
            }
        }
        for (Tracked process : table.parentsFirst()) {
            process.attribute(attribution);
        }
        if (!table.uidOfForbidden().isEmpty()) {
            attribution.noteDenial();
        }
        departures.settle();
        return readAtNanos;
    }

    private NodeSample assemble(long elapsedMicros) {
        Topology topology = host.topology();
        dropImpossibleReaping(topology.getOnlineThreads(), elapsedMicros);
        Claims claims = new Claims(table, names);
        for (Tally tally : claims.tallies()) {
            if (tally.isPoorlySampled(elapsedMicros)) {
                tally.raiseDemandTo((long) (runnable.mean(tally.owner) * elapsedMicros));
                runnable.watch(tally.owner);
            }
        }
        runnable.startInterval();
        Host.Memory memory = host.memory();
        NodeSample.Builder sample = NodeSample.newBuilder()
                .setFormat(Samples.FORMAT)
                .setNode(node)
                .setBootId(bootId)
                .setSequence(++sequence)
                .setUptimeMillis(uptimeMillis)
                .setElapsedMillis((int) ((elapsedMicros + 500) / 1000))
                .setMemoryTotalKib(memory.totalKib())
                .setMemoryAvailableKib(memory.availableKib())
                .setTopology(topology.toBuilder().setAllowedThreads(confinement.allowedAmong(host.onlineThreads())));
        claims.writeTo(sample, pageKib);
        return sample.build();
    }

    /** More reaped time than the node could have burnt lately is the long life of a child that was hidden from us. */
    private void dropImpossibleReaping(int cpus, long elapsedMicros) {
        long possible = cpus * (elapsedMicros + Math.max(elapsedMicros, earlierElapsedMicros));
        for (Tracked process : table.parentsFirst()) {
            if (cpus > 0 && process.reapedMicros > possible) {
                process.reapedMicros = 0;
            }
        }
    }

    @Override
    public void close() {
        table.close();
    }
}
