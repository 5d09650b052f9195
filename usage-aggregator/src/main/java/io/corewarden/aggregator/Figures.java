package io.corewarden.aggregator;

/** Published figures are rounded, so that people can read them. */
public final class Figures {

    private Figures() {}

    public static double rounded(double figure) {
        return Math.rint(figure * 1000) / 1000;
    }
}
