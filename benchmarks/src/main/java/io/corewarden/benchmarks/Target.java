package io.corewarden.benchmarks;

import java.math.BigDecimal;

/** What a figure must reach at full size. */
public record Target(boolean isCeiling, double limit) {

    public static Target atMost(double limit) {
        return new Target(true, limit);
    }

    public static Target atLeast(double limit) {
        return new Target(false, limit);
    }

    boolean isMetBy(double value) {
        return isCeiling ? value <= limit : value >= limit;
    }

    @Override
    public String toString() {
        return (isCeiling ? "at most " : "at least ")
                + BigDecimal.valueOf(limit).stripTrailingZeros().toPlainString();
    }
}
