package io.corewarden.server.demo;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.config.Host;
import io.corewarden.server.run.StartException;
import io.corewarden.simulator.queue.SmallQueue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** The three stories in turn, with real processes and the real agent. */
final class Stories implements Show {

    static final String SETTINGS = """
            usage: {window: 3s, roll-up: 6s}
            executor: {poll-interval: 1s}
            policies:
              overuse:
                mode: enforce
                steps: [{after: 9s, do: notify}, {after: 19s, do: terminate}]
                # This machine is no compute node: its other programs must not excuse the greedy job.
                wants-more: {min-served: 0.5, max-outside: 10000}
              capacity: {mode: enforce, repair: true, settle: 1s, steps: [{after: 0s, do: notify}], clear-after: 3s}
              fair-share: {mode: enforce, wait: 6s, min-run: 3s}
              stray: {mode: off}
            """;

    private static final String NODE = "demo-node";
    private static final Path SELF = Path.of("/proc/self");

    private final Workspace workspace;
    private final Narrator narrator;
    private final Cpus cpus;
    private final RealJobs processes;
    private final SmallQueue queue;

    Stories(Host host, Workspace workspace, Narrator narrator) throws IOException {
        if (!Files.isDirectory(SELF)) {
            throw new StartException(
                    "the stories measure processes through /proc, so they need Linux. Try --nodes 100.");
        }
        AgentProcess.launcher();
        narrator.introduce(
                "a greedy job, a shrinking node and a starved colleague",
                "Real processes, the real agent, Kafka and the real services, with a small built-in queue in place of"
                        + " a scheduler. Three made-up users all run as you.");
        long uid = Integer.toUnsignedLong((Integer) Files.getAttribute(SELF, "unix:uid"));
        this.workspace = workspace;
        this.narrator = narrator;
        this.cpus = Cpus.ofThisProcess(host.searchPath());
        this.processes = new RealJobs(workspace.directory(), cpus);
        this.queue = new SmallQueue(Clock.systemUTC(), processes, uid);
        // No fewer CPUs than the machine has threads, so that each counts as one.
        queue.addNode(NODE, Math.max(StarvedColleague.CPUS, Cpus.online()));
    }

    @Override
    public SmallQueue queue() {
        return queue;
    }

    @Override
    public void play(BusAddress bus, Audience audience) throws Exception {
        cpus.stepAside();
        narrator.invite("Watch along in the console. This link logs you in:", audience.link());
        try (AgentProcess agent = AgentProcess.start(NODE, workspace)) {
            new Teller(queue, audience.data())
                    .tell(
                            bus,
                            List.of(
                                    new GreedyJob(queue, processes, narrator, cpus.canPin()),
                                    new ShrinkingNode(queue, narrator),
                                    new StarvedColleague(queue, NODE, processes, narrator)));
            if (!audience.once()) {
                narrator.invite("The jobs are ended now. The console shows what happened to each:", audience.link());
                narrator.stayingUp(workspace.configuration());
                new CountDownLatch(1).await();
            }
        }
    }

    @Override
    public void close() {
        processes.close();
    }
}
