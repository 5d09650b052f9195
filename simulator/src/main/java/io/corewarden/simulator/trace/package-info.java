/** Job histories: read from what schedulers and archives write, or generated. */
@NullMarked
package io.corewarden.simulator.trace;

import org.jspecify.annotations.NullMarked;
