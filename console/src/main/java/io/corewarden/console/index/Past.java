package io.corewarden.console.index;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.answer.Intervention;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.OptionalLong;

/** All the indexes. Any thread may read them; decisions and outcomes must be fed and dropped by one. */
public final class Past {
    private final Shelf shelf;
    private final DecisionIndex decisions;
    private final UsageIndex usage;
    private final ShareIndex shares;
    private final InterventionIndex interventions;
    private final ListingIndex listings;

    public Past(Shelf shelf) {
        this.shelf = shelf;
        decisions = new DecisionIndex(shelf);
        usage = new UsageIndex(shelf);
        shares = new ShareIndex(shelf);
        interventions = new InterventionIndex(shelf);
        listings = new ListingIndex(shelf);
    }

    /** Files one record, which the broker took at {@code appended}. Other topics' are passed over. */
    public void accept(Message message, Instant appended, long offset) throws UnreadableRecordException {
        switch (message.topic()) {
            case DECISIONS -> decisions.add(Decision.read(message), appended, offset);
            case OUTCOMES -> decisions.add(Outcome.read(message), appended);
            case NODE_USAGE -> usage.add(Json.read(message, NodeUsage.class), appended);
            case JOB_USAGE -> usage.add(Json.read(message, JobUsage.class), appended);
            case SHARES -> shares.add(Json.read(message, PoolShares.class), appended);
            case INTERVENTIONS -> interventions.add(Json.read(message, Intervention.class), appended, offset);
            default -> {}
        }
    }

    /** Forgets what came from the topic's records that the broker took before {@code horizon}. */
    public void dropBefore(Topic topic, Instant horizon) {
        switch (topic) {
            case DECISIONS -> decisions.dropDecisionsBefore(horizon);
            case OUTCOMES -> decisions.dropOutcomesBefore(horizon);
            case NODE_USAGE -> usage.dropNodeUsageBefore(horizon);
            case JOB_USAGE -> usage.dropJobUsageBefore(horizon);
            case SHARES -> shares.dropBefore(horizon);
            case INTERVENTIONS -> interventions.dropBefore(horizon);
            case CLUSTER_STATE -> listings.dropBefore(horizon);
            default -> {}
        }
    }

    /** The offset of the first record of a partition that is not filed yet. */
    public OptionalLong bookmark(String partition) {
        byte[] offset = shelf.get(Keys.of("bookmark", partition));
        return offset == null
                ? OptionalLong.empty()
                : OptionalLong.of(ByteBuffer.wrap(offset).getLong());
    }

    public void moveBookmark(String partition, long offset) {
        shelf.put(
                Keys.of("bookmark", partition),
                ByteBuffer.allocate(Long.BYTES).putLong(offset).array());
    }

    public DecisionIndex decisions() {
        return decisions;
    }

    public UsageIndex usage() {
        return usage;
    }

    public ShareIndex shares() {
        return shares;
    }

    public InterventionIndex interventions() {
        return interventions;
    }

    public ListingIndex listings() {
        return listings;
    }
}
