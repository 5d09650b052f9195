/** Carries out decisions and ends suspensions, on one thread and a clock that is passed in. */
@NullMarked
package io.corewarden.executor.core;

import org.jspecify.annotations.NullMarked;
