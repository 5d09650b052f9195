package io.corewarden.engine.rules;

import io.corewarden.bus.text.Text;

/** Something wrong at one place in a condition or a message. */
final class Mistake extends RuntimeException {

    private static final long serialVersionUID = 1;

    private final int offset;

    Mistake(int offset, String problem) {
        super(Text.printable(problem, 1_000));
        this.offset = offset;
    }

    int offset() {
        return offset;
    }

    String problem() {
        return String.valueOf(getMessage());
    }
}
