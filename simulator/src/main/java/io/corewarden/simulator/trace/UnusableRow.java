package io.corewarden.simulator.trace;

/** One row gives no job. Most rows of some files are like this, so no stack trace is taken. */
final class UnusableRow extends Exception {

    private static final long serialVersionUID = 1;

    final Skip skip;
    final String detail;

    UnusableRow(Skip skip) {
        this(skip, "");
    }

    private UnusableRow(Skip skip, String detail) {
        super(detail, null, false, false);
        this.skip = skip;
        this.detail = detail;
    }

    static UnusableRow unreadable(String why) {
        return new UnusableRow(Skip.UNREADABLE, why);
    }
}
