package io.corewarden.executor.gridengine;

import io.corewarden.executor.saved.ListingParser;
import io.corewarden.executor.saved.PollParser;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.Map;

public final class GridEngineParsers {

    private static final String POLL = """
            $ qstat -xml -j
            <detailed_job_info><element><JB_job_number>9</JB_job_number><JB_owner>bob</JB_owner><JB_uid>1002</JB_uid>
            <JB_submission_time>1767225600</JB_submission_time><JB_execution_time>0</JB_execution_time>
            <JB_ja_task_concurrency>2</JB_ja_task_concurrency><JB_type>1</JB_type></element></detailed_job_info>
            $ qstat
            <?xml version='1.0'?><!-- a --><job_info><Queue-List><name>all.q@node01</name><slots_used>1</slots_used>
            <slots_total>4</slots_total><resource name="h_rt">infinity</resource>
            <job_list state="running"><JB_job_number>7</JB_job_number><JB_name>a&amp;b</JB_name><JB_owner>al</JB_owner>
            <state>s</state><JAT_start_time>2026-01-01T10:00:00</JAT_start_time><slots>1</slots>
            <hard_request name="h_vmem">1G</hard_request></job_list></Queue-List>
            <job_list state="pending"><JB_job_number>9</JB_job_number><JB_name>b</JB_name><JB_owner>bob</JB_owner>
            <state>qw</state><JB_submission_time>2026-01-01T10:00:00</JB_submission_time><slots>2</slots>
            <tasks>1-9:2</tasks><requested_pe name="sm*">2</requested_pe><hard_request name="h_vmem">1.5G</hard_request>
            <hard_req_queue>all.q</hard_req_queue></job_list></job_info>
            $ qhost
            <qhost><host name='node01'><hostvalue name='num_proc'>2</hostvalue><hostvalue name='mem_total'>7.8G</hostvalue>
            <resourcevalue name='slots' dominance='hc'>3.000000</resourcevalue>
            <resourcevalue name='corewarden_note' dominance='hf'>loan:k3f9/borrower:9.1/victims:7:17:al:</resourcevalue>
            <queue name='all.q'><queuevalue name='slots_used'>1</queuevalue><queuevalue name='slots'>4</queuevalue>
            </queue></host></qhost>
            $ qquota
            <qquota_result><qquota_rule name='percpu/1'><hosts>node01</hosts>
            <limit resource='slots' limit='2' value='1'/></qquota_rule></qquota_result>
            $ qconf -sc
            #name shortcut
            h_vmem h_vmem MEMORY <= YES YES 0 0
            $ qconf -spl
            smp
            $ qconf -sp
            allocation_rule    2
            $ qconf -ssconf
            maxujobs   4
            $ qconf -se
            complex_values slots=4, \\
                corewarden_marks=held:9.3+suspended:7:17
            $ qselect
            all.q@node01
            """;

    private GridEngineParsers() {}

    public static List<Parser> all() {
        GridEngineSettings settings = new GridEngineSettings(null, null, null);
        return List.of(
                PollParser.of("gridengine", commands -> new GridEngineScheduler(commands, settings, Map.of()), POLL),
                ListingParser.of(
                        "gridengine",
                        new SavedXml(),
                        "qhost-q-F.xml",
                        "qstat-awkward-names.xml",
                        "qstat-f-r-gd.xml",
                        "qstat-r-array-ranges.xml"),
                Parser.ofText("complexes", text -> Resources.parse(text).bookedMemory())
                        .from("#name shortcut\nh_vmem h_vmem MEMORY <= YES YES 0 0\n"),
                Parser.ofText("tasks", text -> Tasks.parse(text).forEach(range -> range.without(range.first())))
                        .refusingWith(IllegalArgumentException.class)
                        .from("5-25:10,30"),
                Parser.ofText("grid engine time", Times::parse)
                        .refusingWith(IllegalArgumentException.class)
                        .from("2026-01-01T10:00:00.123", "01/31/2026 10:00:00", "1767225600000"),
                Parser.ofText("loan note", text -> Note.parseAll("node01", text).forEach(Note::text))
                        .from("loan:k3f9/borrower:9/victims:1:17:alice:+4:18:al~20ice:/stopped:1:17+4:18"
                                + "/token:t/queue:all.q/cpus:2/requests:h_vmem~3D1G/held:9.2"));
    }
}
