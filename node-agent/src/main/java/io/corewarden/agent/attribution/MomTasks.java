package io.corewarden.agent.attribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.corewarden.agent.proc.ProcFs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The record that one MoM keeps of each task, in {@code mom_priv/jobs/JOB.TK/TASK}. Only root can write there.
 *
 * <p>A record is binary. It begins with the job's id, in a field whose length depends on the release, so its numbers
 * are found from the end. One of them is the task's own, which must be the file's name: a record of some other layout
 * is passed over, never misread.
 */
final class MomTasks {

    /** The records of ended tasks stay until their job ends, and a job can start any number. */
    static final int MAX_TASKS_PER_JOB = 1024;

    private static final Pattern TASK_NAME = Pattern.compile("[0-9A-F]{8}");
    private static final int TASK_FROM_END = 80;
    private static final int STATUS_FROM_END = 76;
    private static final int SESSION_FROM_END = 72;
    private static final int RUNNING = 1;

    private final ProcFs proc;
    private final Path jobs;
    private final Map<Integer, String> jobOfSession = new HashMap<>();
    private boolean fresh;

    MomTasks(ProcFs proc, Path jobs) {
        this.proc = proc;
        this.jobs = jobs;
    }

    /** Session ids are reused, so what is known of them lasts for one sweep. */
    void forget() {
        fresh = false;
    }

    @Nullable
    String jobOfSession(int session) {
        if (!fresh) {
            fresh = true;
            jobOfSession.clear();
            String[] names = jobs.toFile().list((directory, name) -> name.endsWith(".TK"));
            for (String name : names == null ? new String[0] : names) {
                Path job = jobs.resolve(name);
                firstAndLatestTasks(job).forEach(task -> note(task, proc.textOrEmpty(job.resolve(task))));
            }
        }
        return jobOfSession.get(session);
    }

    private void note(String task, String text) {
        int end = text.length();
        if (end < TASK_FROM_END + PbsJobId.PREFIX_BYTES) {
            return;
        }
        ByteBuffer numbers = ByteBuffer.wrap(text.getBytes(ISO_8859_1)).order(ByteOrder.nativeOrder());
        String job = PbsJobId.withoutServer(text.split("\0", 2)[0]);
        int session = numbers.getInt(end - SESSION_FROM_END);
        if (job != null
                && numbers.getInt(end - TASK_FROM_END) == Integer.parseUnsignedInt(task, 16)
                && numbers.getInt(end - STATUS_FROM_END) == RUNNING
                && session > 1) {
            jobOfSession.put(session, job);
        }
    }

    /** The first is the job's script. */
    private static NavigableSet<String> firstAndLatestTasks(Path job) {
        NavigableSet<String> tasks = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(job)) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                if (TASK_NAME.matcher(name).matches() && tasks.add(name) && tasks.size() > MAX_TASKS_PER_JOB) {
                    tasks.tailSet(tasks.first(), false).pollFirst();
                }
            }
        } catch (IOException | DirectoryIteratorException ignored) {
            // The job has just ended.
        }
        return tasks;
    }
}
