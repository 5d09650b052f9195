/** The command line. */
@NullMarked
package io.corewarden.server.cli;

import org.jspecify.annotations.NullMarked;
