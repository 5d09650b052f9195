package io.corewarden.simulator.campus;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.Store;
import io.corewarden.aggregator.node.NodeWindows;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.aggregator.rollup.RollUps;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.Engine;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.executor.poll.PollPublisher;
import io.corewarden.executor.scheduler.Listing;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The hours before the demo, through the real aggregator and engine a minute at a time. Nothing is decided in them. */
final class Backstory {

    static final Duration LENGTH = Duration.ofHours(3);
    static final Duration STEP = Duration.ofMinutes(1);

    /** The records are held in memory until there is a broker, so a larger cluster is measured for less long. */
    private static final int MAX_WINDOWS = 7_500;

    private static final int MAX_MINUTES_MEASURED = 60;
    private static final String ONLY_COUNTING = """
            policies:
              fair-share: {wait: 30d}
              overuse: {mode: off}
              stray: {mode: off}
              capacity: {mode: off}
            """;

    private final Clock clock;
    private final Duration measured;
    private final PollPublisher polls;
    private final NodeWindows windows;
    private final RollUps rollUps;
    private final Engine engine;
    private final List<Message> messages = new ArrayList<>();

    Backstory(Clock clock, int nodes) {
        AggregatorSettings usual = AggregatorSettings.DEFAULTS;
        AggregatorSettings coarse = new AggregatorSettings(STEP, STEP, usual.halfLife(), usual.count());
        EngineSettings settings = EngineSettings.read(
                SettingsFile.parse("backstory", ONLY_COUNTING).root());
        this.clock = clock;
        this.measured = STEP.multipliedBy(Math.min(MAX_MINUTES_MEASURED, MAX_WINDOWS / nodes));
        this.polls = new PollPublisher(clock, STEP);
        this.windows = new NodeWindows(coarse, Store.inMemory(), Store.inMemory());
        this.rollUps = new RollUps(coarse, Store.inMemory(), Store.inMemory());
        this.engine = new Engine("backstory", clock, () -> settings);
    }

    boolean measures(Duration beforeTheEnd) {
        return beforeTheEnd.compareTo(measured) < 0;
    }

    void record(Listing listing, List<Message> samples) {
        try {
            for (Message message : polls.polled(listing, clock.instant())) {
                if (message.topic() == Topic.CLUSTER_STATE) {
                    engine.accept(message);
                } else if (!samples.isEmpty()) {
                    windows.accept(message, clock.millis());
                }
            }
            for (Message sample : samples) {
                for (NodeUsage usage : windows.accept(sample, clock.millis())) {
                    messages.add(usage.toMessage());
                    Piece.of(usage).forEach(rollUps::accept);
                }
            }
        } catch (UnreadableRecordException e) {
            throw new IllegalStateException("one service wrote what another cannot read", e);
        }
        messages.addAll(rollUps.closeDue(clock.millis()));
        engine.tick().stream()
                .filter(message -> message.topic() == Topic.SHARES)
                .forEach(messages::add);
    }

    List<Message> messages() {
        return messages;
    }
}
