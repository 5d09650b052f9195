package io.corewarden.engine.messaging;

import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Ready once the engine has replayed its topics and ticks. One that stands down is doing its job, and says why. */
@Readiness
@Singleton
public class EngineHealth implements HealthCheck {

    private final EngineService engine;

    EngineHealth(@Any EngineService engine) {
        this.engine = engine;
    }

    @Override
    public HealthCheckResponse call() {
        Optional<String> trouble = engine.trouble();
        HealthCheckResponseBuilder response =
                HealthCheckResponse.named("engine").status(trouble.isEmpty());
        trouble.ifPresent(why -> response.withData("trouble", why));
        engine.standingDown().ifPresent(why -> response.withData("standingDown", why));
        return response.build();
    }
}
