package io.corewarden.executor.scheduler;

/** What was asked has certainly not been done, and will not be. */
public final class RefusedException extends SchedulerException {

    private static final long serialVersionUID = 1;

    public RefusedException(String why) {
        super(why);
    }
}
