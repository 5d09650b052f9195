package io.corewarden.server.limits;

import io.corewarden.server.system.Scripts;
import java.io.IOException;
import java.nio.file.Path;

/** Commands that list more jobs than a 256 MiB heap may hold, each with texts as long as its owner can make them. */
final class CrowdedScheduler {

    /** One letter beyond Latin-1 doubles what a text takes in memory. */
    private static final String ROWS = """
            awk -v t="${SQUEUE_FORMAT2##*:}" 'BEGIN {
                for (n = 1; n <= 140000; n++) { text = sprintf("Ж%%0250d", n); %s }
            }'
            """;

    private static final String SLURM = """
            printf "%s", n t n t 1001 t "al" t "chem" t "PENDING" t "batch" t 1 t 0 t 9 t 1798199280 t "N/A" t "0:00" t t
            printf "%s", "Resources" t "(null)" t text t text t 1 t "1G" t "cpu=1,mem=1G,node=1" t
            print "N/A" t "N/A" t "N/A" t "N/A" t "(null)" t "OK" t t "(null)" t "(null)" t "(null)" t 1 t
            """;

    private static final String PBS = """
            print "Job Id: " n ".head\\n    Job_Name = " substr(text, 30) "\\n    Job_Owner = al@head\\n    job_state = Q"
            print "    queue = workq\\n    server = head\\n    Account_Name = " text "\\n    ctime = 1798199280"
            print "    qtime = 1798199280\\n    Resource_List.ncpus = 1\\n    project = " text "\\n"
            """;

    private static final String GRID_ENGINE = """
            print "<job_list><JB_job_number>" n "</JB_job_number><JB_name>" text "</JB_name><JB_owner>al</JB_owner>"
            print "<state>qw</state><JB_submission_time>2026-01-01T10:00:00</JB_submission_time><slots>1</slots></job_list>"
            """;

    private CrowdedScheduler() {}

    /** The scheduler is named as in the configuration. */
    static void install(String scheduler, Path bin) throws IOException {
        Scripts.write(bin, "", "sinfo", "scontrol", "scancel", "pbsnodes", "qmgr", "qhost", "qconf");
        switch (scheduler) {
            case "slurm" -> Scripts.write(bin, ROWS.formatted(SLURM), "squeue");
            case "pbs" ->
                Scripts.write(
                        bin,
                        "case $1 in -Bf) printf 'Server: head\\n    scheduling = True\\n\\n'; exit;; -Qf) exit;; esac\n"
                                + ROWS.formatted(PBS),
                        "qstat");
            default -> Scripts.write(bin, "echo '<job_info>'\n" + ROWS.formatted(GRID_ENGINE), "qstat");
        }
    }
}
