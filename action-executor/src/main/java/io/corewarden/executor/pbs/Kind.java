package io.corewarden.executor.pbs;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.util.Locale;

/** What a listing lists, told by how it begins. */
enum Kind {
    JOBS,
    NODES;

    static Kind of(Lines lines) throws IOException, SchedulerException {
        Line first = lines.peekText();
        if (first == null) {
            throw new SchedulerException(
                    "it is empty, which is what qstat prints both when there are no jobs and when it fails");
        }
        if (first.startsWith(JobStanzas.TITLE)) {
            return JOBS;
        }
        Line second = lines.peek(1);
        if (Stanzas.isTitle(first, "") && second != null && Attribute.of(second) != null) {
            return NODES;
        }
        throw unexpected(first.text());
    }

    /** Says what a listing is that begins with this line. */
    static SchedulerException unexpected(String line) {
        String start = line.strip().toLowerCase(Locale.ROOT);
        String cause;
        if (start.startsWith("{") || start.startsWith("[")) {
            cause = "it is JSON, which is not read since one job's text can break it";
        } else if (start.startsWith("<")) {
            cause = "it is XML, which PBS does not print";
        } else if (start.startsWith("queue: ") || start.startsWith("server: ") || start.startsWith("resv id: ")) {
            cause = "it lists queues, servers or reservations, not jobs or nodes";
        } else if (start.startsWith("job id ") || start.startsWith("vnode ")) {
            cause = "it is a table, which leaves out too much";
        } else {
            cause = "it is not the listing that was wanted, for it begins with '" + Text.printable(line, 60) + "'";
        }
        return new SchedulerException(cause);
    }
}
