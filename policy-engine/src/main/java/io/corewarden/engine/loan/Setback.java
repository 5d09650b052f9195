package io.corewarden.engine.loan;

import io.corewarden.api.FailedLoan;
import java.time.Instant;

/** A loan whose borrower did not start. */
public record Setback(String job, String user, String node, Instant time) implements FailedLoan {}
