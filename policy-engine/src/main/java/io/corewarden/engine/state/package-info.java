/** What the engine remembers on the engine-state topic. */
@NullMarked
package io.corewarden.engine.state;

import org.jspecify.annotations.NullMarked;
