/** The limits and checks of the samples topic. */
@NullMarked
package io.corewarden.bus.sample;

import org.jspecify.annotations.NullMarked;
