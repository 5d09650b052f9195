package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Request;
import io.corewarden.bus.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What queued jobs need in order to start. Whatever cannot be followed is an obstacle, so it gets no loan. */
final class Requests {
    /** What a chunk may ask for that is no feature of a node. */
    private static final Set<String> FOLLOWED = Set.of("ncpus", "mem", "mpiprocs", "ompthreads", "host", "vnode");

    private static final int MAX_FEATURES = 50;

    private record Like(
            Wants wants, String queue, int cpus, @Nullable String obstacle) {}

    private final Rules rules;
    private final Limits limits;
    private final Hosts hosts;
    private final Map<Like, Request> known = new HashMap<>();

    Requests(Rules rules, Limits limits, Hosts hosts) {
        this.rules = rules;
        this.limits = limits;
        this.hosts = hosts;
    }

    Request of(PbsJob job) {
        String obstacle = rules.whyClosed(job.queue())
                .or(() -> limits.whyBarred(job))
                .or(() -> Optional.ofNullable(ownObstacle(job)))
                .orElse(null);
        return known.computeIfAbsent(new Like(job.wants(), job.queue(), job.cpus(), obstacle), like -> {
            try {
                return read(job, obstacle);
            } catch (IllegalArgumentException e) {
                return barred(job, "its request cannot be read: " + e.getMessage());
            }
        });
    }

    /** As the scheduler sees them. An operator is not shown that form. */
    static List<Chunk> chunksOf(PbsJob job, Rules rules) {
        Map<String, String> defaults = rules.chunkDefaults(job.queue());
        return job.wants().chunks().stream()
                .filter(chunk -> chunk.count() > 0)
                .map(chunk -> chunk.withDefaults(defaults))
                .toList();
    }

    private Request read(PbsJob job, @Nullable String earlierObstacle) {
        List<Chunk> chunks = chunksOf(job, rules);
        long count = chunks.stream().mapToLong(Chunk::count).sum();
        if (chunks.stream()
                        .mapToLong(chunk -> (long) chunk.count() * chunk.cpus())
                        .sum()
                != job.cpus()) {
            return barred(job, Objects.requireNonNullElse(earlierObstacle, "its chunks do not add up to its CPUs"));
        }
        List<String> obstacles =
                new ArrayList<>(Stream.ofNullable(earlierObstacle).toList());
        Set<String> features = new TreeSet<>();
        Set<String> named = new TreeSet<>();
        for (Chunk chunk : chunks) {
            chunk.resources().forEach((resource, value) -> {
                if (resource.equals("host") || resource.equals("vnode")) {
                    named.add(hostOf(resource, value));
                } else if (FOLLOWED.contains(resource) || Values.isZero(value)) {
                    return;
                } else if (Values.isAmount(value) || resource.equals("aoe") || resource.equals("eoe")) {
                    obstacles.add(notFollowed(resource));
                } else {
                    Stream.of(value.replaceAll("[\"']", "").split(",", -1))
                            .forEach(one -> features.add(Text.printable(Host.feature(resource, one), 100)));
                }
            });
        }
        job.wants().licences().forEach(resource -> obstacles.add(notFollowed(resource)));
        if (features.size() > MAX_FEATURES) {
            return barred(job, "it asks for more than " + MAX_FEATURES + " features");
        }
        boolean scattered = job.wants().isPlaced("scatter") || job.wants().isPlaced("vscatter");
        int nodes = (int) Math.min(Values.MAX_COUNT, Math.max(scattered ? count : 1, named.size()));
        double memory = chunks.stream()
                .mapToDouble(chunk -> (double) chunk.count() * chunk.memoryBytes())
                .sum();
        return new Request(
                List.of(job.queue()),
                nodes,
                memory == 0 ? null : (long) (memory / nodes),
                List.copyOf(features),
                named.size() == 1 ? List.copyOf(named) : List.of(),
                List.of(),
                obstacles.isEmpty() ? null : obstacles.get(0));
    }

    private static @Nullable String ownObstacle(PbsJob job) {
        if (job.waitsFor() != null) {
            return job.waitsFor();
        }
        if (job.reserved()) {
            return "it runs in a reservation";
        }
        if (job.queue().startsWith("ded")
                || job.queue().startsWith("p_")
                || job.queue().startsWith("np_")) {
            return "its queue runs only in dedicated, prime or non-prime time";
        }
        if (job.wants().place().contains("group=")) {
            return "it asks for a placement set";
        }
        if (!job.holds().isEmpty()) {
            return "it is held";
        }
        return job.wants().isExclusive() ? "it wants a node to itself" : null;
    }

    private String hostOf(String resource, String name) {
        return (resource.equals("vnode") ? hosts.withVnode(name) : hosts.named(name))
                .map(Host::name)
                .orElse(Text.printable(name, 100));
    }

    private static String notFollowed(String resource) {
        return "it asks for " + Text.printable(resource, 60) + ", which Corewarden does not follow";
    }

    private static Request barred(PbsJob job, String why) {
        return new Request(List.of(job.queue()), 1, null, List.of(), List.of(), List.of(), why);
    }
}
