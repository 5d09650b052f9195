package io.corewarden.executor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.gridengine.GridEngineScheduler;
import io.corewarden.executor.gridengine.GridEngineSettings;
import io.corewarden.executor.pbs.PbsScheduler;
import io.corewarden.executor.pbs.PbsSettings;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.slurm.SlurmScheduler;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A listing that never ends fails its poll within the default heap. The limits follow the heap, hence another JVM. */
class EndlessListingTest {

    @ParameterizedTest
    @ValueSource(strings = {"squeue", "sinfo", "pbs", "gridengine"})
    void ofLargeValues(String source) throws IOException {
        assertThat(poll(source, 30_000)).containsPattern("more than the limit of \\d+ MiB of different values");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"squeue", "sinfo", "pbs", "gridengine"})
    void ofManyEntriesWithLongNames(String source) throws IOException {
        assertThat(poll(source, 0)).containsPattern("more than the limit of \\d+ (jobs|rows)");
    }

    private static String poll(String source, int valueLength) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Flood.class.getName(),
                        source,
                        String.valueOf(valueLength))
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    /** Each entry has a value of its own that is so long, if that is not 0. */
    record Flood(String source, int valueLength) implements Commands {

        private static final String NAME = "n".repeat(230);

        public static void main(String[] arguments) {
            Flood flood = new Flood(arguments[0], Integer.parseInt(arguments[1]));
            Scheduler scheduler = switch (flood.source) {
                case "pbs" -> new PbsScheduler(flood, new PbsSettings(null, null), Map.of());
                case "gridengine" -> new GridEngineScheduler(flood, new GridEngineSettings(null, null, null), Map.of());
                default -> new SlurmScheduler(flood, ExecutorSettings.defaults(), Map.of());
            };
            try {
                scheduler.poll();
            } catch (SchedulerException e) {
                System.out.println(e.getMessage());
            }
        }

        @Override
        public Result run(List<String> argv, Map<String, String> environment) {
            return new Result(0, argv.contains("-Bf") ? "Server: head\n    scheduling = True\n\n" : "", "");
        }

        @Override
        public <T> Streamed<T> stream(List<String> argv, Map<String, String> environment, Reader<T> reader)
                throws SchedulerException {
            InputStream out;
            if (argv.contains("-t")) {
                out = Streams.endless(this::pbsJob);
            } else if (argv.contains("-xml")) {
                out = Streams.endless(job -> job == 0 ? "<job_info>" : gridEngineJob(job));
            } else if (argv.get(0).equals(source)) {
                String format = environment.getOrDefault("SQUEUE_FORMAT2", argv.get(argv.size() - 1));
                out = Streams.endless(row -> slurmRow(format, row));
            } else {
                return Commands.super.stream(argv, environment, reader);
            }
            try {
                return new Streamed<>(0, "", reader.read(out), null);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }

        private String value(int entry) {
            return valueLength == 0 ? "none" : "v".repeat(valueLength) + entry;
        }

        private String slurmRow(String format, int row) {
            return Stream.of(format.split(",", -1))
                    .map(column -> column.split(":", 2))
                    .map(column -> switch (column[0]) {
                                case "JobID", "JobArrayID" -> String.valueOf(row);
                                case "Name" -> NAME + row;
                                case "State" -> "PENDING";
                                case "Reason" -> value(row);
                                case "TimeUsed" -> "0:00";
                                default -> "1";
                            }
                            + column[1])
                    .collect(Collectors.joining("", "", "\n"));
        }

        private String pbsJob(int job) {
            return "Job Id: " + job + ".head\n    Job_Name = " + NAME + job + "\n    Job_Owner = alice@head\n"
                    + "    job_state = Q\n    queue = workq\n    Resource_List.ncpus = 1\n"
                    + "    Resource_List.software = " + value(job) + "\n\n";
        }

        private String gridEngineJob(int job) {
            return "<job_list><JB_job_number>" + job + "</JB_job_number><JB_name>" + job + NAME + "</JB_name>"
                    + "<JB_owner>alice</JB_owner><state>qw</state><slots>1</slots>"
                    + "<hard_request name='arch'>" + value(job) + "</hard_request></job_list>";
        }
    }
}
