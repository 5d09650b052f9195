package io.corewarden.agent.attribution;

import io.corewarden.bus.proto.Evidence;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One way to tell a process's job. */
interface JobSource {

    /** The answer for a process that is surely in a job whose id this source cannot tell. */
    String UNNAMED = "";

    Evidence evidence();

    /** For a source that keeps what it has read. */
    default void beginSweep() {}

    /** The job's id, {@link #UNNAMED}, or null if this source sees no job. */
    @Nullable
    String jobOf(Subject process) throws IOException;
}
