package io.corewarden.benchmarks.pipeline;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Commands that print a {@link Cluster} as Slurm's would, so that the real executor polls it. */
final class StandInSlurm {

    /** Prints the columns that were asked for, of the table's rows that hold now. */
    private static final String LISTING = """
            #!/bin/sh
            format=${SQUEUE_FORMAT2:-}
            for argument; do
                case $argument in --Format=*) format=${argument#*=} ;; esac
            done
            [ -n "$format" ] || exit 0
            columns=$(awk -F'|' -v format="$format" '{
                for (i = 1; i <= NF; i++) at[$i] = "$" i
                count = split(format, asked, ",")
                for (i = 1; i <= count; i++) {
                    sub(/:.*/, "", asked[i])
                    printf "%s,", (asked[i] in at) ? at[asked[i]] : "none"
                }
                exit
            }' "$0.table")
            exec awk -F'|' -v OFS="${format##*:}" -v none='(null)' -v now="$(date +%s)" \\
                'NR > 1 && $1 <= now + 0 && now + 0 < $2 { print '"$columns"' "" }' "$0.table"
            """;

    private static final String SCONTROL = """
            #!/bin/sh
            case $* in
                *config*) printf '%s\\n' 'SchedulerType = sched/backfill' 'SelectTypeParameters = CR_CORE_MEMORY' ;;
                *res*) echo 'No reservations in the system' ;;
            esac
            """;

    private StandInSlurm() {}

    /** Good for {@code seconds} from the cluster's beginning, which must be less than a job's life. */
    static Path write(Path directory, Cluster cluster, long seconds) throws IOException {
        Files.createDirectories(directory);
        program(directory.resolve("squeue"), LISTING);
        program(directory.resolve("sinfo"), LISTING);
        program(directory.resolve("scontrol"), SCONTROL);
        try (PrintWriter jobs = new PrintWriter(Files.newBufferedWriter(directory.resolve("squeue.table")))) {
            jobs.println("StartTime|EndTime|JobID|JobArrayID|UserID|UserName|GroupName|State|Partition|NumCPUs"
                    + "|RestartCnt|PriorityLong|SubmitTime|TimeUsed|NodeList|Reason|Account|Name|NumNodes|MinMemory"
                    + "|tres-alloc|tres-per-job|tres-per-node|tres-per-socket|tres-per-task|OverSubscribe|ReqNodes"
                    + "|BatchFlag");
            for (int slot = 0; slot < cluster.slots(); slot++) {
                Cluster.Job first = cluster.jobIn(slot, cluster.beganMillis());
                jobs.println(row(first, slot));
                if (first.endSecond() < cluster.beganMillis() / 1000 + seconds) {
                    jobs.println(row(cluster.jobIn(slot, first.endSecond() * 1000), slot));
                }
            }
        }
        try (PrintWriter nodes = new PrintWriter(Files.newBufferedWriter(directory.resolve("sinfo.table")))) {
            nodes.println("From|To|NodeList|Partition|StateLong|CPUs|StateComplete|features_act|Memory|AllocMem"
                    + "|Sockets|Cores|Threads|Reason");
            for (int node = 0; node < cluster.nodes(); node++) {
                nodes.println("0|9999999999|" + Cluster.name(node)
                        + "|batch*|allocated|128|allocated|avx512,ib|524288|327680|2|64|1|none");
            }
        }
        return directory;
    }

    private static String row(Cluster.Job job, int slot) {
        return job.startSecond() + "|" + job.endSecond() + "|" + job.id() + "|" + job.id() + "|" + job.uid() + "|"
                + job.user() + "|group" + job.uid() % 50 + "|RUNNING|batch|" + job.cpus() + "|0|4294901759|"
                + (job.startSecond() - 600) + "|12:34|" + Cluster.name(Cluster.nodeOf(slot)) + "|None|grant"
                + job.uid() % 200 + "|simulation-" + job.id() + "|1|32G|cpu=" + job.cpus() + ",mem=32G,node=1,billing="
                + job.cpus() + "|N/A|N/A|N/A|N/A|OK||1";
    }

    private static void program(Path file, String text) throws IOException {
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}
