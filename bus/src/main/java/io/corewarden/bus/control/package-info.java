/** How operators steer the engine: the control topic. */
@NullMarked
package io.corewarden.bus.control;

import org.jspecify.annotations.NullMarked;
