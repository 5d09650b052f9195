/** What keeps the executor's waits right when the clock is set, or the scheduler is slow. */
@NullMarked
package io.corewarden.executor.time;

import org.jspecify.annotations.NullMarked;
