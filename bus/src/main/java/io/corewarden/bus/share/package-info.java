/** Who holds what against their guarantee. */
@NullMarked
package io.corewarden.bus.share;

import org.jspecify.annotations.NullMarked;
