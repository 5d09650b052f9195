package io.corewarden.executor.gridengine;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where Grid Engine is. Whatever is null is taken from the environment.
 *
 * @param root SGE_ROOT
 * @param cell SGE_CELL
 */
public record GridEngineSettings(
        @Nullable Path binDirectory,
        @Nullable Path root,
        @Nullable String cell) {}
