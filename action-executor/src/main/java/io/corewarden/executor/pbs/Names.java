package io.corewarden.executor.pbs;

import java.util.regex.Pattern;

/** The forms of PBS's names. Only what has such a form goes into a command or a mark. */
final class Names {
    private static final Pattern PLAIN = Pattern.compile("\\w[\\w.@#^/\\[\\]-]{0,254}");
    private static final Pattern JOB = Pattern.compile("\\d{1,19}(\\[\\d{0,10}])?(\\.\\w[\\w.:@-]{0,254})?");

    private static final Pattern RESERVATION = Pattern.compile("[RSM]\\d+");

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
        return RESERVATION.matcher(queue).matches();
    }

    /** What the agent calls the job. */
    static String withoutServer(String id) {
        return id.split("\\.", 2)[0];
    }

    /** The array of a subjob; for any other job, itself. */
    static String arrayOf(String id) {
        return isSubjob(id) ? id.substring(0, id.indexOf('[') + 1) + id.substring(id.indexOf(']')) : id;
    }
}
