package io.corewarden.executor.loan;

/** When a loan needs its next step. */
enum Next {
    AT_ONCE,
    /** It waits for the scheduler. */
    SOON,
    /** Nothing is expected until a job ends, which a poll will show. */
    ON_CHANGE,
    /** It is closed. */
    NEVER
}
