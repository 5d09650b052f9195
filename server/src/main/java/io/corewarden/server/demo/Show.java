package io.corewarden.server.demo;

import io.corewarden.bus.BusAddress;
import io.corewarden.simulator.queue.SmallQueue;

/** What goes on in the demo's cluster. */
interface Show extends AutoCloseable {

    /** Its scheduler. */
    SmallQueue queue();

    /** Runs beside the server, on a thread of its own. It returns, or is interrupted, before {@link #close}. */
    void play(BusAddress bus, Audience audience) throws Exception;

    @Override
    void close();
}
