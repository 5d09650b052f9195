/** The JSON encoding of every record but samples. */
@NullMarked
package io.corewarden.bus.json;

import org.jspecify.annotations.NullMarked;
