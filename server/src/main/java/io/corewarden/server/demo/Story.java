package io.corewarden.server.demo;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;

/** Submits jobs, and hears what the topics say of them. It decides nothing itself. */
interface Story {

    void begin() throws SchedulerException;

    void decided(Decision decision);

    void answered(Outcome outcome) throws IOException;

    void measured(NodeUsage window);

    boolean isOver();

    /** Claims only what it has checked, and ends the jobs. */
    void conclude();

    /** What to say if it is not over in three minutes. */
    String whyNotOver();
}
