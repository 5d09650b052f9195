package io.corewarden.executor.pbs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a job asked for. Like jobs share one.
 *
 * @param select empty if the listing has none
 * @param jobWide its {@code Resource_List}, without what only describes or limits the job itself
 */
record Wants(String select, String place, Map<String, String> jobWide) {
    private static final Set<String> ITS_OWN_AFFAIR = Set.of(("select place nodect nodes neednodes ncpus mpiprocs"
                    + " ompthreads walltime soft_walltime min_walltime max_walltime cput pcput pmem pvmem file nice"
                    + " preempt_targets site")
            .split(" "));

    static Wants of(Stanza job) {
        Map<String, String> resources = job.resources("Resource_List");
        String select = resources.getOrDefault("select", "");
        String place = resources.getOrDefault("place", "");
        resources.keySet().removeAll(ITS_OWN_AFFAIR);
        return new Wants(select, place, Map.copyOf(resources));
    }

    /** Whether {@link #jobWide} has it if the job does. The number of CPUs is kept with the job. */
    static boolean isKept(String resource) {
        return resource.equals("ncpus") || !ITS_OWN_AFFAIR.contains(resource);
    }

    boolean hasGpus() {
        return jobWide.entrySet().stream()
                .anyMatch(asked -> asked.getKey().matches("(?i).*(gpu|accelerator).*") && isSome(asked.getValue()));
    }

    /** A count that belongs to no node is how sites book licences. */
    List<String> licences() {
        return jobWide.entrySet().stream()
                .filter(asked -> asked.getKey().equals("software")
                        || (asked.getValue().matches("\\d+")
                                && isSome(asked.getValue())
                                && !isInChunks(asked.getKey())))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private static boolean isSome(String value) {
        return Values.isAmount(value) && !Values.isZero(value);
    }

    List<Chunk> chunks() {
        return select.isEmpty() ? List.of() : Chunk.parse(select);
    }

    /** PBS adds up what the chunks ask for, and lists the sums with the job-wide resources. */
    private boolean isInChunks(String resource) {
        return select.startsWith(resource + "=")
                || select.contains(":" + resource + "=")
                || select.contains("+" + resource + "=");
    }

    boolean isPlaced(String how) {
        return Stream.of(place.split(":", -1)).anyMatch(how::equals);
    }

    boolean isExclusive() {
        return isPlaced("excl") || isPlaced("exclhost");
    }
}
