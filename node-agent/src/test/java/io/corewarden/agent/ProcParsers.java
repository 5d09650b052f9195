package io.corewarden.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.corewarden.agent.attribution.Attribution;
import io.corewarden.agent.measure.Sampler;
import io.corewarden.agent.proc.Host;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.testing.fuzz.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The agent's sweep of a node with one process, of whose files the fuzzer writes one. */
final class ProcParsers {

    private static final String STAT =
            "7 (%s) R 1 7 7 0 -1 0 0 0 0 0 %d 0 3 0 20 0 1 0 500 4096 25 0 0 0 140000000 0 0\n";
    private static final Map<String, String> FILES = Map.of(
            "proc/uptime", "1000.00 5.00\n",
            "proc/meminfo", "MemTotal: 8000 kB\nMemFree: 1000 kB\nMemAvailable: 6000 kB\n",
            "proc/7/stat", STAT.formatted("work", 100),
            "proc/7/status", "Name:\twork\nUid:\t61001\t61001\t0\t0\nGroups:\t100 20001 \nCpus_allowed_list:\t0-3\n",
            "proc/7/cgroup", "0::/\n",
            "proc/7/environ", "HOME=/\0",
            "proc/7/schedstat", "1000000000 500 3\n",
            "proc/7/task/7/schedstat", "1000000000 500 3\n",
            "sys/devices/system/cpu/present", "0-3,8\n");

    /** What each file holds now. Writing only what differs makes the fuzzer several times faster. */
    private final Map<String, String> written = new HashMap<>();

    private ProcFs proc;

    private ProcParsers() {}

    static List<Parser> all() {
        ProcParsers node = new ProcParsers();
        return List.of(
                Parser.ofBytes(
                                "process name",
                                name -> node.requireUsable("proc/7/stat", STAT.formatted(text(name), 100)))
                        .from("a) R 1 (b\n"),
                node.byUser("proc/7/cgroup")
                        .from(
                                "0::/system.slice/slurmstepd.scope/job_42/step_0\n",
                                "3:cpuset:/pbspro.slice/pbspro-42\\x5b7\\x5d.head.slice\n2:freezer:/slurm/uid_1/job_2\n"),
                node.byUser("proc/7/environ")
                        .from(
                                "SLURM_JOB_ID=42\0",
                                "A=b\0PBS_JOBID=42[7].head\0",
                                "JOB_ID=42\0SGE_TASK_ID=7\0SGE_ROOT=/\0"),
                node.byKernel("proc/7/stat"),
                node.byKernel("proc/7/status"),
                node.byKernel("proc/7/task/7/schedstat"),
                node.byKernel("proc/meminfo"),
                node.byKernel("sys/devices/system/cpu/present"));
    }

    /** Whatever a user does, the server must take the node's samples. */
    private Parser byUser(String file) {
        return Parser.ofBytes(file, bytes -> requireUsable(file, text(bytes)));
    }

    /** A kernel that writes nonsense may spoil a sample, but must not end the agent. */
    private Parser byKernel(String file) {
        return Parser.ofBytes(file, bytes -> sweep(file, text(bytes))).from(FILES.get(file));
    }

    private void requireUsable(String file, String content) throws Exception {
        Samples.read(Samples.message(sweep(file, content)));
    }

    private NodeSample sweep(String file, String content) throws IOException {
        Map<String, String> files = new HashMap<>(FILES);
        files.put(file, content);
        for (Map.Entry<String, String> each : files.entrySet()) {
            write(each.getKey(), each.getValue());
        }
        Path root = Parser.scratch();
        proc = proc == null ? new ProcFs(root.resolve("proc")) : proc;
        AtomicLong nanos = new AtomicLong();
        Host host = new Host(proc, root.resolve("sys"));
        try (Sampler sampler = new Sampler("node01", proc, host, Attribution.bySchedulers(proc, null), nanos::get)) {
            sampler.baseline();
            write("proc/7/stat", files.get("proc/7/stat").replace(" 100 ", " 200 "));
            write("proc/uptime", "1005.00 5.00\n");
            nanos.set(5_000_000_000L);
            return sampler.sweep().orElseThrow();
        }
    }

    private void write(String name, String content) throws IOException {
        Path file = Parser.scratch().resolve(name);
        String before = written.put(name, content);
        if (before == null) {
            Files.createDirectories(file.getParent());
        }
        if (!content.equals(before)) {
            Files.writeString(file, content, ISO_8859_1);
        }
    }

    private static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
