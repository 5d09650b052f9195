package io.corewarden.api;

import java.time.Instant;

/** A loan whose borrower did not start. */
public interface FailedLoan {

    /** The borrower's id. */
    String job();

    String user();

    /** The node's name. */
    String node();

    Instant time();
}
