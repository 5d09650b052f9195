/** The one application: its command line, its configuration and its bus. */
@NullMarked
package io.corewarden.server;

import org.jspecify.annotations.NullMarked;
