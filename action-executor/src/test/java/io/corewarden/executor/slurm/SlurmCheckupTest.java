package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.FakeClock;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On made-up answers, since most of these settings take a restart or a database. Each node has 4 CPUs and 8 GB. */
class SlurmCheckupTest {

    private static final String HEALTHY = "SchedulerType=sched/backfill PriorityType=priority/basic SlurmUser=slurm(7)"
            + " SelectTypeParameters=CR_CORE_MEMORY DefMemPerCPU=500 ProctrackType=proctrack/cgroup PrivateData=none";

    private final FakeClock clock = new FakeClock();
    private final SlurmCheckup checkup = new SlurmCheckup(new Client(this::answer, null, null, Map.of()), clock);
    private String settings = "";
    private String batch = "";
    private String reservations = "";
    private String adminLevel = "";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                             | ''                      | ''
            SchedulerType=sched/builtin                    | ''                      | problem loan-strict-order
            SelectType=select/linear                       | ''                      | problem loan-whole-nodes
            ''                                             | OverSubscribe=EXCLUSIVE | note loan-whole-nodes
            DefMemPerCPU=UNLIMITED                         | ''                      | problem loan-no-default-memory
            DefMemPerCPU=UNLIMITED                         | DefMemPerCPU=500        | note loan-no-default-memory
            DefMemPerCPU=2000                              | ''                      | problem loan-default-memory
            ''                                             | DefMemPerNode=8000      | note loan-default-memory
            DefMemPerCPU=2000 SelectTypeParameters=CR_CORE | ''                      | ''
            ProctrackType=proctrack/pgid                   | ''                      | note loan-process-tracking
            SLURM_VERSION=24.05.3                          | ''                      | problem loan-version
            SLURM_VERSION=24.11.10                         | ''                      | ''
            """)
    void aSettingThatDefeatsLoansIsAProblemUnlessSomePartitionIsSpared(String global, String partition, String found)
            throws SchedulerException {
        settings = global;
        batch = partition;

        assertThat(summary(checkup.loans())).isEqualTo(found);
    }

    @Test
    void onlyASitesReservationThatIsNearIsInTheWay() throws SchedulerException {
        reservations = reservation("course", 300) + reservation("later", 3600) + reservation("corewarden-fence-n1", 0);

        assertThat(checkup.loans())
                .singleElement()
                .extracting(Check::detail)
                .asString()
                .endsWith(": course (n1).");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm  | ''                                                | ''            | ok
            warden | ''                                                | ''            | problem
            warden | PrivateData=jobs,usage                            | ''            | problem problem
            warden | AccountingStorageType=a/slurmdbd                  | Administrator | note
            warden | AccountingStorageType=a/slurmdbd PrivateData=jobs | Operator      | problem
            """)
    void onlyRootAndTheSlurmUserMayDoEverything(String account, String global, String level, String found)
            throws SchedulerException {
        settings = global;
        adminLevel = level;

        assertThat(summary(checkup.rights(account)).replace(" scheduler-rights", ""))
                .isEqualTo(found);
    }

    private static String summary(List<Check> checks) {
        return checks.stream()
                .map(check -> check.status().label() + " " + check.code())
                .collect(Collectors.joining(" "));
    }

    private String reservation(String name, long inSeconds) {
        long start = clock.instant().getEpochSecond() + inSeconds;
        return "ReservationName=" + name + " StartTime=" + start + " EndTime=" + (start + 60)
                + " Duration=00:01:00 Nodes=n1 NodeCnt=1\n";
    }

    private Result answer(List<String> argv, Map<String, String> environment) {
        String last = argv.get(argv.size() - 1);
        String out = switch (argv.get(0).equals("scontrol") ? last : argv.get(0)) {
            // The first line with a key counts.
            case "config" ->
                (settings + " " + HEALTHY).strip().replace(" ", "\n").replace("=", "   = ");
            case "partitions" -> "PartitionName=batch " + batch + " State=UP\nPartitionName=short OverSubscribe=NO\n";
            case "reservations" -> reservations;
            case "sacctmgr" -> adminLevel + "\n";
            default -> node(last, "batch*") + node(last, "short");
        };
        return new Result(0, out, "");
    }

    private static String node(String format, String partition) {
        Map<String, String> values = Map.of("Partition", partition, "CPUs", "4", "Memory", "8000");
        return Stream.of(format.substring("--Format=".length()).split(","))
                .map(column -> column.split(":", 2))
                .map(column -> values.getOrDefault(column[0], "") + column[1])
                .collect(Collectors.joining("", "", "\n"));
    }
}
