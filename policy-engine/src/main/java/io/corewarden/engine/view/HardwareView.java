package io.corewarden.engine.view;

import io.corewarden.api.Hardware;
import io.corewarden.bus.usage.NodeUsage;
import java.util.Optional;
import java.util.OptionalInt;

/** The agent's counts, made to agree with each other. */
record HardwareView(int presentThreads, int onlineThreads, int allowedThreads, OptionalInt cores) implements Hardware {

    /** Empty if the node did not tell. */
    static Optional<Hardware> of(NodeUsage.Hardware told) {
        int online = told.onlineThreads();
        if (online <= 0) {
            return Optional.empty();
        }
        return Optional.of(new HardwareView(
                Math.max(online, told.presentThreads()),
                online,
                told.allowedThreads() > 0 ? Math.min(online, told.allowedThreads()) : online,
                told.cores() > 0 ? OptionalInt.of(told.cores()) : OptionalInt.empty()));
    }
}
