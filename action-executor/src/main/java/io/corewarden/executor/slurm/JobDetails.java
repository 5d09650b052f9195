package io.corewarden.executor.slurm;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What only {@code scontrol show job} tells. It prints a job's name, comment and paths raw, so any line may be forged.
 *
 * <p>Slurm's own line is always there, so lines that all agree are true. If they do not, the job is shown again with
 * {@code --oneliner}, which takes out Slurm's line breaks and leaves the user's: what still starts a line is forged.
 * Jobs are shown one at a time, so none can speak for another.
 */
record JobDetails(Client client) {

    private static final Pattern CPU_IDS = Pattern.compile("\n {5}Nodes=(\\S+) CPU_IDs=([\\d,-]+) Mem=");
    private static final Pattern SUSPEND_TIME = Pattern.compile("\n {3}SuspendTime=(\\d{1,12}) SecsPreSuspend=");

    /** A true description names each node once. Forged ones may not use more than this many times that. */
    private static final int MAX_CLAIMS_PER_NODE = 4;

    /** The CPUs of the job on each of its nodes; empty if that cannot be known for sure. */
    Optional<Map<String, Set<String>>> cpuIds(SlurmJob job) throws SchedulerException {
        return agreed(job, lines(job, CPU_IDS, lines -> agreed(job, lines).isPresent()));
    }

    /** When the job was last suspended or resumed; empty if that cannot be known for sure. */
    Optional<Long> suspendTime(SlurmJob job) throws SchedulerException {
        List<MatchResult> lines = lines(job, SUSPEND_TIME, found -> found.size() == 1);
        return lines.size() == 1 ? Optional.of(Long.valueOf(lines.get(0).group(1))) : Optional.empty();
    }

    private List<MatchResult> lines(SlurmJob job, Pattern line, Predicate<List<MatchResult>> beyondDoubt)
            throws SchedulerException {
        List<MatchResult> all = line.matcher(client.show("--all", "--details", "show", "job", job.id()))
                .results()
                .toList();
        if (beyondDoubt.test(all)) {
            return all;
        }
        Map<String, Integer> forged = new HashMap<>();
        line.matcher(client.show("--all", "--details", "--oneliner", "show", "job", job.id()))
                .results()
                .forEach(match -> forged.merge(match.group(), 1, Integer::sum));
        List<MatchResult> genuine = new ArrayList<>();
        for (MatchResult match : all) {
            if (forged.merge(match.group(), -1, Integer::sum) < 0) {
                genuine.add(match);
            }
        }
        return genuine;
    }

    /** Present if the lines name just the job's nodes, agree on each, and account for all of its CPUs. */
    private static Optional<Map<String, Set<String>>> agreed(SlurmJob job, List<MatchResult> lines) {
        Map<String, Set<String>> cpus = new HashMap<>();
        Set<String> nodes = Set.copyOf(job.nodes());
        int claims = 0;
        try {
            for (MatchResult line : lines) {
                Set<String> ids = new HashSet<>(Hostlist.expand("[" + line.group(2) + "]"));
                for (String node : Hostlist.expand(line.group(1))) {
                    if (!nodes.contains(node)
                            || ++claims > MAX_CLAIMS_PER_NODE * nodes.size()
                            || !ids.equals(cpus.computeIfAbsent(node, first -> ids))) {
                        return Optional.empty();
                    }
                }
            }
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
        // More than the job's count is in order: the ids cover whole cores, also where it counts single threads.
        long total = cpus.values().stream().mapToLong(Set::size).sum();
        return cpus.size() == nodes.size() && total >= job.job().cpus() ? Optional.of(cpus) : Optional.empty();
    }
}
