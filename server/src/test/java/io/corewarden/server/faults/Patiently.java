package io.corewarden.server.faults;

import io.corewarden.server.bus.BusException;
import io.corewarden.server.system.Program;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waiting and timing. */
final class Patiently {

    private Patiently() {}

    /** A bus that does not answer yet is asked again. */
    static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(Program.PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(400))
                .ignoreException(BusException.class);
    }

    static void measured(String what, long sinceNanos) {
        System.out.printf("MEASURED %s: %.1f s%n", what, (System.nanoTime() - sinceNanos) / 1e9);
    }
}
