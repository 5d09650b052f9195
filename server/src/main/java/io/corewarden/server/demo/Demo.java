package io.corewarden.server.demo;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.run.Launch;
import io.corewarden.server.run.Lifetime;
import io.corewarden.server.run.Role;
import io.corewarden.server.run.Server;
import io.corewarden.server.run.StartException;
import io.corewarden.simulator.queue.SmallQueue;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Sets the stage: a temporary site whose scheduler is the small queue. The stories run beside its server. */
public final class Demo {

    private static final String NODE = "demo-node";
    private static final Path SELF = Path.of("/proc/self");

    private final Host host;
    private final Narrator narrator;
    private final PrintWriter data;
    private final boolean once;
    private final CompletableFuture<BusAddress> started = new CompletableFuture<>();
    private volatile boolean stopping;
    private volatile @Nullable Exception failure;

    public Demo(Host host, PrintWriter narration, PrintWriter data, boolean once) {
        this.host = host;
        this.narrator = new Narrator(narration);
        this.data = data;
        this.once = once;
    }

    public int run() throws IOException {
        if (!Files.isDirectory(SELF)) {
            throw new StartException("the demo measures processes through /proc, so it needs Linux.");
        }
        AgentProcess.launcher();
        narrator.introduce();
        Cpus cpus = Cpus.ofThisProcess(host.searchPath());
        try (Lifetime lifetime = Lifetime.begin()) {
            try (Workspace workspace = Workspace.create();
                    RealJobs processes = new RealJobs(workspace.directory(), cpus)) {
                int exitCode = stage(workspace, processes, cpus, lifetime);
                if (!lifetime.isEnding() && (failure != null || exitCode != 0)) {
                    String why = failure == null ? "the services stopped" : Failures.reason(failure);
                    throw new StartException(why + ".\n" + workspace.lastLogLines());
                }
            }
            narrator.say("Everything is stopped and cleaned up.");
            return 0;
        }
    }

    private int stage(Workspace workspace, RealJobs processes, Cpus cpus, Lifetime lifetime) throws IOException {
        long uid = Integer.toUnsignedLong((Integer) Files.getAttribute(SELF, "unix:uid"));
        SmallQueue queue = new SmallQueue(Clock.systemUTC(), processes, uid);
        // More CPUs than the machine has cores, so that each counts as one hardware thread.
        queue.addNode(NODE, 1 << 16);
        Site site = Site.read(workspace.configuration(), host);
        Launch launch = new Launch(
                site,
                host,
                EnumSet.allOf(Role.class),
                Optional.of(queue),
                site.http(),
                Optional.of(workspace.serverLog()));

        List<Story> stories = List.of(
                new GreedyJob(queue, processes, narrator, cpus.canPin()),
                new StarvedColleague(queue, NODE, processes, narrator));
        Thread teller = new Thread(() -> tell(queue, stories, workspace, cpus), "demo");
        teller.start();
        try {
            return new Server(launch, lifetime).run(started::complete);
        } finally {
            stopping = true;
            teller.interrupt();
            join(teller);
        }
    }

    private void tell(SmallQueue queue, List<Story> stories, Workspace workspace, Cpus cpus) {
        try {
            BusAddress bus = started.get();
            cpus.stepAside();
            try (AgentProcess agent = AgentProcess.start(bus, NODE, workspace)) {
                new Teller(queue, data).tell(bus, stories);
                if (!once) {
                    narrator.stayingUp(workspace.configuration());
                    new CountDownLatch(1).await();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            failure = stopping ? null : e;
        }
        Server.stop();
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
