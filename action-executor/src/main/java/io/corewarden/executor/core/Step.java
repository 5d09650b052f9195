package io.corewarden.executor.core;

import io.corewarden.executor.scheduler.SchedulerException;

/** What one decision means to the scheduler: whether it still fits, how it is done, and how that shows. */
interface Step {

    /** Looks afresh at the subject. */
    Plan plan() throws SchedulerException;

    /** Looks afresh for the effect. */
    Progress progress() throws SchedulerException;

    /** For the outcome, once the effect shows. */
    String success();

    /** To act or not. */
    sealed interface Plan {}

    record Skip(String why) implements Plan {}

    @FunctionalInterface
    non-sealed interface Command extends Plan {
        void issue() throws SchedulerException;
    }

    enum Progress {
        DONE,
        NOT_DONE,
        /** The job is between two states, and it is too early to say. */
        UNDER_WAY,
        /** The run ended, or the job or node went, so there is nothing left to act on. */
        OVERTAKEN
    }
}
