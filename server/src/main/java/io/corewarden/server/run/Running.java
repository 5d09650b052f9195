package io.corewarden.server.run;

import io.corewarden.bus.BusAddress;
import io.corewarden.executor.ExecutorRuntime;
import org.jspecify.annotations.Nullable;

/** What is already up when Quarkus starts. */
record Running(Launch launch, BusAddress bus, @Nullable ExecutorRuntime executor, Runnable onStart) {}
