package io.corewarden.executor.messaging;

import io.corewarden.executor.ExecutorRuntime;
import io.corewarden.executor.ExecutorStatus;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/** Ready while the executor sees the scheduler, reaches the bus, is given the decisions and can write its journal. */
@Readiness
@Singleton
public class ExecutorHealth implements HealthCheck {

    private final Instance<ExecutorRuntime> executor;
    private final Seat seat;

    ExecutorHealth(Instance<ExecutorRuntime> executor, @Any Seat seat) {
        this.executor = executor;
        this.seat = seat;
    }

    @Override
    public HealthCheckResponse call() {
        ExecutorStatus status = executor.get().status();
        HealthCheckResponseBuilder response = HealthCheckResponse.named("executor")
                .status(status.ready() && seat.isHeld())
                .withData("takesDecisions", seat.isHeld())
                .withData("suspensions", status.suspensions())
                .withData("overdueResumes", status.alerts().size());
        add(response, "lastGoodPoll", status.lastGoodPoll());
        add(response, "pollFailure", status.pollFailure());
        add(response, "busFailure", status.busFailure());
        add(response, "fault", status.fault());
        add(response, "notEnforcing", status.refusal());
        return response.build();
    }

    private static void add(HealthCheckResponseBuilder response, String name, @Nullable Object value) {
        if (value != null) {
            response.withData(name, value.toString());
        }
    }
}
