package io.corewarden.engine.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * The engine's thread: take over, wait for the replay, then tick and commit. After a failed commit it takes
 * over again and repeats that commit, unless the topic shows that it went through. It ends when interrupted, or
 * when another engine has taken over.
 */
final class EngineLoop {

    private static final Logger LOG = System.getLogger(EngineLoop.class.getName());
    private static final Duration BETWEEN_TICKS = Duration.ofSeconds(1);
    private static final long REPLAY_CHECK_MILLIS = 50;

    /** Long enough for the feed to bring news of the rival that fenced us, so that we do not fence it back. */
    private static final long RETRY_MILLIS = 5000;

    private final BusAddress bus;
    private final Feed feed;
    private final String identity;
    private List<Message> uncommitted = List.of();
    private long commits;
    private long firstTakeover = Long.MAX_VALUE;
    private volatile Totals totals = Totals.NONE;
    private volatile @Nullable String trouble = "replaying its topics";

    EngineLoop(BusAddress bus, Feed feed, String identity) {
        this.bus = bus;
        this.feed = feed;
        this.identity = identity;
    }

    Totals totals() {
        return totals;
    }

    /** Why it is not ticking, if it is not. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    /** Returns only if another engine has taken over. */
    void run() throws InterruptedException {
        while (!isReplaced()) {
            try (Transactions transactions = new Transactions(bus)) {
                lead(transactions);
            } catch (InterruptException e) {
                throw new InterruptedException();
            } catch (KafkaException e) {
                if (trouble == null || firstTakeover == Long.MAX_VALUE) {
                    LOG.log(Level.WARNING, "The engine cannot write to the bus, and keeps trying: " + e.getMessage());
                }
                trouble = "cannot write to the bus: " + e.getMessage();
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    private void lead(Transactions transactions) throws InterruptedException {
        long takeover = transactions.takeOver(identity);
        firstTakeover = Math.min(firstTakeover, takeover);
        long controlEnd = ControlEnd.find(bus);
        while (!feed.hasRead(takeover, controlEnd)) {
            Thread.sleep(REPLAY_CHECK_MILLIS);
        }
        if (feed.hasSeenCommit(commitId())) {
            committed();
        }
        try (ProposalReader proposals = new ProposalReader(bus, feed.nextProposal())) {
            while (!isReplaced()) {
                if (uncommitted.isEmpty()) {
                    uncommitted = feed.tick();
                }
                if (!uncommitted.isEmpty()) {
                    transactions.commit(commitId(), uncommitted);
                    committed();
                }
                trouble = null;
                feed.propose(proposals.readFor(BETWEEN_TICKS, feed.roomForProposals()));
            }
        }
    }

    private String commitId() {
        return identity + "/" + commits;
    }

    private void committed() {
        totals = totals.plus(uncommitted, feed.proposalsAccepted());
        uncommitted = List.of();
        commits++;
    }

    private boolean isReplaced() {
        return feed.hasRivalAfter(firstTakeover);
    }
}
