package io.corewarden.benchmarks.poll;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.gridengine.GridEngineScheduler;
import io.corewarden.executor.gridengine.GridEngineSettings;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;

/** Grid Engine, with a quota on each host. Each poll also reads the details of 2,000 jobs, and asks qselect 200 times. */
public final class GridEnginePoll extends PollBenchmark {

    /** How many jobs' details are left for the polls after {@link #settle}. */
    private static final double UNREAD = 0.06;

    /** Prints what qstat -j tells of the jobs that it is given, at about its usual length. */
    private static final String DETAILS = """
            BEGIN {
                for (i = 0; i < variables; i++) rest = rest "        <job_sublist>\\n" \\
                    "          <VA_variable>__SGE_PREFIX__O_" i "</VA_variable>\\n" \\
                    "          <VA_value>/opt/software/some/value</VA_value>\\n        </job_sublist>\\n"
                print "<?xml version='1.0'?>\\n<detailed_job_info>\\n  <djob_info>"
            }
            {
                user = ($1 - first) % users
                print "    <element>\\n      <JB_job_number>" $1 "</JB_job_number>\\n      <JB_ar>0</JB_ar>"
                print "      <JB_submission_time>" sprintf("%d", now - $1 + first) "</JB_submission_time>"
                print "      <JB_owner>user" user "</JB_owner>\\n      <JB_uid>" (1000 + user) "</JB_uid>"
                print "      <JB_group>group" int(user / 20) "</JB_group>\\n      <JB_account>sge</JB_account>"
                print "      <JB_env_list>\\n" rest "      </JB_env_list>\\n      <JB_type>64</JB_type>\\n    </element>"
            }
            END { print "  </djob_info>\\n</detailed_job_info>" }
            """;

    private static final String HOST = """
             <host name='%s'>
               <hostvalue name='arch_string'>lx-amd64</hostvalue>
               <hostvalue name='num_proc'>128</hostvalue>
               <hostvalue name='m_socket'>2</hostvalue>
               <hostvalue name='m_core'>64</hostvalue>
               <hostvalue name='m_thread'>128</hostvalue>
               <hostvalue name='load_avg'>127.95</hostvalue>
               <hostvalue name='mem_total'>1007.5G</hostvalue>
               <hostvalue name='mem_used'>311.4G</hostvalue>
               <hostvalue name='swap_total'>0.0</hostvalue>
               <hostvalue name='swap_used'>0.0</hostvalue>
               <resourcevalue name='slots' dominance='hc'>0.000000</resourcevalue>
             <queue name='all.q'>
               <queuevalue qname='all.q' name='qtype_string'>BIP</queuevalue>
               <queuevalue qname='all.q' name='slots_used'>128</queuevalue>
               <queuevalue qname='all.q' name='slots'>128</queuevalue>
               <queuevalue qname='all.q' name='slots_resv'>0</queuevalue>
               <queuevalue qname='all.q' name='state_string'></queuevalue>
             </queue>
             </host>
            """;

    private static final String QUOTA = """
             <qquota_rule name="percpu/1">
               <hosts>%s</hosts>
               <limit resource="slots" limit="128" value="128"/>
             </qquota_rule>
            """;

    @Override
    public String name() {
        return "poll-gridengine";
    }

    @Override
    Scheduler adapter(Commands commands, StandIns standIns) {
        return new GridEngineScheduler(
                commands, new GridEngineSettings(standIns.directory(), null, null), StandIns.ENVIRONMENT);
    }

    /** The details of all jobs would take fifty polls, so one answer gives most of them. */
    @Override
    void settle(Scheduler adapter, StandIns standIns) throws IOException, SchedulerException {
        Files.createFile(standIns.directory().resolve("tell-all"));
        adapter.poll();
    }

