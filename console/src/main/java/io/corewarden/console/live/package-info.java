/** How things stand now, held in memory within fixed bounds. */
@NullMarked
package io.corewarden.console.live;

import org.jspecify.annotations.NullMarked;
