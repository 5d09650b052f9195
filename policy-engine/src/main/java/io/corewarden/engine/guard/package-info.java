/** Runs plugins and rules each tick, and disables one that throws, hangs or floods. */
@NullMarked
package io.corewarden.engine.guard;

import org.jspecify.annotations.NullMarked;
