/** The engine: records in, and on each tick, decisions out. */
@NullMarked
package io.corewarden.engine;

import org.jspecify.annotations.NullMarked;
