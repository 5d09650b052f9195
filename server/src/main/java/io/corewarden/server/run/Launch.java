package io.corewarden.server.run;

import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * What one process is to run.
 *
 * @param scheduler present if, and only if, it has the executor role
 * @param http where its health checks, its metrics and the console are served
 * @param logFile empty to log to standard error
 */
public record Launch(
        Site site, Host host, Set<Role> roles, Optional<Scheduler> scheduler, Endpoint http, Optional<Path> logFile) {}
