/** What a scheduler's adapter tells {@code corewarden doctor}. */
@NullMarked
package io.corewarden.executor.check;

import org.jspecify.annotations.NullMarked;
