package io.corewarden.executor.pbs;

import io.corewarden.executor.scheduler.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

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

    static Wants of(JobStanza job) {
        Map<String, String> resources = job.resources();
        String select = resources.getOrDefault("select", "");
        String place = resources.getOrDefault("place", "");
        resources.keySet().removeIf(ITS_OWN_AFFAIR::contains);
        return new Wants(select, place, Map.copyOf(resources));
    }

    /** Whether {@link #jobWide} has it if the job does. The number of CPUs is kept with the job. */
    static boolean isKept(String resource) {
        return resource.equals("ncpus") || !ITS_OWN_AFFAIR.contains(resource);
    }

    boolean hasGpus() {
        for (Map.Entry<String, String> asked : jobWide.entrySet()) {
            String name = asked.getKey().toLowerCase(Locale.ROOT);
            if ((name.contains("gpu") || name.contains("accelerator")) && isSome(asked.getValue())) {
                return true;
            }
        }
        return false;
    }

    /** A count that belongs to no node is how sites book licences. */
    List<String> licences() {
        List<String> licences = new ArrayList<>();
        jobWide.forEach((name, value) -> {
            if (name.equals("software") || (Digits.are(value, 20) && isSome(value) && !isInChunks(name))) {
                licences.add(name);
            }
        });
        licences.sort(null);
        return licences;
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
        return place.contains(how) && List.of(place.split(":", -1)).contains(how);
    }

    boolean isExclusive() {
        return isPlaced("excl") || isPlaced("exclhost");
    }
}
