/** The adapter for Slurm. */
@NullMarked
package io.corewarden.executor.slurm;

import org.jspecify.annotations.NullMarked;
