/** What the executor must remember across a crash. */
@NullMarked
package io.corewarden.executor.journal;

import org.jspecify.annotations.NullMarked;
