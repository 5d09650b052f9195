/** What the executor needs from a batch scheduler, in words that all of them share. */
@NullMarked
package io.corewarden.executor.scheduler;

import org.jspecify.annotations.NullMarked;
