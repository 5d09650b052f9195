package io.corewarden.server.run;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** The health checks that every process has, whatever its roles. */
@Singleton
class SiteHealth {

    private static final Duration ANSWER_TIME = Duration.ofSeconds(3);

    @Produces
    @Readiness
    @Singleton
    HealthCheck bus(BusAddress bus) {
        return () -> {
            HealthCheckResponseBuilder response =
                    HealthCheckResponse.named("bus").withData("servers", bus.servers());
            try {
                Bus.logIn(bus, ANSWER_TIME);
                return response.up().build();
            } catch (BusException e) {
                return response.down()
                        .withData("trouble", String.valueOf(e.getMessage()))
                        .build();
            }
        };
    }

    /** Always up, since the earlier settings stay in force; but it shows a reload that was refused. */
    @Produces
    @Readiness
    @Singleton
    HealthCheck configuration(Reloader reloader) {
        return () -> {
            HealthCheckResponseBuilder response =
                    HealthCheckResponse.named("configuration").up();
            reloader.mistake().ifPresent(mistake -> response.withData("notReloaded", mistake));
            return response.build();
        };
    }
}
