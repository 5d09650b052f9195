package io.corewarden.server.demo;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.run.ConsoleLink;
import io.corewarden.server.run.Launch;
import io.corewarden.server.run.Lifetime;
import io.corewarden.server.run.Role;
import io.corewarden.server.run.Server;
import io.corewarden.server.run.StartException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sets the stage: a temporary site whose scheduler is the small queue. The show runs beside its server. */
public final class Demo {

    private final Host host;
    private final Narrator narrator;
    private final PrintWriter data;
    private final boolean once;
    private final OptionalInt nodes;
    private final CompletableFuture<BusAddress> started = new CompletableFuture<>();
    private volatile boolean stopping;
    private volatile @Nullable Exception failure;

    /** With {@code nodes}, a simulated cluster of that many takes the place of the stories. */
    public Demo(Host host, PrintWriter narration, PrintWriter data, boolean once, OptionalInt nodes) {
        this.host = host;
        this.narrator = new Narrator(narration);
        this.data = data;
        this.once = once;
        this.nodes = nodes;
    }

    public int run() throws IOException {
        try (Lifetime lifetime = Lifetime.begin()) {
            try (Workspace workspace = Workspace.create(nodes.isPresent() ? Crowd.SETTINGS : Stories.SETTINGS);
                    Show show = nodes.isPresent()
                            ? new Crowd(nodes.getAsInt(), workspace, narrator)
                            : new Stories(host, workspace, narrator)) {
                int exitCode = stage(show, workspace, lifetime);
                if (!lifetime.isEnding() && (failure != null || exitCode != 0)) {
                    String why = failure == null ? "the services stopped" : Failures.reason(failure);
                    throw new StartException(why + ".\n" + workspace.lastLogLines());
                }
            }
            narrator.say("Everything is stopped and cleaned up.");
            return 0;
        }
    }

    private int stage(Show show, Workspace workspace, Lifetime lifetime) {
        Site site = Site.read(workspace.configuration(), host);
        Launch launch = new Launch(
                site,
                host,
                EnumSet.allOf(Role.class),
                Optional.of(show.queue()),
                site.http(),
                Optional.of(workspace.serverLog()));
        Thread player = new Thread(() -> play(show, launch), "demo");
        player.start();
        try {
            return new Server(launch, lifetime).run(started::complete);
        } finally {
            stopping = true;
            player.interrupt();
            join(player);
        }
    }

    private void play(Show show, Launch launch) {
        try {
            BusAddress bus = started.get();
            show.play(bus, new Audience(data, ConsoleLink.loggedIn(launch), once));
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
