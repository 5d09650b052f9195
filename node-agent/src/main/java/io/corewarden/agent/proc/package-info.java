/** Reads the kernel's files cheaply. Nothing here is thread-safe: one thread sweeps. */
@NullMarked
package io.corewarden.agent.proc;

import org.jspecify.annotations.NullMarked;
