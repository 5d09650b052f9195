/** Turns the scheduler's listings into records for the bus. */
@NullMarked
package io.corewarden.executor.poll;

import org.jspecify.annotations.NullMarked;
