package io.corewarden.engine.guard;

import io.corewarden.api.ClusterView;
import io.corewarden.bus.text.Durations;
import io.corewarden.engine.plugin.Call;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.plugin.FaultException;
import io.corewarden.engine.settings.PolicySettings;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Watches over one plugin or rule, from the load that made it until the next. */
public final class Guard {

    /** One late tick may be a busy machine's doing, or the first call's loading of classes. */
    private static final int MAX_LATE_TICKS = 5;

    private final PolicySettings policy;
    private Breaker breaker = new Breaker();
    private @Nullable Call<Statement> call;
    private @Nullable Fault fault;
    private boolean calledThisTick;
    private int lateTicks;

    Guard(PolicySettings policy) {
        this.policy = policy;
        this.fault = policy.fault();
    }

    @SuppressWarnings("ReferenceEquality") // A reload that changes nothing still enables it again.
    boolean watches(PolicySettings other) {
        return policy == other;
    }

    /** Why it is disabled, if it is. */
    public Optional<Fault> fault() {
        return Optional.ofNullable(fault);
    }

    /** Sets the policy to work, unless it is still busy with an earlier tick. */
    public void begin(ClusterView view) {
        calledThisTick = fault == null && (call == null || call.isOver());
        if (calledThisTick) {
            Breaker fresh = new Breaker();
            breaker = fresh;
            call = Call.start(
                    policy.name(),
                    policy.policy().getClass().getClassLoader(),
                    () -> Statement.take(policy.policy(), view, fresh));
        }
    }

    /** What it reported; empty if it is disabled, or has not returned within {@code limit} of {@code beganNanos}. */
    public Optional<Statement> finish(long beganNanos, Duration limit) {
        if (fault != null || call == null) {
            return Optional.empty();
        }
        try {
            Optional<Statement> statement =
                    calledThisTick ? call.await(beganNanos + limit.toNanos()) : Optional.empty();
            breaker.trip();
            lateTicks = statement.isPresent() ? 0 : lateTicks + 1;
            if (lateTicks >= MAX_LATE_TICKS) {
                fault = call.abandon("it has not returned within " + Durations.format(limit)
                        + " (rails.plugin-timeout) for " + MAX_LATE_TICKS + " ticks in a row");
            }
            return statement;
        } catch (FaultException e) {
            fault = e.fault();
            return Optional.empty();
        }
    }

    public void disable(Fault why) {
        fault = why;
    }

    void dismiss() {
        if (call != null && !call.isOver()) {
            call.abandon("it was replaced");
        }
    }
}
