package io.corewarden.executor.scheduler;

import io.corewarden.bus.text.Text;

/** The scheduler gave no usable answer. If it was asked to do something, it may have done it, or may yet. */
public class SchedulerException extends Exception {

    private static final long serialVersionUID = 1;
    private static final int MAX_LENGTH = 600;

    private final String why;

    public SchedulerException(String why) {
        this.why = Text.printable(why, MAX_LENGTH);
    }

    public SchedulerException(String why, Throwable cause) {
        super(cause);
        this.why = Text.printable(why, MAX_LENGTH);
    }

    /** Printable, though it may quote the scheduler quoting a user. */
    @Override
    public String getMessage() {
        return why;
    }
}
