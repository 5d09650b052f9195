/** Turns lasting findings into decisions, one step at a time. */
@NullMarked
package io.corewarden.engine.ladder;

import org.jspecify.annotations.NullMarked;
