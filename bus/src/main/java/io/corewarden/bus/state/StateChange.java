package io.corewarden.bus.state;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One record of the cluster-state topic. Each poll writes what changed, then a {@link Polled} marker, and
 * readers apply the changes only at the marker.
 *
 * <p>A <i>generation</i> is a series of polls whose first wrote everything. The executor begins one when it
 * starts, after a failed write, when a second executor has come or gone, and every hour. At a marker, readers drop
 * what other generations wrote, so a job that ended while the executor was down does not linger.
 */
public sealed interface StateChange {

    String JOB = "job/";
    String NODE = "node/";
    String LOAN = "loan/";
    String POLL = "poll";

    Message toMessage();

    /** A job appeared or changed. */
    record JobListed(String generation, Job job) implements StateChange {
        @Override
        public Message toMessage() {
            return Json.message(Topic.CLUSTER_STATE, JOB + job.id(), this);
        }
    }

    /** A job is no longer listed. */
    record JobGone(String id) implements StateChange {
        @Override
        public Message toMessage() {
            return Message.tombstone(Topic.CLUSTER_STATE, JOB + id);
        }
    }

    /** A node appeared or changed. */
    record NodeListed(String generation, Node node) implements StateChange {
        @Override
        public Message toMessage() {
            return Json.message(Topic.CLUSTER_STATE, NODE + node.name(), this);
        }
    }

    /** A node is no longer listed. */
    record NodeGone(String name) implements StateChange {
        @Override
        public Message toMessage() {
            return Message.tombstone(Topic.CLUSTER_STATE, NODE + name);
        }
    }

    /** A loan was opened, or has moved on. */
    record LoanListed(String generation, OpenLoan loan) implements StateChange {
        @Override
        public Message toMessage() {
            return Json.message(Topic.CLUSTER_STATE, LOAN + loan.terms().id(), this);
        }
    }

    /** A loan is over, and nothing of it is left in the scheduler. */
    record LoanGone(String id) implements StateChange {
        @Override
        public Message toMessage() {
            return Message.tombstone(Topic.CLUSTER_STATE, LOAN + id);
        }
    }

    /**
     * The end of a poll.
     *
     * @param began when the scheduler was first asked, by the executor's clock
     * @param due when the next poll should have ended; polls slow down on a large or busy scheduler
     * @param jobs how many jobs a reader now holds, if it missed nothing
     * @param nodes likewise
     * @param failure why the poll failed; it then changed nothing, and readers keep their last view
     */
    record Polled(
            String generation,
            Instant began,
            Instant due,
            int jobs,
            int nodes,
            @Nullable String failure) implements StateChange {
        @Override
        public Message toMessage() {
            return Json.message(Topic.CLUSTER_STATE, POLL, this);
        }
    }

    /** Empty for a kind of key that a later release added. */
    static Optional<StateChange> read(Message message) throws UnreadableRecordException {
        String key = message.key();
        boolean gone = message.value() == null;
        if (key.startsWith(JOB)) {
            return Optional.of(gone ? new JobGone(key.substring(JOB.length())) : Json.read(message, JobListed.class));
        }
        if (key.startsWith(NODE)) {
            return Optional.of(
                    gone ? new NodeGone(key.substring(NODE.length())) : Json.read(message, NodeListed.class));
        }
        if (key.startsWith(LOAN)) {
            return Optional.of(
                    gone ? new LoanGone(key.substring(LOAN.length())) : Json.read(message, LoanListed.class));
        }
        return key.equals(POLL) ? Optional.of(Json.read(message, Polled.class)) : Optional.empty();
    }
}
