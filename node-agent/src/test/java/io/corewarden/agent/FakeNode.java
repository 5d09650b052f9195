package io.corewarden.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.agent.attribution.Attribution;
import io.corewarden.agent.measure.Sampler;
import io.corewarden.agent.proc.Host;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A {@code /proc} and a {@code /sys} in a folder, with a clock, and a sampler that reads them. */
public final class FakeNode implements AutoCloseable {

    public static final int ALICE = 61_001;

    public enum Schedstat {
        COUNTS,
        ZEROS,
        MISSING
    }

    public Schedstat schedstat = Schedstat.COUNTS;
    public final FakeProcess init;

    /** The files opened by the last sweep. */
    public final List<String> opened = new ArrayList<>();

    /** Is told of each file just before it is opened. */
    public Consumer<String> beforeOpening = name -> {};

    private final Path root;
    private long uptimeMillis = 100_000_000;
    private ProcFs proc;
    private Sampler sampler;

    public FakeNode(Path folder) {
        root = folder.resolve("proc");
        write("sys/kernel/random/boot_id", "boot-1\n");
        write("meminfo", "MemTotal:  8000 kB\nMemFree: 1000 kB\nMemAvailable:   6000 kB\n");
        cpus("online", "0-15");
        passes(0);
        init = spawn(1, 0).named("init").uid(0);
    }

    public FakeProcess spawn(int pid) {
        return spawn(pid, 1);
    }

    FakeProcess spawn(int pid, int parentPid) {
        return new FakeProcess(this, pid, parentPid, uptimeMillis / 10);
    }

    public void startAgent() throws IOException {
        startAgent(null);
    }

    public void startAgent(String jobVariable) throws IOException {
        close();
        proc = new ProcFs(root) {
            @Override
            public Path resolve(String name) {
                opened.add(name);
                beforeOpening.accept(name);
                return super.resolve(name);
            }
        };
        Attribution attribution =
                jobVariable == null ? Attribution.bySchedulers(proc, null) : Attribution.byVariable(proc, jobVariable);
        Host host = new Host(proc, root.resolveSibling("sys"));
        sampler = new Sampler("node01", proc, host, attribution, () -> uptimeMillis * 1_000_000);
        passes(1);
        sampler.baseline();
    }

    public void passes(long seconds) {
        uptimeMillis += seconds * 1000;
        write("uptime", uptimeMillis / 1000 + ".00 5.00\n");
    }

    /** The sample that ends 5 s from now, as the aggregator reads it. */
    public NodeSample sample() throws IOException {
        return sweepAfter(5).orElseThrow();
    }

    public Optional<NodeSample> sweepAfter(long seconds) throws IOException {
        passes(seconds);
        opened.clear();
        Optional<NodeSample> sample = sampler.sweep();
        try {
            if (sample.isPresent()) {
                assertThat(Samples.read(Samples.message(sample.get()))).isEqualTo(sample.get());
            }
        } catch (UnreadableRecordException e) {
            throw new AssertionError(e);
        }
        return sample;
    }

    public Sampler sampler() {
        return sampler;
    }

    public int keptDescriptors() {
        return proc.keptDescriptors();
    }

    /** Lets the agent keep only so many files open. */
    public void spareDescriptors(int count) {
        write("self/limits", "Max open files            " + (256 + count) + "    4096    files\n");
    }

    public void cpus(String file, String text) {
        write("../sys/devices/system/cpu/" + file, text + "\n");
    }

    /** CPU-seconds that the whole node used. */
    public static double used(NodeSample sample) {
        return sample.getClaimsList().stream().mapToLong(Claim::getUsedMicros).sum() / 1e6;
    }

    public static double used(NodeSample sample, String job) {
        return seconds(sample, job, Claim::getUsedMicros);
    }

    public static double demand(NodeSample sample, String job) {
        return seconds(sample, job, Claim::getDemandMicros);
    }

    private static double seconds(NodeSample sample, String job, ToLongFunction<Claim> micros) {
        Stream<Claim> claims = sample.getClaimsList().stream();
        return claims.filter(claim -> claim.getJob().equals(job))
                        .mapToLong(micros)
                        .sum()
                / 1e6;
    }

    public void write(String name, String text) {
        try {
            Path file = root.resolve(name).normalize();
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void link(String name, String target) {
        try {
            Files.createSymbolicLink(root.resolve(name), Path.of(target));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empties files before it removes them, so that a kept descriptor fails as it would on the real thing. */
    public void delete(String name) {
        if (!Files.exists(root.resolve(name))) {
            return;
        }
        try (Stream<Path> paths = Files.walk(root.resolve(name))) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                    Files.writeString(path, "");
                }
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (sampler != null) {
            sampler.close();
        }
    }
}
