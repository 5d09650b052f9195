/** Runs a scheduler's commands as child processes. */
@NullMarked
package io.corewarden.executor.command;

import org.jspecify.annotations.NullMarked;
