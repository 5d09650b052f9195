package io.corewarden.executor.gridengine;

import io.corewarden.executor.scheduler.RefusedException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code 42}, or {@code 42.7} for an array's task. The commands also take names, lists and patterns, each of which
 * could reach other jobs.
 *
 * @param task 0 for a job that is no array
 */
record JobId(String number, long task) {

    private static final Pattern ONE_JOB = Pattern.compile("([1-9]\\d{0,9})(?:\\.([1-9]\\d{0,9}))?");

    static JobId of(String id) throws RefusedException {
        Matcher parts = ONE_JOB.matcher(id);
        if (!parts.matches()) {
            throw new RefusedException("'" + id + "' is not the id of one Grid Engine job.");
        }
        return new JobId(parts.group(1), parts.group(2) == null ? 0 : Long.parseLong(parts.group(2)));
    }

    String text() {
        return task == 0 ? number : number + "." + task;
    }
}
