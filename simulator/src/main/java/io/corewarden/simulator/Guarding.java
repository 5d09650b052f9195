package io.corewarden.simulator;

import io.corewarden.engine.Engine;
import io.corewarden.engine.settings.EngineSettings;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;

/** The engine's guard around rules and plugins, as a simulation needs it. */
public final class Guarding {

    /** A busy machine must not change what is decided, and nor must a breakpoint. A hang still ends. */
    private static final Duration PATIENCE =
            ManagementFactory.getRuntimeMXBean().getInputArguments().stream().anyMatch(word -> word.contains("jdwp"))
                    ? Duration.ofDays(1)
                    : Duration.ofSeconds(10);

    private Guarding() {}

    public static EngineSettings patient(EngineSettings settings) {
        return settings.withPluginTimeout(PATIENCE);
    }

    /** Why each disabled policy is so. The engine carries on without it, and that silence would mislead. */
    public static List<String> failuresIn(Engine engine) {
        return engine.status().stream()
                .flatMap(status -> status.policies().stream())
                .flatMap(policy -> engine.fault(policy.name()).stream()
                        .map(fault ->
                                (policy.name() + " was disabled: " + fault.reason() + "\n" + fault.trace()).strip()))
                .toList();
    }
}
