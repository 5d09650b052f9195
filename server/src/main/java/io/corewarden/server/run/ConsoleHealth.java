package io.corewarden.server.run;

import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Ready once the console has read how things stand. */
@Readiness
@Singleton
class ConsoleHealth implements HealthCheck {

    private final ConsoleDesk desk;

    ConsoleHealth(ConsoleDesk desk) {
        this.desk = desk;
    }

    @Override
    public HealthCheckResponse call() {
        Optional<String> trouble = desk.trouble();
        HealthCheckResponseBuilder response =
                HealthCheckResponse.named("console").status(trouble.isEmpty());
        trouble.ifPresent(why -> response.withData("trouble", why));
        return response.build();
    }
}
