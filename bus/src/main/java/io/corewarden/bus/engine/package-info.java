/** What the engine tells others of itself, on the engine-state topic. */
@NullMarked
package io.corewarden.bus.engine;

import org.jspecify.annotations.NullMarked;
