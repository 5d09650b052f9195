/** The executor as a running service: its settings, its threads and its way to the bus. */
@NullMarked
package io.corewarden.executor;

import org.jspecify.annotations.NullMarked;
