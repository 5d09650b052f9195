package io.corewarden.executor.core;

import java.time.Duration;

/** Waits between two read-backs. A simulation moves its clock instead, or does nothing. */
@FunctionalInterface
public interface Sleeper {
    void sleep(Duration length);
}
