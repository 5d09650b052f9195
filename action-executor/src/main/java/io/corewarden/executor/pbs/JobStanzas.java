package io.corewarden.executor.pbs;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Splits {@code qstat -f} into jobs, one at a time.
 *
 * <p>Without {@code -w}, qstat prints a line feed in a user's value as it is, so a value can hold lines that look like
 * attributes or like another job. But qstat also folds every value after at most {@link #FOLD} characters, whatever
 * they are. So a longer stretch of lines with no fold in it cannot be inside a value, and every job begins with one.
 */
final class JobStanzas {
    static final String TITLE = "Job Id:";
    static final int FOLD = 71;

    @FunctionalInterface
    interface Reader {
        void accept(JobStanza job) throws SchedulerException;
    }

    private JobStanzas() {}

    static void read(Lines lines, Reader reader, Consumer<String> problems) throws IOException, SchedulerException {
        Ending ending = new Ending();
        JobStanza job = null;
        boolean afterGap = true;
        for (Line line = lines.next(); line != null; line = lines.next()) {
            Attribute attribute = Attribute.of(line);
            ending.saw(line, attribute);
            boolean title = attribute == null && line.startsWith(TITLE);
            if (title && (job == null || (afterGap && beginsAJob(line, lines)))) {
                if (job != null) {
                    reader.accept(job);
                }
                job = new JobStanza(line.text(TITLE.length(), line.length()).strip());
            } else if (job != null) {
                if (title) {
                    problems.accept(
                            "'" + Text.printable(line.text(), 80) + "' is not the whole beginning of a job. It was"
                                    + " taken for text in a value of job " + Text.printable(job.id(), 80) + ".");
                }
                job.add(line, attribute);
            } else if (!line.isEmpty()) {
                throw Kind.unexpected(line.text());
            }
            afterGap = line.isEmpty();
        }
        if (job != null) {
            ending.check(lines, "job " + job.id());
            reader.accept(job);
        }
    }

    /**
     * What a line counts towards a fold, at the least. Commas are free, and a control character is printed as two.
     * Counting stops past a fold.
     */
    static int width(Line line) {
        return 1 + line.countBut(',', '^', FOLD);
    }

    private static boolean beginsAJob(Line title, Lines lines) throws IOException {
        int stretch = 1 + width(title);
        for (int i = 0; stretch <= FOLD; i++) {
            Line line = lines.peek(i);
            Attribute attribute = line == null ? null : Attribute.of(line);
            if (line == null || attribute == null || !JobStanza.isInHead(attribute.name())) {
                return false;
            }
            stretch += width(line);
        }
        return true;
    }
}
