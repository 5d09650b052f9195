package io.corewarden.benchmarks.poll;

import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.slurm.SlurmScheduler;
import java.io.IOException;

/** Slurm, with two partitions on each node and memory booked. */
public final class SlurmPoll extends PollBenchmark {

    /** Prints the columns of a table that a format such as {@code JobID:@,State:@} asks for. */
    private static final String FORMAT = """
            BEGIN { FS = "|"; count = split(format, wanted, ",") }
            NR == 1 {
                for (i = 1; i <= NF; i++) place[$i] = i
                for (i = 1; i <= count; i++) { split(wanted[i], part, ":"); column[i] = place[part[1]]; end = part[2] }
                next
            }
            { for (i = 1; i <= count; i++) printf "%s%s", (column[i] ? $column[i] : "(null)"), end; print "" }
            """;

    @Override
    public String name() {
        return "poll-slurm";
    }

    @Override
    Scheduler adapter(Commands commands, StandIns standIns) {
        return new SlurmScheduler(
                commands, ExecutorSettings.defaults().withSlurm(standIns.directory(), null), StandIns.ENVIRONMENT);
    }

    @Override
    void setUp(Workload workload, StandIns standIns) throws IOException {
        standIns.file("format.awk", out -> out.write(FORMAT));
        standIns.file("jobs", out -> {
            out.write(
                    "JobID|JobArrayID|UserID|UserName|GroupName|State|Partition|NumCPUs|RestartCnt|PriorityLong"
                            + "|SubmitTime|StartTime|TimeUsed|NodeList|Reason|Account|Name|NumNodes|MinMemory|tres-alloc"
                            + "|tres-per-job|tres-per-node|tres-per-socket|tres-per-task|OverSubscribe|ReqNodes|Feature|BatchFlag\n");
            for (Workload.Entry job : workload.entries()) {
                out.write(row(job));
            }
        });
        standIns.file("excluded", out -> {
            for (Workload.Entry job : workload.entries()) {
                out.write(job.runs() ? "" : job.id() + (job.user() % 10 == 0 ? " node[10001-10008]\n" : " \n"));
            }
        });
        standIns.file("nodes", out -> {
            out.write("NodeList|Partition|StateLong|CPUs|StateComplete|features_act|Memory|AllocMem|Sockets|Cores"
                    + "|Threads|Reason\n");
            for (int row = 0; row < 2 * workload.nodes(); row++) {
                out.write(Workload.node(row / 2) + (row % 2 == 0 ? "|batch*" : "|short")
                        + "|allocated|128|allocated|avx512,ib|1024000|" + (300_000 + row / 2) + "|2|32|2|none\n");
            }
        });
        standIns.command("squeue", """
                case "$*" in
                    *PENDING*) cat excluded ;;
                    *) awk -v format="$SQUEUE_FORMAT2" -f format.awk jobs ;;
                esac
                """);
        standIns.command("sinfo", "awk -v format=\"${4#--Format=}\" -f format.awk nodes\n");
        standIns.command("scontrol", """
                case "$*" in
                    *config) printf 'SchedulerType = sched/backfill\\nSelectTypeParameters = CR_CORE_MEMORY\\n' ;;
                    *) node=$(($5 - %d + 10000))
                       printf 'JobId=%%s\\n     Nodes=node[%%s-%%s] CPU_IDs=0-63 Mem=1 GRES=\\n' "$5" $node $((node + 1)) ;;
                esac
                """.formatted(Workload.FIRST_ID));
    }

    private static String row(Workload.Entry job) {
        int cpus = job.cpus() * job.width();
        long time = job.time().getEpochSecond();
        String nodes = job.nodes().size() == 2
                ? "node[" + (10_000 + job.nodes().get(0)) + "-"
                        + (10_000 + job.nodes().get(1)) + "]"
                : job.runs() ? Workload.node(job.nodes().get(0)) : "";
        return job.id() + "|" + job.id() + "|" + (1000 + job.user()) + "|" + job.owner() + "|group" + job.user() / 20
                + (job.runs() ? "|RUNNING" : "|PENDING") + "|batch|" + cpus + "|0|" + (4_294_901_759L - job.id()) + "|"
                + time + "|" + (job.runs() ? time + "|1-02:03:04|" : "N/A|0:00|") + nodes
                + (job.runs() ? "|None" : "|Priority") + "|project" + job.user() / 5 + "|" + job.name() + "|"
                + job.width() + "|" + job.gibibytes() + "G|cpu=" + cpus + ",mem=" + job.gibibytes() * job.width()
                + "G,node=" + job.width() + ",billing=" + cpus + "|N/A|N/A|N/A|N/A|OK||"
                + (job.user() % 4 == 0 ? "avx512" : "(null)") + "|1\n";
    }
}
