/** Starts the roles of one process, in the right order, and stops them in the reverse. */
@NullMarked
package io.corewarden.server.run;

import org.jspecify.annotations.NullMarked;
