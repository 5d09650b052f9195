package io.corewarden.agent.proc;

import io.corewarden.bus.proto.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the kernel says about the node as a whole. */
public final class Host {

    private static final Pattern RANGE = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?");

    /** Both are zero where the node does not tell. */
    public record Memory(long totalKib, long availableKib) {}

    private final ProcFs proc;
    private final Path cpus;
    private String online = "";
    private String present = "";
    private Topology topology = Topology.getDefaultInstance();

    public Host(ProcFs proc, Path sys) {
        this.proc = proc;
        this.cpus = sys.resolve("devices/system/cpu");
    }

    public String name() {
        return proc.textOrEmpty(proc.resolve("sys/kernel/hostname")).strip();
    }

    public String bootId() {
        return proc.textOrEmpty(proc.resolve("sys/kernel/random/boot_id")).strip();
    }

    public long pageKib() {
        return Fields.numberAfter(proc.textOrEmpty(proc.resolve("self/smaps")), "KernelPageSize:", 4);
    }

    public long uptimeMillis() throws IOException {
        Path file = proc.resolve("uptime");
        String text = proc.text(file);
        long seconds = Fields.numberAfter(text, "", -1);
        if (seconds < 0) {
            throw new IOException(file + " holds no uptime");
        }
        return seconds * 1000 + Fields.numberAfter(text, ".", 0) * 10;
    }

    public Memory memory() {
        String text = proc.textOrEmpty(proc.resolve("meminfo"));
        return new Memory(
                Fields.numberAfter(text, "MemTotal:", 0),
                Fields.numberAfter(text, "MemAvailable:", Fields.numberAfter(text, "MemFree:", 0)));
    }

    /** Costs two reads, unless a CPU came or went. */
    public Topology topology() {
        String nowOnline = proc.textOrEmpty(cpus.resolve("online"));
        String nowPresent = proc.textOrEmpty(cpus.resolve("present"));
        if (!nowOnline.equals(online) || !nowPresent.equals(present)) {
            online = nowOnline;
            present = nowPresent;
            topology = survey();
        }
        return topology;
    }

    /** As of the last {@link #topology}. */
    public BitSet onlineThreads() {
        return cpuList(online);
    }

    private Topology survey() {
        BitSet threads = cpuList(online);
        // Core ids repeat across sockets and dies, but a set of siblings is unique.
        Set<String> cores = new HashSet<>();
        Set<String> sockets = new HashSet<>();
        threads.stream().forEach(cpu -> {
            Path folder = cpus.resolve("cpu" + cpu + "/topology");
            cores.add(proc.textOrEmpty(folder.resolve("thread_siblings_list")));
            sockets.add(proc.textOrEmpty(folder.resolve("physical_package_id")));
        });
        return Topology.newBuilder()
                .setOnlineThreads(threads.cardinality())
                .setPresentThreads(cpuList(present).cardinality())
                .setCores(cores.contains("") ? 0 : cores.size())
                .setSockets(sockets.contains("") ? 0 : sockets.size())
                .build();
    }

    /** From a list such as {@code 0-3,8}. */
    public static BitSet cpuList(String text) {
        BitSet set = new BitSet();
        Matcher range = RANGE.matcher(text);
        while (range.find()) {
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            set.set(first, Math.max(first, last) + 1);
        }
        return set;
    }
}
