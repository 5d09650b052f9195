/** OpenPBS and PBS Professional, through their commands. */
@NullMarked
package io.corewarden.executor.pbs;

import org.jspecify.annotations.NullMarked;
