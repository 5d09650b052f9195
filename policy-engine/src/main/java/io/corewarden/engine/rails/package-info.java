/** What stops a decision, whichever policy asked for it. */
@NullMarked
package io.corewarden.engine.rails;

import org.jspecify.annotations.NullMarked;
