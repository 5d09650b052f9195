package io.corewarden.executor.slurm;

import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The few settings of slurm.conf that matter to us. They seldom change, so the answer is kept for a while. */
final class Configuration {

    private static final Duration KEPT = Duration.ofMinutes(5);

    private final Client client;
    private final Clock clock;
    private volatile Shown shown = new Shown("", Instant.MIN);

    private record Shown(String text, Instant until) {}

    Configuration(Client client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    boolean booksMemory() throws SchedulerException {
        return value("SelectTypeParameters").contains("MEMORY");
    }

    /** Such a scheduler stops at the first job that must wait, so it never reaches a borrower. */
    boolean isStrictlyFirstInFirstOut() throws SchedulerException {
        return value("SchedulerType").equals("sched/builtin")
                && value("PriorityType").equals("priority/basic");
    }

    /** Empty if Slurm does not show it. */
    String value(String key) throws SchedulerException {
        Instant now = clock.instant();
        if (now.isAfter(shown.until())) {
            shown = new Shown(client.show("show", "config"), now.plus(KEPT));
        }
        Matcher line = Pattern.compile("(?m)^" + key + " *= (\\S+)").matcher(shown.text());
        return line.find() ? line.group(1) : "";
    }
}
