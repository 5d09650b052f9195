package io.corewarden.executor.pbs;

import io.corewarden.executor.scheduler.Digits;
import java.util.regex.Pattern;

/** The forms of PBS's names. Only what has such a form goes into a command or a mark. */
final class Names {
    private static final Pattern PLAIN = Pattern.compile("\\w[\\w.@#^/\\[\\]-]{0,254}");
    private static final Pattern JOB = Pattern.compile("\\d{1,19}(\\[\\d{0,10}])?(\\.\\w[\\w.:@-]{0,254})?");

    private Names() {}

    /** Whether it could name a vnode, a queue or a server. */
    static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }

    static boolean isJob(String id) {
        return JOB.matcher(id).matches();
    }

    /** Whether the id is that of an array as a whole, which never runs itself. */
    static boolean isArray(String id) {
        return id.contains("[]");
    }

    static boolean isSubjob(String id) {
        return id.contains("[") && !isArray(id);
    }

    static boolean isRun(String run) {
        return run.matches("-?\\d{1,19}\\.-?\\d{1,19}");
    }

    /** The server names the queue of an advance, standing or maintenance reservation after it. */
    static boolean isReservation(String queue) {
        return Digits.are(queue, 1, queue.length()) && "RSM".indexOf(queue.charAt(0)) >= 0;
    }

    /** What the agent calls the job. */
    static String withoutServer(String id) {
        return before('.', id);
    }

    /** All of the text if it has no such character. */
    static String before(char separator, String text) {
        int at = text.indexOf(separator);
        return at < 0 ? text : text.substring(0, at);
    }

    /** The array of a subjob; for any other job, itself. */
    static String arrayOf(String id) {
        return isSubjob(id) ? id.substring(0, id.indexOf('[') + 1) + id.substring(id.indexOf(']')) : id;
    }
}
