package io.corewarden.server.run;

import java.util.Locale;

/** What a process can do. Any of them can run alone. */
public enum Role {
    BROKER,
    AGGREGATOR,
    ENGINE,
    EXECUTOR,
    CONSOLE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
