package io.corewarden.server.run;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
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
        // Without this, a probe that first tries a broker whose host is gone would never get to the others.
        Map<String, String> impatient = new HashMap<>(bus.properties());
        impatient.putIfAbsent(CommonClientConfigs.SOCKET_CONNECTION_SETUP_TIMEOUT_MS_CONFIG, "700");
        BusAddress probed = new BusAddress(bus.cluster(), impatient);
        return () -> {
            HealthCheckResponseBuilder response =
                    HealthCheckResponse.named("bus").withData("servers", bus.servers());
            try {
                Bus.logIn(probed, ANSWER_TIME);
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
