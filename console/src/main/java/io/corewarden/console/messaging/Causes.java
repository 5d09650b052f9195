package io.corewarden.console.messaging;

import io.corewarden.bus.text.Text;

/** Kafka wraps what went wrong in several layers. */
final class Causes {
    private Causes() {}

    static String of(Throwable failure) {
        Throwable root = failure;
        for (int depth = 0; depth < 20 && root.getCause() != null; depth++) {
            root = root.getCause();
        }
        String message = root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
        return Text.printable(message.replaceFirst("\\.$", ""), 300);
    }
}
