package io.corewarden.simulator.trace;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceFileTest {

    private static final long NEW_YEAR = 1_767_225_600L;
    private static final String SWF = """
            ;   Version: 2.2
              1  10 5  600  4 -1 -1  4 900 -1 1 7 3 -1 -1 -1 -1 -1
              2   5 0 30.5 -1 -1 -1  2 900 -1 0 8 -1 -1 -1 -1 -1 -1
              3  20 0   -1  0 -1 -1  1 900 -1 5 7 3 -1 -1 -1 -1 -1
              4  30 0  100  1 -1 -1  1 900 -1 2 7 3 -1 -1 -1 -1 -1
              5  40 0  100  1
            """;

    @TempDir
    Path folder;

    @Test
    void theStandardFormatIsSortedAndItsUnusableRowsAreCountedByCause() throws Exception {
        Trace trace = read(SWF);

        assertThat(trace.jobs())
                .containsExactly(
                        new TraceJob("2", "user8", null, 5, 30, 2), new TraceJob("1", "user7", "group3", 10, 600, 4));
        assertThat(trace.skipped())
                .containsExactly(
                        new Trace.Skipped(Skip.NOT_A_JOB, 1, "line 5"),
                        new Trace.Skipped(Skip.NEVER_RAN, 1, "line 4"),
                        new Trace.Skipped(Skip.UNREADABLE, 1, "line 6, where it has 5 fields, not 18"));
    }

    @Test
    void compressionAndWindowsHabitsChangeNothing() throws Exception {
        Trace plain = read(SWF);

        assertThat(read(gzip(SWF))).isEqualTo(plain);
        assertThat(read("\uFEFF" + SWF.replace("\n", "\r\n"))).isEqualTo(plain);
        assertThat(read(SWF.getBytes(UTF_16))).isEqualTo(plain);
    }

    @Test
    void sacctStepsAreNotJobsAndAJobCountsFromWhenItWasEligible() throws Exception {
        Trace trace = read("""
                JobID|JobName|User|Submit|Eligible|Start|End|Elapsed|AllocCPUS|State|
                7_1|a|"b|alice|2026-01-01T00:00:00|2026-01-01T00:01:00|2026-01-01T01:00:00|2026-01-02T03:00:00|1-02:00:00|2K|COMPLETED|
                7_1.batch|batch||2026-01-01T01:00:00|2026-01-01T01:00:00|2026-01-01T01:00:00|2026-01-02T03:00:00|1-02:00:00|4|COMPLETED|
                8|x|bob|2026-01-01T00:00:00|Unknown|None|2026-01-01T00:05:00|00:00:00|0|CANCELLED by 1000|
                9|x|bob|2026-01-01T00:00:00|Unknown|2026-01-01T00:05:00|Unknown|00:10:00|1|RUNNING|
                """);

        assertThat(trace.jobs()).containsExactly(new TraceJob("7_1", "alice", null, NEW_YEAR + 60, 26 * 3600, 2048));
        assertThat(trace.skipped())
                .extracting(Trace.Skipped::cause)
                .containsExactly(Skip.NOT_A_JOB, Skip.NEVER_RAN, Skip.UNFINISHED);
    }

    @Test
    void alignedSacctOutputIsCutByItsRule() throws Exception {
        Trace trace = read("""
                JobID           JobName      User              Submit    Elapsed      NCPUS
                ------------ ---------- --------- ------------------- ---------- ----------
                12345678_10   my job é     alice 2026-01-01T00:00:00   00:10:00          4
                12345678_10+      batch           2026-01-01T00:00:00   00:10:00          4
                """);

        assertThat(trace.jobs()).containsExactly(new TraceJob("12345678_10", "alice", null, NEW_YEAR, 600, 4));
        assertThat(trace.skipped()).extracting(Trace.Skipped::cause).containsExactly(Skip.NOT_A_JOB);
    }

    @Test
    void joinedExportsMayDifferInColumnsAndAJobInBothCountsOnce() throws Exception {
        Trace trace = read("""
                JobID|User|Submit|ElapsedRaw|NCPUS
                1|alice|2026-01-01T00:00:00|60|2
                "User","JobID","AllocTRES","Submit","Start","End"
                alice,1,"billing=9,cpu=2,mem=1G",1767225600,2026-01-01 00:01:00,2026-01-01 00:02:00
                bob,2,"cpu=8,node=1",1767225601,2026-01-01 00:01:00,2026-01-01 00:03:00
                """);

        assertThat(trace.jobs())
                .extracting(TraceJob::user, TraceJob::runSeconds, TraceJob::cpus)
                .containsExactly(tuple("alice", 60L, 2), tuple("bob", 120L, 8));
        assertThat(trace.skipped()).containsExactly(new Trace.Skipped(Skip.REPEATED, 1, "job '1'"));
    }

    @Test
    void gridEngineParallelTasksAreNotJobsAndMillisecondsAreUnderstood() throws Exception {
        Trace trace = read("# Version: 8.1.9\n"
                + gridEngine("1767225600:1767225700:1767226300", "-l h_rt=1:00:00", "NONE")
                + gridEngine("1767225600:1767225701:1767226299", "-l h_rt=1:00:00", "1.node02")
                + gridEngine("1767225601000:1767225700000:1767225730000", "NONE", "NONE")
                + gridEngine("1767225600:0:0", "NONE", "NONE"));

        assertThat(trace.jobs())
                .containsExactly(
                        new TraceJob("41.3", "alice", "chem", NEW_YEAR, 600, 4),
                        new TraceJob("41.3", "alice", "chem", NEW_YEAR + 1, 30, 4));
        assertThat(trace.skipped()).extracting(Trace.Skipped::cause).containsExactly(Skip.NOT_A_JOB, Skip.NEVER_RAN);
    }

    @Test
    void onlyTheEndRecordsOfPbsAreJobsHoweverTheyTellTheirCpus() throws Exception {
        String times = " ctime=1767225000 qtime=1767225000 etime=1767225600 start=1767225700 end=1767226300 ";
        Trace trace = read("01/01/2026 00:00:00;Q;1.head;queue=workq\n"
                + "01/01/2026 00:11:40;E;1.head;user=alice account=\"a start=1\"" + times + "Resource_List.ncpus=6\n"
                + "01/01/2026 00:11:40;E;2.head;user=bob" + times + "exec_host=n1/0-3,6+n2/0 Resource_List.ncpus=1\n"
                + "01/01/2026 00:11:40;E;3[1].head;user=carol" + times + "exec_host=n1/0*4+n2/1*2\n"
                + "01/01/2026 00:11:40;E;3[].head;user=carol" + times + "Resource_List.ncpus=6\n");

        assertThat(trace.jobs())
                .containsExactly(
                        new TraceJob("1.head", "alice", null, NEW_YEAR, 600, 6),
                        new TraceJob("2.head", "bob", null, NEW_YEAR, 600, 6),
                        new TraceJob("3[1].head", "carol", null, NEW_YEAR, 600, 6));
        assertThat(trace.skipped()).containsExactly(new Trace.Skipped(Skip.NOT_A_JOB, 2, "line 1"));
    }

    @Test
    void aFileOfTheWrongKindIsRefusedWithTheCause() throws Exception {
        assertThatThrownBy(() -> read("")).hasMessageContaining("empty");
        assertThatThrownBy(() -> read("cluster: lab\n")).hasMessageContaining("it begins 'cluster: lab'");
        assertThatThrownBy(() -> read("{\"jobs\": []}")).hasMessageContaining("JSON");
        assertThatThrownBy(() -> read(new byte[] {'P', 'K', 3, 4})).hasMessageContaining("not text");
        assertThatThrownBy(() -> read("JobID JobName Partition Account AllocCPUS State ExitCode\n"))
                .hasMessageContainingAll("lacks the columns User, Submit, Elapsed", "sacct --allusers");
        assertThatThrownBy(() -> read("JobID|User|Submit|Elapsed|NCPUS\n1|bob|01/02/2026 10:00|00:01:00|1\n"))
                .hasMessageContainingAll("no job that ran", "line 2", "'01/02/2026 10:00'");
        assertThatThrownBy(() -> read(Arrays.copyOf(gzip(SWF), 60))).hasMessageContaining("cut short");
        assertThatThrownBy(() -> read("x".repeat(Lines.MAX_LENGTH + 1))).hasMessageContaining("line 1 is longer");
        assertThatThrownBy(() -> TraceFile.read(folder)).hasMessageContaining("directory");
    }

    @Test
    void jobsWiderThanTheClusterAreLeftOutAndCounted() throws Exception {
        Trace trace = read(SWF);

        assertThat(trace.fitting(2).jobs()).extracting(TraceJob::id).containsExactly("2");
        assertThat(trace.fitting(2).skipped()).contains(new Trace.Skipped(Skip.TOO_WIDE, 1, "job '1', with 4"));
        assertThatThrownBy(() -> trace.fitting(1)).hasMessageContaining("every job needs more");
    }

    private static String gridEngine(String times, String category, String parallelTask) {
        return "all.q:node01:chem:alice:run.sh:41:sge:0:" + times + ":0:0:600" + ":0".repeat(17)
                + ":NONE:defaultdepartment:mpi:4:3:2400.000000:0.100000:0.000000:" + category + ":0.000000:"
                + parallelTask + ":1024.000000:0:0\n";
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private Trace read(String text) throws IOException, TraceException {
        return read(text.getBytes(UTF_8));
    }

    private Trace read(byte[] bytes) throws IOException, TraceException {
        return TraceFile.read(Files.write(folder.resolve("history"), bytes));
    }
}
