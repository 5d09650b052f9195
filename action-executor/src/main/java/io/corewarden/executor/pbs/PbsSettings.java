package io.corewarden.executor.pbs;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where PBS is.
 *
 * @param binDirectory of its commands; null to use the PATH
 * @param conf its pbs.conf; null to use PBS_CONF_FILE, or else /etc/pbs.conf
 */
public record PbsSettings(
        @Nullable Path binDirectory, @Nullable Path conf) {}
