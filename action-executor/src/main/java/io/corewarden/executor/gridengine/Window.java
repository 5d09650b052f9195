package io.corewarden.executor.gridengine;

import java.util.List;
import java.util.Map;

/**
 * The seconds in which a host is fenced and a borrower may come in.
 *
 * @param token the value of the fence, which the borrower is made to ask for
 * @param queue where the borrower is to start
 * @param cpus what the host had before anything was raised
 * @param requests the borrower's own {@code -l} list
 * @param heldTasks the other waiting tasks of the borrower's array, held so that none follows it in
 * @param changes each limit that is raised, with its original value
 */
record Window(
        String token, String queue, int cpus, String requests, List<String> heldTasks, Map<Limit, Change> changes) {

    /** What can keep a borrower out of a host whose jobs are suspended, besides a quota. */
    enum Limit {
        QUEUE_SLOTS,
        HOST_CAP,
        LOAD_THRESHOLDS
    }

    /** @param original empty if the host had no value of its own */
    record Change(String original, String raised) {}

    Window with(Map<Limit, Change> planned) {
        return new Window(token, queue, cpus, requests, heldTasks, planned);
    }
}
