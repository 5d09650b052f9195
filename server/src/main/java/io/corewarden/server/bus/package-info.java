/** The client's side of the bus: finding it, waiting for it, and making and reading its topics. */
@NullMarked
package io.corewarden.server.bus;

import org.jspecify.annotations.NullMarked;
