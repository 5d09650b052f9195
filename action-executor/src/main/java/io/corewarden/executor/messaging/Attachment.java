package io.corewarden.executor.messaging;

import io.corewarden.executor.ExecutorRuntime;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Gives the executor the bus once there is one, if this process has the role. */
@Singleton
class Attachment {

    void attach(
            @Observes StartupEvent event,
            @ConfigProperty(name = "corewarden.roles.executor") boolean hasRole,
            Instance<ExecutorRuntime> executor,
            ReportChannel reports) {
        if (hasRole) {
            executor.get().attach(reports);
        }
    }
}
