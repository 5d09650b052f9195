/** How operators steer the engine: the control topic. Write it without transactions: a starting engine waits for the record at its last offset. */
@NullMarked
package io.corewarden.bus.control;

import org.jspecify.annotations.NullMarked;
