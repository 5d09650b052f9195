package io.corewarden.simulator.faults;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.Engine;
import io.corewarden.simulator.faults.Broker.Stored;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The engine as the server runs it. A tick is committed whole or not at all, and a new engine waits for its state and
 * the control topic, but not for the rest.
 */
final class EngineProcess {

    private static final long USAGE_REPLAY_MILLIS = 60_000;

    private final World world;

    /** The engine-state topic, compacted. */
    private final Map<String, Message> state = new LinkedHashMap<>();

    private final Map<Topic, Integer> offsets = new EnumMap<>(Topic.class);
    private final Map<Topic, Integer> available = new EnumMap<>(Topic.class);
    private Engine engine;
    private Briefing briefing;
    private long downUntil;

    EngineProcess(World world) {
        this.world = world;
    }

    void step() {
        if (world.now() < downUntil || world.broker.isAway()) {
            return;
        }
        if (engine == null) {
            start();
        }
        feed(Topic.CONTROL, false);
        feed(Topic.CLUSTER_STATE, world.weather.has(Fault.LISTING_IS_DELAYED));
        feed(Topic.OUTCOMES, world.weather.has(Fault.OUTCOMES_ARE_DELAYED));
        feed(Topic.NODE_USAGE, world.weather.has(Fault.USAGE_IS_DELAYED));
        feed(Topic.USER_USAGE, world.weather.has(Fault.USAGE_IS_DELAYED));
        List<Message> tick = engine.tick();
        briefing.ticked(engine.standingDown().isEmpty());
        if (!crashes("before its commit")) {
            commit(tick);
            crashes("after its commit");
        }
    }

    void calmDown() {
        downUntil = 0;
    }

    boolean hasWritten(String key) {
        return state.containsKey(key);
    }

    private void start() {
        world.note("engine", "starts");
        engine = new Engine(
                World.CLUSTER, world.engineClock, () -> world.admins.site().settings());
        briefing = new Briefing(world);
        state.values().forEach(this::accept);
        offsets.clear();
        long since = world.engineClock.millis() - USAGE_REPLAY_MILLIS;
        offsets.put(Topic.NODE_USAGE, (int) world.broker.read(Topic.NODE_USAGE).stream()
                .takeWhile(record -> record.stamp() < since)
                .count());
    }

    private void feed(Topic topic, boolean delayed) {
        List<Stored> records = world.broker.read(topic);
        if (!delayed) {
            available.put(topic, records.size());
        }
        int offset = offsets.getOrDefault(topic, 0);
        for (; offset < available.getOrDefault(topic, 0); offset++) {
            Stored record = records.get(offset);
            if (record.truth() instanceof NodeUsage window) {
                engine.accept(window);
            } else {
                accept(record.message());
            }
            briefing.handed(record);
        }
        offsets.put(topic, offset);
    }

    private void accept(Message message) {
        Broker.surely(() -> {
            engine.accept(message);
            return message;
        });
    }

    private void commit(List<Message> tick) {
        world.decisions.beforeTick(briefing);
        for (Message message : tick) {
            if (message.topic() == Topic.DECISIONS) {
                world.decisions.decided(Broker.surely(() -> Decision.read(message)), briefing);
            } else if (message.topic() == Topic.ENGINE_STATE) {
                state.remove(message.key());
                if (message.value() != null) {
                    state.put(message.key(), message);
                }
            }
        }
        world.decisions.afterTick(briefing);
    }

    private boolean crashes(String when) {
        if (world.weather.strikes(Fault.ENGINE_CRASHES, when)) {
            engine = null;
            downUntil = world.now() + world.downtime();
        }
        return engine == null;
    }
}
