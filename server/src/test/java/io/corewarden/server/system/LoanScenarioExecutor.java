package io.corewarden.server.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.executor.ExecutorRuntime;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.gridengine.GridEngineScheduler;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.pbs.PbsScheduler;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.slurm.SlurmScheduler;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The real executor, journal and adapter in a process of their own, without the broker and the engine, so that it is
 * cheap to kill many times. It prints its outcomes.
 */
final class LoanScenarioExecutor {

    static final String STARTED = "The executor has started";

    private LoanScenarioExecutor() {}

    /** The site's file and, to open a loan, its host, borrower and victims. */
    public static void main(String[] arguments) throws Exception {
        Site site = Site.read(Path.of(arguments[0]), Host.current());
        ExecutorSettings settings = site.executor().settings();
        Scheduler scheduler = switch (site.scheduler().orElseThrow()) {
            case SLURM -> new SlurmScheduler(new ChildProcesses(settings.commandDeadline()), settings, System.getenv());
            case PBS ->
                new PbsScheduler(
                        new ChildProcesses(settings.commandDeadline()),
                        site.executor().pbs(),
                        System.getenv());
            case GRIDENGINE ->
                new GridEngineScheduler(
                        new ChildProcesses(settings.commandDeadline()),
                        site.executor().gridEngine(),
                        System.getenv());
        };
        FileJournal journal = FileJournal.open(site.dataDir().resolve("journal"));
        try (ExecutorRuntime executor =
                ExecutorRuntime.start(site.cluster(), settings, NoticeSettings.DEFAULTS, scheduler, journal, null)) {
            executor.attach(messages -> messages.stream()
                    .filter(message -> message.topic() == Topic.OUTCOMES)
                    .forEach(message -> System.out.println(new String(message.value(), UTF_8))));
            System.out.println(STARTED);
            if (arguments.length > 1) {
                List<String> victims = List.of(arguments).subList(3, arguments.length);
                executor.handle(
                        lend(scheduler, arguments[1], arguments[2], victims).toMessage(site.cluster()), 0, 0);
            }
            Thread.currentThread().join();
        }
    }

    private static Decision lend(Scheduler scheduler, String host, String borrower, List<String> victims)
            throws SchedulerException {
        List<Subject> runs = new ArrayList<>();
        for (String victim : victims) {
            Job job = scheduler.findJob(victim).orElseThrow().job();
            runs.add(new Subject(victim, job.run().id(), job.user(), host));
        }
        String id = "for" + borrower.replaceAll("\\D", "");
        Instant now = Instant.now();
        Instant limit = now.plusSeconds(180);
        return new Decision(
                id,
                now,
                limit,
                "fair-share",
                Action.LEND,
                Mode.ENFORCE,
                new Subject(borrower, null, "carol", host),
                "under-share",
                "Carol waits.",
                Map.of(),
                null,
                null,
                limit,
                new Loan(id, host, runs));
    }
}
