/** Grid Engine, through its own commands. */
@NullMarked
package io.corewarden.executor.gridengine;

import org.jspecify.annotations.NullMarked;
