package io.corewarden.console.answer;

/**
 * A holding against a guarantee, as fair-share counts them.
 *
 * @param owner a user or, if {@code group}, a group whose members share one guarantee
 * @param capacity of the pool
 * @param held the CPUs of their running jobs: the grant, or what they use if that is plainly more
 */
public record ShareSummary(
        String pool,
        String owner,
        boolean group,
        double weight,
        long capacity,
        double guarantee,
        long held,
        long suspended) {}
