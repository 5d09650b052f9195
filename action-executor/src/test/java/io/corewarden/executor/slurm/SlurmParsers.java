package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.saved.ListingParser;
import io.corewarden.executor.saved.PollParser;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.testing.fuzz.Parser;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

public final class SlurmParsers {

    private static final Clock CLOCK = Clock.fixed(Instant.ofEpochSecond(1_798_199_300), ZoneOffset.UTC);

    /** A bar stands for the terminator that the adapter chose. */
    private static final String POLL = """
            $ squeue --all --noheader --states=PENDING
            9 n[2-3]
            $ squeue
            7|7|1001|alice|chem|RUNNING|batch|6|0|100|1798199270|1798199275|1-02:03:04|n[1-2]|None|(null)|acc|relax|\
            2|1G|cpu=6,mem=2G,node=2|N/A|gres:gpu:1|N/A|N/A|matlab:1|OK||(null)|(null)|(null)|1|
            8|8_2|1001|alice|chem|SUSPENDED|batch|1|0|100|1798199270|1798199275|0:05|n1|None|\
            [corewarden suspended run=0-1798199275 used=5 at=9] \
            [corewarden loan=k3f9 node=n1 borrower=9_1 victim-run=0-1798199275]|acc|a|\
            1|500M|cpu=1,mem=500M,node=1|N/A|N/A|N/A|N/A|(null)|OK||(null)|(null)|(null)|1|
            9|9_[1-9:2,12%2]|1002|bob|phys|PENDING|batch,big|2|0|90|1798199280|N/A|0:00||Resources|(null)|acc|b|\
            1|1G|cpu=2,mem=1G,node=1|N/A|N/A|N/A|N/A|(null)|OK|n1|avx&ib|(null)|(null)|1|
            $ sinfo
            n1|batch*|mixed|4|mixed|avx,ib|8000|1500|1|2|2|none|
            n2|batch*|drained*|8|idle+drain|(null)|8000|0|2|4|1|Low RealMemory|
            $ scontrol show config
            SelectTypeParameters    = CR_CORE_MEMORY
            $ scontrol --oneliner show reservations
            ReservationName=corewarden-fence-n1 StartTime=1798199275 EndTime=1798199875 Duration=00:10:00 Nodes=n1 \
            NodeCnt=1 CoreCnt=2 Users=root State=ACTIVE
            $ scontrol --all --details show job
            JobId=7
               SuspendTime=9 SecsPreSuspend=5
                 Nodes=n1 CPU_IDs=0-3 Mem=1
                 Nodes=n2 CPU_IDs=0,5 Mem=1
            """;

    private SlurmParsers() {}

    public static List<Parser> all() {
        return List.of(
                PollParser.of("slurm", SlurmParsers::adapter, POLL),
                ListingParser.of(
                        "slurm",
                        new SavedListings(),
                        "squeue.txt",
                        "sinfo.txt",
                        "squeue-22.05.json",
                        "sinfo-22.05.json"),
                Parser.ofText(
                                "hostlist",
                                text -> assertThat(Hostlist.expand(text)).hasSizeLessThanOrEqualTo(Hostlist.MAX_HOSTS))
                        .refusingWith(IllegalArgumentException.class)
                        .from("r[0-1]n[01-04,09],login"),
                Parser.ofText(
                                "slurm marks",
                                text -> Marks.parse(Marks.parse(text).adminComment()))
                        .from("site [corewarden held] [corewarden suspended run=0-17 used=5 at=9 while-held]"
                                + " [corewarden loan=k3f9 node=node01 borrower=7_1 victim-run=0-17]"));
    }

    private static Scheduler adapter(Commands transcript) {
        Commands terminating = (argv, environment) -> {
            String out = transcript.run(argv, environment).out();
            String format = environment.getOrDefault("SQUEUE_FORMAT2", argv.get(argv.size() - 1));
            String terminator = format.substring(format.lastIndexOf(':') + 1);
            return new Commands.Result(0, terminator.endsWith("@") ? out.replace("|", terminator) : out, "");
        };
        return new SlurmScheduler(new Client(terminating, null, null, Map.of()), CLOCK);
    }
}
