package io.corewarden.benchmarks.poll;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.pbs.PbsScheduler;
import io.corewarden.executor.pbs.PbsSettings;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** PBS as an operator sees it, with a run limit, and 4 kB of exported variables in every job. */
public final class PbsPoll extends PollBenchmark {

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "EEE MMM ppd HH:mm:ss uuuu", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private static final String VARIABLES = "SOME_VARIABLE=/opt/software/some/value,".repeat(110) + "PBS_O_HOST=login1";

    @Override
    public String name() {
        return "poll-pbs";
    }

    @Override
    Scheduler adapter(Commands commands, StandIns standIns) {
        // The adapter finds id on the PATH, where it would know none of these users.
        Commands withUsers = new Commands() {
            @Override
            public Result run(List<String> argv, Map<String, String> environment) throws SchedulerException {
                List<String> words = new ArrayList<>(argv);
                words.set(0, standIns.directory().resolve(argv.get(0)).toString());
                return commands.run(words, environment);
            }

            @Override
            public <T> Streamed<T> stream(List<String> argv, Map<String, String> environment, Reader<T> reader)
                    throws SchedulerException {
                return commands.stream(argv, environment, reader);
            }
        };
        return new PbsScheduler(withUsers, new PbsSettings(standIns.directory(), null), StandIns.ENVIRONMENT);
    }

    @Override
    void setUp(Workload workload, StandIns standIns) throws IOException {
        standIns.file("jobs", out -> {
            for (Workload.Entry job : workload.entries()) {
                write(job, out);
            }
        });
        standIns.file("nodes", out -> {
            for (int node = 0; node < workload.nodes(); node++) {
                out.write(vnode(workload, node));
            }
        });
        standIns.command("id", "shift 2; for user; do echo group$((${user#user} / 20)); done\n");
        standIns.command("pbsnodes", "cat nodes\n");
        standIns.command("qstat", """
                case $1 in
                    -Bf) printf 'Server: head\\n    scheduling = True\\n    query_other_jobs = True\\n\\n' ;;
                    -Qf) printf 'Queue: workq\\n    queue_type = Execution\\n    max_run = [u:PBS_GENERIC=500]\\n'
                         printf '    enabled = True\\n    started = True\\n\\n' ;;
                    *) cat jobs ;;
                esac
                """);
    }

    private static void write(Workload.Entry job, Writer out) throws IOException {
        String time = TIME.format(job.time());
        String home = "/home/" + job.owner();
        String chunk = ":ncpus=" + job.cpus() + ":mem=";
        String vnodes = each(job, node -> "(" + node + chunk + job.gibibytes() * 1_048_576L + "kb)");
        out.write("Job Id: " + job.id() + ".head\n");
        lines(out, "Job_Name", job.name(), "Job_Owner", job.owner() + "@login1");
        if (job.runs()) {
            lines(out, "resources_used.cpupercent", "1594", "resources_used.cput", "412:10:33");
            lines(out, "resources_used.mem", job.id() + "kb", "resources_used.ncpus", "" + job.cpus());
            lines(out, "resources_used.vmem", job.id() + "0kb", "resources_used.walltime", "26:03:04");
        }
        lines(out, "job_state", job.runs() ? "R" : "Q", "queue", "workq", "server", "head");
        lines(out, "Account_Name", "project" + job.user() / 5, "Checkpoint", "u", "ctime", time);
        lines(out, "Error_Path", "login1:" + home + "/" + job.name() + ".e" + job.id());
        if (job.runs()) {
            lines(out, "exec_host", each(job, node -> node + "/0*" + job.cpus()), "exec_vnode", vnodes);
        }
        lines(out, "Hold_Types", "n", "Join_Path", "n", "Keep_Files", "n", "Mail_Points", "a", "mtime", time);
        lines(out, "Output_Path", "login1:" + home + "/" + job.name() + ".o" + job.id());
        lines(out, "Priority", "0", "qtime", time, "Rerunable", "True");
        lines(out, "Resource_List.mem", job.gibibytes() * job.width() + "gb");
        lines(out, "Resource_List.ncpus", "" + job.cpus() * job.width(), "Resource_List.nodect", "" + job.width());
        lines(out, "Resource_List.place", "free", "Resource_List.select", job.width() + chunk + job.gibibytes() + "gb");
        lines(out, "Resource_List.walltime", job.hours() + ":00:00");
        if (job.runs()) {
            lines(out, "stime", time, "session_id", "" + job.id() % 65_536, "jobdir", home);
        }
        lines(out, "substate", job.runs() ? "42" : "10", "Variable_List", VARIABLES);
        String comment = job.runs()
                ? "Job run at Mon Jan 04 at 09:00 on " + vnodes
                : "Not Running: Insufficient amount of resource: ncpus (R: " + job.cpus() + " A: 0 T: 128)";
        lines(out, "comment", comment, "etime", time);
        if (job.runs()) {
            lines(out, "run_count", "1");
        }
        lines(out, "Submit_arguments", "-V job.sh", "project", "_pbs_project_default", "Submit_Host", "login1");
        out.write('\n');
    }

    private static String each(Workload.Entry job, Function<String, String> onNode) {
        return job.nodes().stream().map(Workload::node).map(onNode).collect(Collectors.joining("+"));
    }

    private static void lines(Writer out, String... namesAndValues) throws IOException {
        for (int at = 0; at < namesAndValues.length; at += 2) {
            out.write("    " + namesAndValues[at] + " = " + namesAndValues[at + 1] + "\n");
        }
    }

    private static String vnode(Workload workload, int node) {
        StringJoiner jobs = new StringJoiner(", ");
        int cpu = 0;
        for (Workload.Entry job : workload.on(node)) {
            for (int count = 0; count < job.cpus(); count++) {
                jobs.add(job.id() + ".head/" + cpu++);
            }
        }
        return """
                %1$s
                     Mom = %1$s
                     Port = 15002
                     pbs_version = 23.06.06
                     ntype = PBS
                     state = job-busy
                     pcpus = 128
                     jobs = %2$s
                     resources_available.arch = linux
                     resources_available.host = %1$s
                     resources_available.mem = 1056768000kb
                     resources_available.ncpus = 128
                     resources_available.vnode = %1$s
                     resources_assigned.accelerator_memory = 0kb
                     resources_assigned.hbmem = 0kb
                     resources_assigned.mem = 335544320kb
                     resources_assigned.naccelerators = 0
                     resources_assigned.ncpus = 128
                     resources_assigned.vmem = 0kb
                     resv_enable = True
                     sharing = default_shared
                     license = l
                     last_state_change_time = Mon Jan  4 09:00:00 2027
                     last_used_time = Mon Jan  4 08:59:00 2027

                """.formatted(Workload.node(node), jobs);
    }
}