    @Override
    void setUp(Workload workload, StandIns standIns) throws IOException {
        standIns.file("details.awk", out -> out.write(DETAILS));
        standIns.file("jobs", out -> listing(workload, out));
        forEachNode(standIns, workload, "hosts", "<qhost>\n", HOST, "</qhost>\n");
        forEachNode(standIns, workload, "quotas", "<qquota_result>\n", QUOTA, "</qquota_result>\n");
        forEachNode(standIns, workload, "instances", "", "all.q@%s\n", "");
        standIns.command("qhost", "cat hosts\n");
        standIns.command("qquota", "cat quotas\n");
        standIns.command("qselect", "cat instances\n");
        standIns.command("qconf", """
                case $1 in
                    -sc) printf 'h_vmem h_vmem MEMORY <= YES YES 0 0\\nh_rt h_rt TIME <= YES NO 0:0:0 0\\n' ;;
                    -spl) printf 'mpi\\nsmp\\n' ;;
                    -sp) echo 'allocation_rule $pe_slots' ;;
                    -ssconf) echo 'maxujobs 500' ;;
                esac
                """);
        standIns.command("qstat", """
                details() { awk -v first=%1$d -v users=%2$d -v now=%4$d -v variables="$1" -f details.awk; }
                if [ "$2" != -j ]; then cat jobs
                elif [ -e tell-all ]; then rm tell-all; seq -f %%.0f %1$d %3$d | details 0
                else echo "$3" | tr , '\\n' | details 30
                fi
                """.formatted(
                        Workload.FIRST_ID,
                        workload.users(),
                        Workload.FIRST_ID + (int) (workload.jobs() * (1 - UNREAD)),
                        Workload.NOW.getEpochSecond()));
    }

    private static void forEachNode(
            StandIns standIns, Workload workload, String file, String head, String each, String tail)
            throws IOException {
        standIns.file(file, out -> {
            out.write(head);
            for (int node = 0; node < workload.nodes(); node++) {
                out.write(each.replace("%s", Workload.node(node)));
            }
            out.write(tail);
        });
    }

    private static void listing(Workload workload, Writer out) throws IOException {
        out.write("<?xml version='1.0'?>\n<job_info>\n  <queue_info>\n");
        for (int node = 0; node < workload.nodes(); node++) {
            out.write("""
                        <Queue-List>
                          <name>all.q@%s</name>
                          <qtype>BIP</qtype>
                          <slots_used>128</slots_used>
                          <slots_resv>0</slots_resv>
                          <slots_total>128</slots_total>
                          <load_avg>127.94580</load_avg>
                          <arch>lx-amd64</arch>
                          <resource name="s_rt" type="qf">infinity</resource>
                          <resource name="h_rt" type="qf">infinity</resource>
                    """.formatted(Workload.node(node)));
            for (Workload.Entry job : workload.on(node)) {
                out.write(job(job));
            }
            out.write("    </Queue-List>\n");
        }
        out.write("  </queue_info>\n  <job_info>\n");
        for (Workload.Entry job : workload.entries()) {
            out.write(job.runs() ? "" : job(job));
        }
        out.write("  </job_info>\n</job_info>\n");
    }

    private static String job(Workload.Entry job) {
        String pe = job.width() > 1 ? " name=\"mpi\"" : " name=\"smp\"";
        String slots = String.valueOf(job.cpus() * job.width());
        String time = job.time().toString().replace("Z", "");
        String request = " resource_contribution=\"0.000000\"";
        return "      <job_list state=\"" + (job.runs() ? "running" : "pending") + "\">\n"
                + element("JB_job_number", "", String.valueOf(job.id()))
                + element("JAT_prio", "", "0.55500")
                + element("JB_name", "", job.name())
                + element("JB_owner", "", job.owner())
                + element("state", "", job.runs() ? "r" : "qw")
                + element(job.runs() ? "JAT_start_time" : "JB_submission_time", "", time)
                + (job.runs() ? "" : element("queue_name", "", ""))
                + element("slots", "", String.valueOf(job.cpus()))
                + element("full_job_name", "", job.name())
                + element("requested_pe", pe, slots)
                + (job.runs() ? element("granted_pe", pe, slots) : "")
                + element("hard_request", " name=\"h_rt\"" + request, String.valueOf(3600 * job.hours()))
                + element("hard_request", " name=\"h_vmem\"" + request, job.gibibytes() / job.cpus() + "G")
                + element("hard_req_queue", "", "all.q")
                + "      </job_list>\n";
    }

    private static String element(String name, String attributes, String text) {
        return "        <" + name + attributes + ">" + text + "</" + name + ">\n";
    }
}
