/** The node agent's command line, its loop and what it reports about itself. */
@NullMarked
package io.corewarden.agent;

import org.jspecify.annotations.NullMarked;
