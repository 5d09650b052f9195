package io.corewarden.engine.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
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

    /** A window that arrives ends the pause between ticks with the slice that it arrives in. */
    private static final int SLICES = 4;

    private static final long REPLAY_CHECK_MILLIS = 50;
    private static final long RETRY_MILLIS = 1000;

    private final BusAddress bus;
    private final Feed feed;
    private final String identity;
    private List<Message> uncommitted = List.of();
    private long commits;
    private boolean failing;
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
        while (!feed.isReplaced()) {
            try {
                if (failing) {
                    // It may have failed because a rival fenced it, and must not fence that one back.
                    catchUp(Topic.ENGINE_STATE);
                }
                if (!feed.isReplaced()) {
                    lead();
                }
            } catch (InterruptException e) {
                throw new InterruptedException();
            } catch (KafkaException e) {
                if (!failing) {
                    LOG.log(Level.WARNING, "The engine cannot write to the bus, and keeps trying: " + e.getMessage());
                }
                failing = true;
                trouble = "cannot write to the bus: " + e.getMessage();
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    private void lead() throws InterruptedException {
        try (Transactions transactions = new Transactions(bus)) {
            awaitRead(Topic.ENGINE_STATE, transactions.takeOver(identity) + 1);
            catchUp(Topic.CONTROL);
            if (feed.hasSeenCommit(commitId())) {
                committed();
            }
            try (ProposalReader proposals = new ProposalReader(bus, feed.nextProposal())) {
                while (!feed.isReplaced()) {
                    tick(transactions);
                    rest(proposals);
                }
            }
        }
    }

    private void tick(Transactions transactions) {
        if (uncommitted.isEmpty()) {
            uncommitted = feed.tick();
        }
        if (!uncommitted.isEmpty()) {
            transactions.commit(commitId(), uncommitted);
            committed();
        }
        if (failing) {
            LOG.log(Level.INFO, "The engine writes to the bus again.");
        }
        failing = false;
        trouble = null;
    }

    private void rest(ProposalReader proposals) throws InterruptedException {
        for (int slice = 0; slice < SLICES; slice++) {
            feed.propose(proposals.readFor(BETWEEN_TICKS.dividedBy(SLICES), feed.roomForProposals()));
            if (feed.hasNewWindows()) {
                return;
            }
        }
    }

    private void catchUp(Topic table) throws InterruptedException {
        awaitRead(table, TopicEnd.find(bus, table, feed.positionIn(table)));
    }

    private void awaitRead(Topic table, long end) throws InterruptedException {
        while (feed.positionIn(table) < end) {
            Thread.sleep(REPLAY_CHECK_MILLIS);
        }
    }

    private String commitId() {
        return Succession.commitId(identity, commits);
    }

    private void committed() {
        totals = totals.plus(uncommitted, feed.proposalsAccepted());
        uncommitted = List.of();
        commits++;
    }
}
