package io.corewarden.simulator.faults;

import io.corewarden.simulator.faults.Story.Breach;
import io.corewarden.simulator.faults.Story.Line;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * One seed's cluster and services, on one thread. Times are true milliseconds since the start, whatever a clock shows.
 *
 * <p>A call that hangs or sleeps lets time {@link #pass} from inside it, so everybody else goes on meanwhile.
 */
final class World {

    static final String CLUSTER = "simulated";
    static final long STORM_MILLIS = Duration.ofMinutes(6).toMillis();

    final Weather weather;
    final HostClock engineClock;
    final HostClock executorClock;
    final HostClock brokerClock;
    final HostClock schedulerClock;
    final Cluster cluster = new Cluster(this);
    final Controller controller = new Controller(this);
    final Broker broker = new Broker(this);
    final Owners owners = new Owners(this);
    final Admins admins;
    final AggregatorProcess aggregator = new AggregatorProcess(this);
    final EngineProcess engine = new EngineProcess(this);
    final ExecutorProcess executor;

    final DecisionAudit decisions = new DecisionAudit(this);
    final CommandAudit commands = new CommandAudit(this);
    final OutcomeAudit outcomes = new OutcomeAudit(this);
    final RestraintAudit restraints = new RestraintAudit(this);
    final UsageAudit usage = new UsageAudit(this);

    private final Random random;
    private final List<Line> lines = new ArrayList<>();
    private final Map<String, Integer> reached = new HashMap<>();
    private Optional<Breach> breach = Optional.empty();
    private long now;
    private long lastStep;
    private long nextStep = 1_000;

    private World(long seed) {
        // Random's first numbers for neighbouring seeds are alike.
        random = new Random(new SplittableRandom(seed).nextLong());
        weather = new Weather(this);
        long sharedError = HostClock.someHours(this);
        engineClock = new HostClock(this, Fault.ENGINE_CLOCK_IS_WRONG, sharedError);
        executorClock = new HostClock(this, Fault.EXECUTOR_CLOCK_IS_WRONG, sharedError);
        brokerClock = new HostClock(this, Fault.BROKER_CLOCK_IS_WRONG, sharedError);
        schedulerClock = new HostClock(this, Fault.SCHEDULER_CLOCK_IS_WRONG, sharedError);
        admins = new Admins(this);
        executor = new ExecutorProcess(this);
    }

    static Story play(long seed) {
        World world = new World(seed);
        long recovery = 0;
        try {
            for (int host = world.chance(0.2) ? 3 : 2; host > 0; host--) {
                world.cluster.addHost("n" + host);
            }
            while (world.now < STORM_MILLIS && world.goesOn()) {
                world.passAStep();
            }
            recovery = new Recovery(world).await();
        } catch (RuntimeException e) {
            world.broken(Check.NO_SURPRISE, e + " " + Arrays.toString(Arrays.copyOf(e.getStackTrace(), 6)));
        }
        return new Story(seed, world.lines, world.reached, world.breach, recovery);
    }

    long now() {
        return now;
    }

    boolean goesOn() {
        return breach.isEmpty();
    }

    void passAStep() {
        pass(nextStep - now);
    }

    void pass(long millis) {
        long end = now + millis;
        while (nextStep <= end) {
            now = nextStep;
            nextStep += between(3_000, 8_000);
            step();
        }
        now = Math.max(now, end);
    }

    private void step() {
        long elapsed = now - lastStep;
        lastStep = now;
        weather.step();
        List.of(engineClock, executorClock, brokerClock, schedulerClock).forEach(HostClock::step);
        cluster.agents.forEach(agent -> agent.step(elapsed));
        controller.step(elapsed);
        owners.step();
        admins.step();
        cluster.step(elapsed);
        restraints.step();
        aggregator.step();
        engine.step();
        executor.step();
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Mostly seconds, and sometimes long enough for data to go stale and decisions to expire. */
    long downtime() {
        return chance(0.7) ? between(0, 15_000) : between(15_000, 180_000);
    }

    void note(String who, String what) {
        if (goesOn()) {
            lines.add(new Line(now, who, what));
        }
    }

    void reached(String what) {
        reached.merge(what, 1, Integer::sum);
    }

    /** Ends the run after this step. Nothing is thrown, since the services' own handlers are on the stack. */
    void broken(Check check, String how) {
        note("BROKEN", how);
        breach = breach.or(() -> Optional.of(new Breach(check, how)));
    }
}
