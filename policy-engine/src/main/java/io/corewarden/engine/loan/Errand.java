package io.corewarden.engine.loan;

import java.time.Instant;

/**
 * The latest try at something that an open loan needs: a reminder, a recall, or stopping a victim again.
 *
 * @param loan the loan's id
 */
public record Errand(String loan, String decision, Instant time, int tries) {}
